//! Each engine alone, since in the portfolio the quickest hides the faults of the others.

use std::sync::Arc;

use super::super::bounds::Bounds;
use super::super::engines::{
    Bidirectional, ConflictSearch, Engine, FeatureSpace, Greedy, LargeBoardAStar, LargeBoardGreedy,
    Optimiser, Strategy,
};
use super::*;
use crate::board::naive::board;
use crate::board::{Direction, Push};

/// Runs the engine until it is done, or for this many steps.
fn run(board: &Board, engine: impl Engine, steps: usize) -> Verdict {
    run_from(Bounds::at_a_glance(board), engine, steps)
}

fn run_from(mut bounds: Bounds, mut engine: impl Engine, steps: usize) -> Verdict {
    for _ in 0..steps {
        engine.step(&mut bounds);
        if bounds.have_met() || engine.share(&bounds) == 0 {
            break;
        }
    }
    bounds.verdict()
}

fn prove(board: &Board) -> Verdict {
    run(board, Bidirectional::new(Arc::new(tables::<2>(board))), usize::MAX)
}

/// Boards of two words that are beyond brute force, with their counts from the prover.
static LARGER: LazyLock<Vec<(Board, Option<usize>)>> = LazyLock::new(|| {
    let rng = &mut Rng::with_seed(4);
    let boards = (0..400).map(|round| match round % 2 {
        0 => pulled(rng, 9, 7, 0.22, 6),
        _ => shuffled(rng, 8, 8, 7),
    });
    let bare = boards.filter_map(|board| board.without_decoration());
    let unsolved = bare.filter(|board| !board.is_solved());
    unsolved.map(|board| (board.clone(), prove(&board).lower_bound())).collect()
});

#[test]
fn the_prover_and_the_plodder_decide_every_board() {
    for (board, truth) in &*SAMPLES {
        for verdict in [prove(board), run(board, LargeBoardAStar::new(board.clone()), usize::MAX)] {
            assert_honest(board, &verdict, *truth);
            assert!(verdict.is_final() && verdict.lower_bound() == *truth, "{board:?}");
        }
    }
}

#[test]
fn the_untangler_never_overshoots_and_often_beats_the_matching() {
    let mut gains = 0;
    for (board, truth) in SAMPLES.iter().chain(&*LARGER) {
        let tables = Arc::new(tables::<2>(board));
        let verdict = run(board, ConflictSearch::new(Arc::clone(&tables)), 2000);
        assert_honest(board, &verdict, *truth);
        gains += usize::from(
            verdict.lower_bound()
                != tables.reduced_costs().map(|reduced_costs| reduced_costs.shortest),
        );
    }
    assert!(gains > 30, "{gains}");
}

#[test]
fn every_scout_solves_every_small_board_that_can_be_solved() {
    for (board, truth) in &*SAMPLES {
        for strategy in Strategy::ALL {
            let verdict =
                run(board, FeatureSpace::new(Arc::new(tables::<2>(board)), strategy), usize::MAX);
            assert_honest(board, &verdict, *truth);
            assert_eq!(verdict.solution().is_some(), truth.is_some(), "{strategy:?} {board:?}");
        }
    }
}

/// It prunes by the untangler's tangles, so a false one would make it miss the optimum.
#[test]
fn the_thrifty_scout_ends_on_a_shortest_solution() {
    for (board, truth) in SAMPLES.iter().chain(LARGER.iter().take(100)) {
        let tables = Arc::new(tables::<2>(board));
        run(board, ConflictSearch::new(Arc::clone(&tables)), 2000);
        let verdict = run(board, FeatureSpace::new(tables, Strategy::FewestPushes), usize::MAX);
        assert_eq!(verdict.solution().map(<[_]>::len), *truth, "{board:?}");
    }
}

fn seek(board: &Board) -> Verdict {
    run(board, Greedy::new(Arc::new(tables::<2>(board))), usize::MAX)
}

#[test]
fn the_seeker_finds_a_solution_or_proves_that_there_is_none() {
    for (board, truth) in SAMPLES.iter().chain(&*LARGER) {
        let verdict = seek(board);
        assert_honest(board, &verdict, *truth);
        assert!(verdict.solution().is_some() || verdict == Verdict::Unsolvable, "{board:?}");
    }
}

#[test]
fn the_polisher_keeps_a_solution_whole_and_mostly_makes_it_a_shortest() {
    let (mut rough, mut polished) = (0, 0);
    for (board, truth) in SAMPLES.iter().chain(&*LARGER) {
        let Verdict::Solvable { solution, .. } = seek(board) else { continue };
        if Some(solution.len()) > *truth {
            let optimiser = Optimiser::new(Arc::new(tables::<2>(board)));
            let verdict = run_from(Bounds::to_beat(&solution), optimiser, 1000);
            assert_honest(board, &verdict, *truth);
            rough += 1;
            polished += usize::from(verdict.solution().map(<[_]>::len) == *truth);
        }
    }
    assert!(rough > 50 && 2 * polished > rough, "{polished} of {rough}");
}

#[test]
fn the_polisher_cuts_out_a_loop() {
    let level = board("......\n.B....\nS...T.\n.B.T..\n......");
    let shortest = prove(&level).solution().unwrap().to_vec();
    let there = Push { from: Square::new(1, 1), direction: Direction::Right };
    let back = Push { from: there.to(), direction: Direction::Left };
    let bounds = Bounds::to_beat(&[&[there, back], &shortest[..]].concat());
    let verdict = run_from(bounds, Optimiser::new(Arc::new(tables::<2>(&level))), 100);
    assert_honest(&level, &verdict, Some(6));
    assert_eq!(verdict.solution().map(<[_]>::len), Some(6));
}

#[test]
fn the_roamer_is_honest_and_decides_many_boards() {
    let mut decided = 0;
    for (board, truth) in SAMPLES.iter().chain(&*LARGER) {
        let verdict = run(board, LargeBoardGreedy::new(board.clone()), usize::MAX);
        assert_honest(board, &verdict, *truth);
        decided += usize::from(verdict.is_final());
    }
    assert!(decided > 50, "{decided}");
}
