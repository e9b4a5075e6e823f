//! The split bound is sound for any zone and potential, and not only for those that its search picks.

use super::super::analysis::{
    ConflictSearch, Matching, Pricing, Split, Total, WalledMatching, pushes_for,
};
use super::super::state_space::{Bitboard, SearchDirection};
use super::engines::prove;
use super::*;
use crate::board::naive::board;

/// Boards that need more pushes than the matching shows, with their counts from the bidirectional search.
fn tangled() -> Vec<(Board, Option<usize>)> {
    let rng = &mut Rng::with_seed(8);
    let boards = (0..20_000).filter_map(|_| scattered(rng, 6, 6, 0.15, 3).without_decoration());
    let with_count = |level: Board| {
        let tables = tables::<2>(&level);
        let rules = tables.space.rules(SearchDirection::Forward);
        let matching = Matching::new(rules.targets).solve(tables.states(), &rules.starts[0])?;
        let count = prove(&level).lower_bound().filter(|&count| count > matching)?;
        Some((level, Some(count)))
    };
    boards.filter(|level| !level.is_solved()).filter_map(with_count).collect()
}

/// Each game's total once its boxes get through.
fn totals(tables: &Tables<2>, split: &Split<2>, is_strict: bool) -> [Total; 2] {
    SearchDirection::BOTH.map(|direction| {
        let game = tables.game(split, direction);
        let mut search = ConflictSearch::new(tables, split, direction);
        // A deadlock that it cannot see only raises the budget again and again.
        for _ in 0..3000 {
            if !search.is_over() {
                search.step(game.strict_if(is_strict));
            }
        }
        search.total()
    })
}

#[test]
fn no_zone_and_no_potential_gives_too_high_a_bound() {
    let rng = &mut Rng::with_seed(5);
    let mut gains = [0, 0];
    for (level, truth) in SAMPLES.iter().chain(tangled().iter().cycle().take(1500)) {
        let tables = tables::<2>(level);
        let Some(mut potential) = tables.potential(Pricing::ALL[rng.usize(..3)]).cloned() else {
            assert_eq!(*truth, None, "{level:?}");
            continue;
        };
        let rules = tables.space.rules(SearchDirection::Forward);
        for _ in 0..rng.usize(..3) {
            let state = rng.usize(..tables.states().state_count());
            let nudged =
                potential.nudged(rules, tables.states(), [state].into_iter(), rng.i32(-4..=4));
            potential = nudged.into();
        }
        let near = rules.grid.near(rules.targets, rng.usize(..3));
        let noise: Bitboard<2> = rules.live.into_iter().filter(|_| rng.usize(..6) == 0).collect();
        let split = tables.split(potential, near ^ noise);
        let before = SearchDirection::BOTH
            .map(|direction| ConflictSearch::new(&tables, &split, direction).total());
        let [forward, backward] = totals(&tables, &split, rng.bool());
        assert!(pushes_for(forward + backward) <= truth.unwrap_or(usize::MAX), "{level:?}");
        gains[0] += usize::from(truth.is_some() && forward > before[0]);
        gains[1] += usize::from(truth.is_some() && backward > before[1]);
    }
    assert!(gains.iter().all(|&count| count > 25), "{gains:?}");
}

#[test]
fn frozen_boxes_lengthen_the_matching_but_never_past_the_truth() {
    let bound = |level: &Board| {
        let tables = tables::<2>(level);
        let rules = tables.space.rules(SearchDirection::Forward);
        WalledMatching::new(rules).solve(rules, &rules.starts[0], Bitboard::EMPTY)
    };
    assert_eq!(bound(&board("##### #**.. ..B.S ..T.. .....")), Some(3));
    for (level, truth) in SAMPLES.iter() {
        assert!(bound(level).unwrap_or(usize::MAX) <= truth.unwrap_or(usize::MAX), "{level:?}");
    }
}
