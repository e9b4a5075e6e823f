//! Generated levels, held against brute force.

use std::collections::HashSet;

use super::*;
use crate::board::naive::{fewest_pushes, replay};
use crate::board::{Square, Symmetry, Tile};
use crate::design::Difficulty;
use crate::design::difficulty::tests::insight_of;
use crate::solver::BoardFacts;

pub fn order((width, height): (usize, usize), boxes: usize) -> Order {
    Order { width, height, boxes, symmetry: None, room: None }
}

fn in_room(rows: &str, boxes: usize) -> Order {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    let tile = |at: Square| match rows[usize::from(at.row)][usize::from(at.column)] {
        b'#' => (at, Tile::Wall),
        b'T' => (at, Tile::Target),
        _ => (at, Tile::Floor),
    };
    let size = (rows[0].len(), rows.len());
    let tiles: Vec<_> = Square::grid(size.0, size.1).map(tile).collect();
    Order { room: Some(GivenRoom::new(size.0, size.1, &tiles)), ..order(size, boxes) }
}

/// Each is checked against brute force.
fn levels(order: Order, aim: Aim, threads: usize, count: usize) -> Vec<Level> {
    let limits = Limits { time: Duration::MAX, threads, ..Limits::default() };
    let mut generator = Generator::new(order, aim, limits, 1).unwrap();
    let levels = Vec::from_iter((0..count).map(|_| generator.next(aim, &|_| true).unwrap()));
    for Level { board, solution, .. } in &levels {
        assert_eq!(replay(board, &board.moves(solution)), fewest_pushes(board), "{board:?}");
    }
    levels
}

fn level(order: Order, aim: Aim) -> Level {
    levels(order, aim, 1, 1).remove(0)
}

/// The walls and the targets.
fn plan(board: &Board) -> String {
    let letter = |at| match board.tile(at) {
        Tile::Wall => '#',
        tile if tile.has_target() => 'T',
        _ => '.',
    };
    board.draw(letter).join(" ")
}

#[test]
fn a_level_is_as_ordered_and_tidy_and_has_its_best_solution() {
    for (size, boxes, pushes) in [
        ((5, 3), 1, 1),
        ((3, 9), 2, 2),
        ((5, 5), 7, 1),
        ((9, 9), 1, 15),
        ((8, 7), 2, 12),
        ((7, 7), 3, 9),
        ((16, 16), 1, 20),
        ((20, 22), 2, 6),
        ((50, 50), 1, 10),
    ] {
        let Level { board, solution, .. } = level(order(size, boxes), Aim::Pushes(pushes));
        assert_eq!((board.width(), board.height()), size);
        assert_eq!((board.boxes().len(), solution.len()), (boxes, pushes));
        assert!(!board.floor().touches_edge() && board.room() == *board.floor(), "{board:?}");
    }
}

#[test]
fn a_short_level_still_reaches_every_row_and_column() {
    for Level { board, .. } in levels(order((10, 8), 2), Aim::Pushes(5), 1, 3) {
        let [rows, columns] = [0, 1].map(|axis| {
            board.floor().iter().map(|square| square.pair()[axis]).collect::<HashSet<_>>().len()
        });
        assert_eq!((columns, rows), (8, 6), "{board:?}");
    }
}

#[test]
fn a_level_has_the_difficulty_that_was_aimed_at() {
    for wanted in [15, 45].map(Difficulty) {
        let Level { board, solution, .. } = level(order((8, 7), 2), Aim::Difficulty(wanted));
        assert_eq!(Difficulty::of(&BoardFacts::new(board), &solution), wanted);
    }
}

#[test]
fn walls_and_targets_keep_the_symmetry() {
    for (size, boxes, symmetry) in [
        ((7, 7), 3, Symmetry::MIRROR_LEFT_RIGHT),
        ((8, 7), 2, Symmetry::MIRROR_LEFT_RIGHT),
        ((3, 9), 2, Symmetry::MIRROR_LEFT_RIGHT),
        ((7, 7), 3, Symmetry::HALF_TURN),
        ((8, 8), 2, Symmetry::HALF_TURN),
    ] {
        let order = Order { symmetry: Some(symmetry), ..order(size, boxes) };
        let Level { board, .. } = level(order, Aim::Pushes(4));
        assert_eq!((plan(&symmetry.board(&board)), board.boxes().len()), (plan(&board), boxes));
    }
}

#[test]
fn a_given_room_keeps_its_walls_and_any_targets() {
    let furnished = "T#..... ##.T... ....T.. .#..... .......";
    assert_eq!(plan(&level(in_room(furnished, 2), Aim::Pushes(4)).board), furnished);
    let bare = ".###### ##....# #..#..# #.....# #######";
    let board = level(in_room(bare, 2), Aim::Pushes(3)).board;
    assert_eq!((plan(&board).replace('T', "."), board.boxes().len()), (bare.to_owned(), 2));
}

#[test]
fn the_insight_of_a_start_is_that_of_the_estimate() {
    let order = in_room("....... .T#.... ..T..#. ....... ....... .......", 2);
    let frame = frame::Frame::<1>::new(&order);
    let room = room::Room::first(&order, &frame, &mut Rng::with_seed(1));
    let mut pulls = pulls::Pulls::new(usize::MAX, 1 << 20);
    pulls.search(&frame, room, usize::MAX);
    for _ in 0..40 {
        let start = pulls.best_start(room.targets, |traits| traits.insight);
        let board =
            Level::new(&order, &frame, room, &Vec::from_iter(pulls.way_from(start)), 0.0).board;
        assert!((insight_of(&board) - f64::from(start.traits.insight)).abs() < 1e-3, "{board:?}");
        pulls.pass_over(start);
    }
}

#[test]
fn a_search_that_is_cut_short_gives_exact_counts_too() {
    let limits = Limits { time: Duration::MAX, threads: 1, memory: 0 };
    let aim = Aim::Pushes(9);
    let mut generator = Generator::new(order((8, 8), 2), aim, limits, 1).unwrap();
    for Level { board, solution, .. } in (0..4).map(|_| generator.next(aim, &|_| true).unwrap()) {
        assert_eq!(fewest_pushes(&board), Some(solution.len()), "{board:?}");
    }
}

#[test]
fn the_threads_have_no_say_in_the_levels() {
    let made = |threads| {
        let levels = levels(order((8, 8), 2), Aim::Pushes(26), threads, 2).into_iter();
        levels.map(|level| (level.board, level.solution)).collect::<Vec<_>>()
    };
    assert_eq!(made(1), made(3));
}

#[test]
fn what_cannot_be_made_is_refused() {
    let error = |order| Generator::new(order, Aim::Pushes(1), Limits::default(), 1).err().unwrap();
    let mirrored = |order| Order { symmetry: Some(Symmetry::MIRROR_LEFT_RIGHT), ..order };
    assert_eq!(error(order((4, 4), 1)), OrderError::TooSmall);
    assert_eq!(error(order((9, 51), 1)), OrderError::TooLarge);
    assert_eq!(error(order((5, 5), 8)), OrderError::TooManyBoxes { floor: 9 });
    assert_eq!(error(in_room("### ###", 1)), OrderError::NoFloor);
    assert_eq!(error(in_room("..T.T..", 3)), OrderError::OtherTargets { targets: 2 });
    assert_eq!(error(mirrored(in_room("..T..T.", 2))), OrderError::AsymmetricRoom);
    assert_eq!(error(mirrored(order((8, 9), 3))), OrderError::NoMiddle);
}

#[test]
fn a_refusal_has_one_box_in_the_singular() {
    let message = |order: Order| order.check(&Limits::default()).unwrap_err().to_string();
    assert!(message(order((5, 3), 2)).ends_with("one push and 1 box at most"));
    assert!(message(order((6, 3), 3)).ends_with("one push and 2 boxes at most"));
    assert!(message(in_room("..T..", 2)).starts_with("the room has 1 target, and so takes 1 box;"));
    assert_eq!(message(in_room("#.#", 1)), OrderError::NoFloor.to_string());
}
