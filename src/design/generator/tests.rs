//! Generated levels, held against brute force.

use std::time::Duration;

use super::*;
use crate::board::naive::{fewest_pushes, replay};
use crate::board::{Square, Tile};

fn order(size: (usize, usize), boxes: usize, pushes: std::ops::RangeInclusive<usize>) -> Order {
    Order { width: size.0, height: size.1, boxes, pushes: Some(pushes) }
}

fn levels(order: Order, threads: usize, count: usize) -> Vec<Level> {
    let limits = Limits { time: Duration::MAX, threads, ..Limits::default() };
    let mut generator = Generator::new(order, limits, 1).unwrap();
    (0..count).map(|_| generator.next(&|_| true).unwrap()).collect()
}

#[test]
fn a_level_is_as_ordered_and_tidy_and_has_its_best_solution() {
    for (size, boxes, pushes) in [
        ((5, 3), 1, 1..=1),
        ((3, 9), 2, 2..=9),
        ((5, 5), 7, 1..=9),
        ((9, 9), 1, 15..=15),
        ((8, 7), 2, 12..=14),
        ((7, 7), 3, 9..=9),
        ((16, 16), 1, 20..=30),
        ((20, 22), 2, 6..=6),
        ((50, 50), 1, 10..=12),
    ] {
        for Level { board, solution, .. } in levels(order(size, boxes, pushes.clone()), 1, 2) {
            assert_eq!(
                (board.width(), board.height(), board.boxes().len()),
                (size.0, size.1, boxes)
            );
            assert!(pushes.contains(&solution.len()), "{board:?}");
            assert_eq!(replay(&board, &board.moves(&solution)), fewest_pushes(&board), "{board:?}");
            let is_sealed =
                |&at: &Square| board.tile(at) == Tile::Floor && !board.room().contains(at);
            assert!(
                !board.floor().touches_edge() && !board.floor().iter().any(|at| is_sealed(&at))
            );
        }
    }
}

#[test]
fn a_search_that_is_cut_short_gives_exact_counts_too() {
    let limits = Limits { time: Duration::MAX, threads: 1, memory: 0 };
    let mut generator = Generator::new(order((8, 8), 2, 9..=99), limits, 1).unwrap();
    for Level { board, solution, .. } in (0..10).map(|_| generator.next(&|_| true).unwrap()) {
        assert_eq!(fewest_pushes(&board), Some(solution.len()), "{board:?}");
    }
}

#[test]
fn the_threads_have_no_say_in_the_levels() {
    let made = |threads| {
        let levels = levels(order((8, 8), 2, 28..=99), threads, 3).into_iter();
        levels.map(|level| (level.board, level.solution)).collect::<Vec<_>>()
    };
    assert_eq!(made(1), made(3));
}

#[test]
fn what_cannot_be_made_is_refused() {
    let error = |order| Generator::new(order, Limits::default(), 1).err();
    assert_eq!(error(order((4, 4), 1, 1..=1)), Some(Impossible::TooSmall));
    assert_eq!(error(order((9, 51), 1, 1..=1)), Some(Impossible::TooLarge));
    assert_eq!(error(order((5, 5), 8, 1..=1)), Some(Impossible::TooManyBoxes { floor: 9 }));
}
