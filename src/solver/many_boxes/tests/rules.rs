//! The moves, bounds and pruning rules that the engines build on.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use super::super::insight::{Deadlocks, Matching, UNREACHABLE, corral_fence};
use super::super::puzzle::{Bits, Course, Journeys, Position, Step, Way};
use super::super::store::Key;
use super::*;

fn steps<const N: usize>(course: &Course<N>, position: &Position<N>, movers: Bits<N>) -> Vec<Step> {
    let mut steps = Vec::new();
    course.list_steps(position, movers, &mut steps);
    steps
}

/// The steps to each position from the nearest start, with no pruning.
fn depths<const N: usize>(course: &Course<N>) -> BTreeMap<Key<N>, usize> {
    let mut queue: VecDeque<_> = course.starts.iter().map(|&start| (start, 0)).collect();
    let mut depths = BTreeMap::new();
    while let Some((position, depth)) = queue.pop_front() {
        if let Entry::Vacant(entry) = depths.entry(Key::of(&position)) {
            entry.insert(depth);
            let children = steps(course, &position, position.boxes).into_iter();
            queue.extend(children.map(|step| (course.after(&position, step), depth + 1)));
        }
    }
    depths
}

/// Calls `check` on every position of many boards, with a way to ask for the true pushes left.
fn for_every_position(
    mut check: impl FnMut(&Knowledge<2>, &Position<2>, &dyn Fn(&Position<2>) -> Option<usize>),
) {
    for (board, truth) in SAMPLES.iter().step_by(3) {
        let knowledge = knowledge::<2>(board);
        let [forward, backward] = Way::BOTH.map(|way| knowledge.puzzle.course(way));
        let left = depths(backward);
        assert_eq!(left.get(&Key::of(&forward.starts[0])), truth.as_ref(), "{board:?}");
        for key in depths(forward).keys() {
            check(&knowledge, &key.position(&forward.grid), &|other| {
                left.get(&Key::of(other)).copied()
            });
        }
    }
}

#[test]
fn deadlock_tests_condemn_only_dead_positions() {
    let (mut frozen, mut searched) = (0, 0);
    for_every_position(|knowledge, position, left| {
        let course = knowledge.puzzle.course(Way::Forward);
        for step in steps(course, position, position.boxes) {
            let child = course.after(position, step);
            let freezes = course.freezes(position.boxes, step);
            let is_dead = freezes || Deadlocks::new().is_dead(course, &child, step.to);
            assert!(!is_dead || left(&child).is_none());
            frozen += usize::from(freezes);
            searched += usize::from(is_dead && !freezes);
        }
    });
    assert!(frozen > 500 && searched > 500, "{frozen} {searched}");
}

#[test]
fn a_corral_keeps_a_shortest_solution() {
    let mut pruned = 0;
    for_every_position(|knowledge, position, left| {
        let course = knowledge.puzzle.course(Way::Forward);
        if let Some(fence) = corral_fence(course, position, course.goals) {
            let children = steps(course, position, fence).into_iter();
            let best = children.filter_map(|step| left(&course.after(position, step))).min();
            assert_eq!(best.map(|pushes| pushes + 1), left(position));
            pruned += usize::from(best.is_some() && fence != position.boxes);
        }
    });
    assert!(pruned > 100, "{pruned}");
}

/// The least sum of one entry from each row, in different columns, by trying them all.
fn cheapest(rows: &[&[u16]], taken: u32) -> Option<usize> {
    let Some((row, rest)) = rows.split_first() else { return Some(0) };
    let open = (0..row.len()).filter(|&goal| taken >> goal & 1 == 0 && row[goal] != UNREACHABLE);
    open.filter_map(|goal| Some(usize::from(row[goal]) + cheapest(rest, taken | 1 << goal)?)).min()
}

#[test]
fn the_matching_is_the_cheapest_and_a_lower_bound_however_it_got_there() {
    let mut current: Option<(Bits<2>, Bits<2>, Matching<2>)> = None;
    for_every_position(|knowledge, position, left| {
        let (course, distances) =
            (knowledge.puzzle.course(Way::Forward), knowledge.distances(Way::Forward));
        current.take_if(|(floor, goals, _)| (*floor, *goals) != (course.grid.floor, course.goals));
        let (.., matching) =
            current.get_or_insert((course.grid.floor, course.goals, Matching::new(course.goals)));
        let row = |cell| distances.from(distances.spot(cell, position.player()));
        let total = matching.solve(distances, position);
        assert_eq!(total, cheapest(&position.boxes.into_iter().map(row).collect::<Vec<_>>(), 0));
        assert!(total.unwrap_or(usize::MAX) <= left(position).unwrap_or(usize::MAX));
    });
}

#[test]
fn a_journey_goes_wherever_single_steps_of_one_box_do() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..300 {
        let knowledge = knowledge::<3>(&scattered(rng, 12, 11, 0.2, 12));
        let course = knowledge.puzzle.course(Way::BOTH[round % 2]);
        let (grid, start) = (&*course.grid, course.starts[0]);
        let mut journeys = Journeys::new(grid);
        for cell in start.boxes & grid.around(start.region) {
            let others = start.boxes.without(cell);
            let mut expected = vec![(start, 0)];
            for index in 0.. {
                let Some(&(position, length)) = expected.get(index) else { break };
                for step in steps(course, &position, position.boxes - others) {
                    let next = course.after(&position, step);
                    assert_eq!(next.region, grid.region(course.player_after(step), next.boxes));
                    if expected.iter().all(|(known, _)| *known != next) {
                        expected.push((next, length + 1));
                    }
                }
            }
            let arrivals = journeys.explore(course, &start, cell, |_| true);
            assert_eq!(arrivals.len(), expected.len());
            for arrival in arrivals {
                let position =
                    Key { boxes: others.with(arrival.cell), player: arrival.player }.position(grid);
                assert!(expected.contains(&(position, arrival.length)));
                let touches = |part: &Bits<3>| grid.around(*part).contains(arrival.cell);
                let regions = grid.parts(grid.floor - position.boxes).filter(touches).count();
                assert_eq!(usize::from(arrival.regions), regions);
            }
        }
    }
}
