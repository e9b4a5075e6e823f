//! The moves, bounds and pruning rules that the engines build on.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use super::super::analysis::{CorralDeadlocks, Matching, UNREACHABLE, pi_corral_barrier};
use super::super::state_space::{
    Bitboard, Key, MacroMoves, Position, Rules, SearchDirection, Step,
};
use super::*;
use crate::board::naive::board;

fn steps<const N: usize>(
    rules: &Rules<N>,
    position: &Position<N>,
    movers: Bitboard<N>,
) -> Vec<Step> {
    let mut steps = Vec::new();
    rules.list_steps(position, movers, &mut steps);
    steps
}

/// The steps to each position from the nearest start, with no pruning.
fn depths<const N: usize>(rules: &Rules<N>) -> BTreeMap<Key<N>, usize> {
    let mut queue: VecDeque<_> = rules.starts.iter().map(|&start| (start, 0)).collect();
    let mut depths = BTreeMap::new();
    while let Some((position, depth)) = queue.pop_front() {
        if let Entry::Vacant(entry) = depths.entry(Key::of(&position)) {
            entry.insert(depth);
            let children = steps(rules, &position, position.boxes).into_iter();
            queue.extend(children.map(|step| (rules.after(&position, step), depth + 1)));
        }
    }
    depths
}

/// Calls `check` on every position of many boards, with a way to ask for the true pushes left.
fn for_every_position(
    mut check: impl FnMut(&Tables<2>, &Position<2>, &dyn Fn(&Position<2>) -> Option<usize>),
) {
    for (board, truth) in SAMPLES.iter().step_by(3) {
        let tables = tables::<2>(board);
        let [forward, backward] =
            SearchDirection::BOTH.map(|search_direction| tables.space.rules(search_direction));
        let left = depths(backward);
        assert_eq!(left.get(&Key::of(&forward.starts[0])), truth.as_ref(), "{board:?}");
        for key in depths(forward).keys() {
            check(&tables, &key.position(&forward.grid), &|other| {
                left.get(&Key::of(other)).copied()
            });
        }
    }
}

#[test]
fn deadlock_tests_condemn_only_dead_positions() {
    let mut frozen = 0;
    let mut searched = 0;
    for_every_position(|tables, position, left| {
        let rules = tables.space.rules(SearchDirection::Forward);
        for step in steps(rules, position, position.boxes) {
            let child = rules.after(position, step);
            let freezes = rules.freezes(position.boxes, step);
            let is_dead =
                freezes || CorralDeadlocks::new(&tables.deadlocks).is_dead(rules, &child, step.to);
            assert!(!is_dead || left(&child).is_none());
            frozen += usize::from(freezes);
            searched += usize::from(is_dead && !freezes);
        }
    });
    assert!(frozen > 500 && searched > 500, "{frozen} {searched}");
}

/// Patterns from the starts hold only for what a start can reach, so each search is held to the
/// positions that the opposite one finds.
#[test]
fn no_step_of_any_solution_makes_a_pattern_in_either_direction() {
    let mut made = [0; 2];
    for (board, _) in SAMPLES.iter().filter(|(board, _)| board.boxes().len() > 2) {
        let tables = with_all_patterns(Arc::new(tables::<2>(board)));
        let patterns = tables.deadlocks.patterns().expect("there are at least those of two boxes");
        for search_direction in SearchDirection::BOTH {
            let rules = tables.space.rules(search_direction);
            let leads_to_the_end = depths(tables.space.rules(search_direction.opposite()));
            for position in depths(rules).keys().map(|key| key.position(&rules.grid)) {
                for step in steps(rules, &position, position.boxes) {
                    let child = rules.after(&position, step);
                    if patterns.is_made(rules, child.boxes, step.to, rules.player_after(step)) {
                        assert!(!leads_to_the_end.contains_key(&Key::of(&child)), "{board:?}");
                        made[search_direction as usize] += 1;
                    }
                }
            }
        }
    }
    assert!(made.iter().all(|&count| count > 500), "{made:?}");
}

#[test]
fn boxes_that_can_only_be_pushed_together_are_a_pattern() {
    let level = board("T.......T  ..#####..  SB....B..  ..#####..  ....B..T.");
    let tables = with_all_patterns(Arc::new(tables::<2>(&level)));
    let rules = tables.space.rules(SearchDirection::Forward);
    let start = rules.starts[0];
    let cell = |row, column| rules.grid.layout.cell(Square::new(row, column));
    let is_fatal = |from, to| {
        let mut steps = steps(rules, &start, start.boxes).into_iter();
        let step = steps.find(|step| (step.from, step.to) == (from, to)).expect("a legal push");
        assert!(!rules.freezes(start.boxes, step));
        tables.deadlocks.is_fatal(rules, start.boxes, step)
    };
    assert!(is_fatal(cell(2, 1), cell(2, 2)));
    assert!(!is_fatal(cell(2, 1), cell(1, 1)));
}

#[test]
fn a_corral_keeps_a_shortest_solution() {
    let mut pruned = 0;
    for_every_position(|tables, position, left| {
        let rules = tables.space.rules(SearchDirection::Forward);
        if let Some(barrier) = pi_corral_barrier(rules, position, rules.targets) {
            let children = steps(rules, position, barrier).into_iter();
            let best = children.filter_map(|step| left(&rules.after(position, step))).min();
            assert_eq!(best.map(|pushes| pushes + 1), left(position));
            pruned += usize::from(best.is_some() && barrier != position.boxes);
        }
    });
    assert!(pruned > 100, "{pruned}");
}

/// The least sum of one entry from each row, in different columns, by trying them all.
fn cheapest(rows: &[&[u16]], taken: u32) -> Option<usize> {
    let Some((row, rest)) = rows.split_first() else { return Some(0) };
    let open =
        (0..row.len()).filter(|&target| taken >> target & 1 == 0 && row[target] != UNREACHABLE);
    open.filter_map(|target| Some(usize::from(row[target]) + cheapest(rest, taken | 1 << target)?))
        .min()
}

#[test]
fn the_matching_is_the_cheapest_and_a_lower_bound_however_it_got_there() {
    let mut current: Option<(Bitboard<2>, Bitboard<2>, Matching<2>)> = None;
    for_every_position(|tables, position, left| {
        let rules = tables.space.rules(SearchDirection::Forward);
        let distances = tables.distances(SearchDirection::Forward);
        current
            .take_if(|(floor, targets, _)| (*floor, *targets) != (rules.grid.floor, rules.targets));
        let (.., matching) =
            current.get_or_insert((rules.grid.floor, rules.targets, Matching::new(rules.targets)));
        let row = |cell| distances.row(distances.state(cell, position.player()));
        let total = matching.solve(distances, position);
        assert_eq!(total, cheapest(&position.boxes.into_iter().map(row).collect::<Vec<_>>(), 0));
        assert!(total.unwrap_or(usize::MAX) <= left(position).unwrap_or(usize::MAX));
    });
}

#[test]
fn a_macro_move_goes_wherever_single_steps_of_one_box_do() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..300 {
        let tables = tables::<3>(&scattered(rng, 12, 11, 0.2, 12));
        let rules = tables.space.rules(SearchDirection::BOTH[round % 2]);
        let grid = &*rules.grid;
        let start = rules.starts[0];
        let mut macro_moves = MacroMoves::new(grid);
        for cell in start.boxes & grid.around(start.region) {
            let others = start.boxes.without(cell);
            let mut expected = vec![(start, 0)];
            for index in 0.. {
                let Some(&(position, length)) = expected.get(index) else { break };
                for step in steps(rules, &position, position.boxes - others) {
                    let next = rules.after(&position, step);
                    assert_eq!(next.region, grid.region(rules.player_after(step), next.boxes));
                    if expected.iter().all(|(known, _)| *known != next) {
                        expected.push((next, length + 1));
                    }
                }
            }
            let destinations = macro_moves.explore(rules, &start, cell, |_| true);
            assert_eq!(destinations.len(), expected.len());
            for destination in destinations {
                let position =
                    Key { boxes: others.with(destination.cell), player: destination.player }
                        .position(grid);
                assert!(expected.contains(&(position, destination.length)));
                let touches = |part: &Bitboard<3>| grid.around(*part).contains(destination.cell);
                let regions = grid.parts(grid.floor - position.boxes).filter(touches).count();
                assert_eq!(usize::from(destination.around.regions), regions);
                let added = grid.blockage(position.boxes) - grid.blockage(others);
                assert_eq!(i32::from(destination.around.arcs), added + 1);
            }
        }
    }
}
