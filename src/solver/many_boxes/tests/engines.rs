//! Each engine alone, since in the portfolio the quickest hides the faults of the others.

use std::sync::Arc;

use super::super::bounds::Bounds;
use super::super::engines::{Engine, Prover, Roamer, Scout, Style, Untangler};
use super::*;

/// Runs the engine until it is done, or for this many steps.
fn run(board: &Board, mut engine: impl Engine, steps: usize) -> Verdict {
    let mut bounds = Bounds::at_a_glance(board);
    for _ in 0..steps {
        engine.step(&mut bounds);
        if bounds.have_met() || engine.share(&bounds) == 0 {
            break;
        }
    }
    bounds.verdict()
}

fn prove(board: &Board) -> Verdict {
    run(board, Prover::new(Arc::new(knowledge::<2>(board))), usize::MAX)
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
fn the_prover_decides_every_board() {
    for (board, truth) in &*SAMPLES {
        let verdict = prove(board);
        assert_honest(board, &verdict, *truth);
        assert!(verdict.is_final() && verdict.lower_bound() == *truth, "{board:?}");
    }
}

#[test]
fn the_untangler_never_overshoots_and_often_beats_the_matching() {
    let mut gains = 0;
    for (board, truth) in SAMPLES.iter().chain(&*LARGER) {
        let knowledge = Arc::new(knowledge::<2>(board));
        let verdict = run(board, Untangler::new(Arc::clone(&knowledge)), 2000);
        assert_honest(board, &verdict, *truth);
        gains +=
            usize::from(verdict.lower_bound() != knowledge.tolls().map(|tolls| tolls.shortest));
    }
    assert!(gains > 30, "{gains}");
}

#[test]
fn every_scout_solves_every_small_board_that_can_be_solved() {
    for (board, truth) in &*SAMPLES {
        for style in Style::ALL {
            let verdict =
                run(board, Scout::new(Arc::new(knowledge::<2>(board)), style), usize::MAX);
            assert_honest(board, &verdict, *truth);
            assert_eq!(verdict.solution().is_some(), truth.is_some(), "{style:?} {board:?}");
        }
    }
}

/// It prunes by the untangler's tangles, so a false one would make it miss the optimum.
#[test]
fn the_thrifty_scout_ends_on_a_shortest_solution() {
    for (board, truth) in SAMPLES.iter().chain(LARGER.iter().take(100)) {
        let knowledge = Arc::new(knowledge::<2>(board));
        run(board, Untangler::new(Arc::clone(&knowledge)), 2000);
        let verdict = run(board, Scout::new(knowledge, Style::Thrifty), usize::MAX);
        assert_eq!(verdict.solution().map(<[_]>::len), *truth, "{board:?}");
    }
}

#[test]
fn the_roamer_is_honest_and_decides_many_boards() {
    let mut decided = 0;
    for (board, truth) in SAMPLES.iter().chain(&*LARGER) {
        let verdict = run(board, Roamer::new(board.clone()), usize::MAX);
        assert_honest(board, &verdict, *truth);
        decided += usize::from(verdict.is_final());
    }
    assert!(decided > 50, "{decided}");
}
