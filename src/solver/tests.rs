//! The linear-time proofs and the reference searches, held against brute force.

use fastrand::Rng;

use super::*;
use crate::board::naive::{board, fewest_pushes, pulled, replay, scattered};
use crate::board::{Board, MAX_SIDE, Square, Squares, Tile};

fn boards(seed: u64, count: usize, side: usize, boxes: usize) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |n| {
        let width = rng.usize(2..=side);
        let height = rng.usize(3..=side);
        let walls = rng.f64() * 0.35;
        [scattered, pulled][n % 2](&mut rng, width, height, walls, boxes)
    })
}

fn facts(board: &Board) -> BoardFacts {
    BoardFacts::new(board.clone())
}

fn decided(board: &Board) -> Verdict {
    let verdict = first_look(Task::new(&facts(board)));
    assert!(verdict.is_final(), "{board:?}");
    verdict
}

fn by(reference: Reference, board: &Board) -> Result<Verdict, OutOfScope> {
    reference.solve(Task::new(&facts(board)))
}

/// The pushes in a final verdict's solution, counted by playing it.
fn replayed(board: &Board, verdict: &Verdict) -> Option<usize> {
    assert!(verdict.is_final());
    verdict.solution().map(|pushes| replay(board, &board.moves(pushes)).expect("it replays"))
}

fn with_one_box(board: &Board, player: Square, the_box: Square, target: Square) -> Board {
    let one = |square| Squares::from_slice(&[square]);
    Board::new(board.floor().clone(), player, one(the_box), one(target))
}

#[test]
fn the_three_one_box_solvers_agree_with_brute_force() {
    for board in boards(1, 1500, 7, 1) {
        let expected = fewest_pushes(&board);
        assert_eq!(replayed(&board, &decided(&board)), expected, "{board:?}");
        for reference in [Reference::NestedBfs, Reference::ZeroOneBfs] {
            assert_eq!(replayed(&board, &by(reference, &board).unwrap()), expected, "{board:?}");
        }
    }
}

#[test]
fn the_tuned_solver_agrees_on_larger_boards_and_across_words() {
    let rng = &mut Rng::with_seed(2);
    let wide = [63, 64, 65, 128, 129].map(|width| pulled(rng, width, 4, 0.1, 1));
    let long = (60..70).map(|width| scattered(rng, width, 5, 0.08, 1));
    for board in boards(2, 400, 18, 1).chain(wide).chain(long) {
        let expected = replayed(&board, &by(Reference::NestedBfs, &board).unwrap());
        assert_eq!(replayed(&board, &decided(&board)), expected, "{board:?}");
    }
}

#[test]
fn the_largest_board_is_solved() {
    let last = MAX_SIDE - 1;
    let board = Board::from_tiles(MAX_SIDE, MAX_SIDE, |square| match square {
        Square { row: 0, column: 0 } => Tile::Player,
        Square { row: 1, column: 1 } => Tile::Box,
        _ if square == Square::new(last, last) => Tile::Target,
        _ => Tile::Floor,
    });
    let board = board.unwrap();
    assert_eq!(replayed(&board, &decided(&board)), Some(2 * (last - 1)));
    assert_eq!(by(Reference::NestedBfs, &board), Err(OutOfScope::Floor(MAX_SIDE * MAX_SIDE)));
}

#[test]
fn decoration_is_no_second_box() {
    let decorated = board("SB.T#*");
    assert_eq!(replayed(&decorated, &decided(&decorated)), Some(2));
    assert_eq!(by(Reference::ZeroOneBfs, &decorated), Ok(decided(&decorated)));
    assert_eq!(by(Reference::ZeroOneBfs, &board("TBSBT")), Err(OutOfScope::Boxes(2)));
}

#[test]
fn a_first_look_at_several_boxes_is_sound() {
    let mut proved_unsolvable = 0;
    for board in boards(3, 1500, 5, 2).chain(boards(4, 600, 4, 3)) {
        let expected = fewest_pushes(&board);
        match first_look(Task::new(&facts(&board))) {
            Verdict::Undecided { lower_bound } => {
                assert!((1..=expected.unwrap_or(usize::MAX)).contains(&lower_bound), "{board:?}");
                assert!(facts(&board).without_decoration().is_some(), "{board:?}");
            }
            verdict => {
                assert_eq!(replayed(&board, &verdict), expected, "{board:?}");
                assert_eq!(facts(&board).deadlock().is_some(), expected.is_none(), "{board:?}");
                proved_unsolvable += usize::from(expected.is_none());
            }
        }
    }
    assert!(proved_unsolvable > 500);
}

#[test]
fn one_box_is_unsolvable_exactly_when_it_has_a_deadlock() {
    for board in boards(5, 3000, 9, 1) {
        assert_eq!(
            facts(&board).deadlock().is_some(),
            decided(&board).is_unsolvable(),
            "{board:?}"
        );
    }
}

#[test]
fn the_most_telling_deadlock_is_given() {
    let at = Square::new;
    let frozen = Deadlock::Frozen { culprit: at(0, 2), others: vec![at(0, 3)] };
    for (picture, expected) in [
        ("S.T#.B.", Deadlock::StrandedBox(at(0, 5))),
        (".SB.#T", Deadlock::StrandedTarget(at(0, 5))),
        ("B... .S.. ..T.", Deadlock::DeadSquare(at(0, 0))),
        (".B.. .S.. ..T. ....", Deadlock::DeadSquare(at(0, 1))),
        ("T.BB.T ..S...", frozen),
        ("####T# .SB..# ....## ......", Deadlock::UnreachableTarget(at(0, 4))),
        ("T.SB..", Deadlock::CannotGetBehind(at(0, 3))),
    ] {
        assert_eq!(
            decided(&board(picture)),
            Verdict::Unsolvable(Reason::Deadlock(expected)),
            "{picture}"
        );
    }
}

#[test]
fn a_square_is_dead_exactly_when_no_player_can_push_a_box_home_from_it() {
    for board in boards(6, 300, 7, 1).filter(|board| !board.is_solved()) {
        let facts = facts(&board);
        for square in board.playable_area().iter() {
            let players = board.floor().iter().filter(|&player| player != square);
            let mut tries = players.map(|at| with_one_box(&board, at, square, board.targets()[0]));
            let is_live =
                board.has_target(square) || tries.any(|board| !decided(&board).is_unsolvable());
            assert_eq!(facts.is_dead_square(square), !is_live, "{square:?} of {board:?}");
        }
    }
}

#[test]
fn the_push_map_gives_the_count_for_every_target() {
    for board in boards(7, 300, 8, 1) {
        let facts = facts(&board);
        let map = facts.push_map().unwrap();
        for target in board.floor().iter() {
            let moved = with_one_box(&board, board.player(), board.boxes()[0], target);
            assert_eq!(map.pushes_to(target), decided(&moved).lower_bound(), "{moved:?}");
        }
    }
    assert_eq!(facts(&board("SB..#T*")).push_map().unwrap().pushes_to(Square::new(0, 3)), Some(2));
    assert!(facts(&board("TBSBT")).push_map().is_none());
}
