//! Holds each rule, each engine and the whole search against brute force.

mod budgets;
mod cropping;
mod engines;
mod mending;
mod moves;
mod pruning;
mod splits;
mod store;

use std::sync::{Arc, LazyLock};

use fastrand::Rng;

use super::analysis::Tables;
use super::bounds::Bounds;
use super::engines::{Engine, PatternSearch};
use super::state_space::{Layout, StateSpace};
use crate::board::naive::{fewest_pushes, pulled, replay, scattered};
use crate::board::{Board, Square, Symmetry, Tile};
use crate::solver::{BoardFacts, Budget, Search, Stop, Task, Verdict};

/// Small unsolved boards with no decoration, and their counts from brute force.
static SAMPLES: LazyLock<Vec<(Board, Option<usize>)>> = LazyLock::new(|| {
    let rng = &mut Rng::with_seed(1);
    let boards = (0..900).map(|round| match round % 6 {
        0 => scattered(rng, 5, 5, 0.1, 2),
        1 => pulled(rng, 6, 5, 0.2, 2),
        2 => pulled(rng, 5, 4, 0.1, 4),
        3 => shuffled(rng, 5, 4, 3),
        4 => doubled(&pulled(rng, 3, 4, 0.1, 1 + round / 6 % 2)),
        _ => pulled(rng, 5, 5, 0.2, 3),
    });
    let bare = boards.filter_map(|board| board.without_decoration());
    bare.filter(|board| !board.is_solved())
        .map(|board| (board.clone(), fewest_pushes(&board)))
        .collect()
});

/// A solvable board with the player put anywhere, which often leaves a deadlock that is hard to see.
fn shuffled(rng: &mut Rng, width: usize, height: usize, boxes: usize) -> Board {
    let board = pulled(rng, width, height, 0.15, boxes);
    let free: Vec<_> = board.floor().iter().filter(|&square| !board.has_box(square)).collect();
    let player = free[rng.usize(..free.len())];
    Board::new(board.floor().clone(), player, board.boxes().into(), board.targets().into())
}

/// The board beside its mirror image, with one player.
fn doubled(half: &Board) -> Board {
    let width = 2 * half.width();
    let tile = |square: Square| {
        let image = Symmetry::MIRROR_LEFT_RIGHT.square(square, width, half.height());
        match half.tile(square.min(image)) {
            Tile::Player if image < square => Tile::Floor,
            Tile::PlayerOnTarget if image < square => Tile::Target,
            tile => tile,
        }
    };
    Board::from_tiles(width, half.height(), tile).expect("both halves are well formed")
}

fn tables<const N: usize>(board: &Board) -> Tables<N> {
    Tables::new(StateSpace::new(board, Layout::around(board.floor()).expect("a small board")))
}

/// The tables, once they have the deadlock patterns of every size up to four boxes.
fn with_all_patterns<const N: usize>(tables: Arc<Tables<N>>) -> Arc<Tables<N>> {
    while tables.deadlocks.pattern_size() < 4 && PatternSearch::cost(&tables).is_some() {
        let mut search = PatternSearch::new(Arc::clone(&tables));
        while !search.is_exhausted() {
            search.step(&mut Bounds::to_beat(&[]));
        }
    }
    tables
}

/// Checks that the bounds bracket the true count, and that the solution replays.
#[track_caller]
fn assert_honest(board: &Board, verdict: &Verdict, truth: Option<usize>) {
    let [lower, truth] = [verdict.lower_bound(), truth].map(|count| count.unwrap_or(usize::MAX));
    assert!(lower <= truth, "{verdict} against {truth} for {board:?}");
    if let Some(pushes) = verdict.solution() {
        assert_eq!(replay(board, &board.moves(pushes)), Some(pushes.len()), "{board:?}");
    }
}

fn search(board: &Board) -> Search {
    Search::new(Task::new(&BoardFacts::new(board.clone())))
}

fn solve(board: &Board, budget: Budget) -> Verdict {
    let mut search = search(board);
    assert_eq!(search.run(budget), Stop::Answered, "{board:?}");
    search.into_known().verdict
}

#[test]
fn the_verdict_is_that_of_brute_force_with_decoration_or_without() {
    let rng = &mut Rng::with_seed(2);
    let raw = (0..500).map(|round| scattered(rng, 5, 4, 0.25, round % 4));
    let raw = raw.map(|board| (board.clone(), fewest_pushes(&board)));
    for (board, truth) in raw.chain(SAMPLES.iter().cloned()) {
        let verdict = solve(&board, Budget::default());
        assert_honest(&board, &verdict, truth);
        assert_eq!(verdict.lower_bound(), truth, "{board:?}");
    }
}

#[test]
fn two_boxes_are_solved_on_a_board_of_any_shape() {
    let rng = &mut Rng::with_seed(3);
    let shapes = [
        (1, 9),
        (9, 9),
        (13, 12),
        (6, 40),
        (20, 20),
        (62, 4),
        (63, 4),
        (3, 200),
        (45, 45),
        (70, 70),
        (200, 190),
    ];
    for (width, height) in shapes {
        let board = pulled(rng, width, height, 0.05, 2);
        let counts = Symmetry::all().map(|symmetry| {
            let turned = symmetry.board(&board);
            let verdict = solve(&turned, Budget::default());
            assert_honest(&turned, &verdict, verdict.solution().map(<[_]>::len));
            verdict.lower_bound().expect("it was made by pulling")
        });
        assert_eq!(counts.collect::<std::collections::HashSet<_>>().len(), 1, "{board:?}");
    }
}
