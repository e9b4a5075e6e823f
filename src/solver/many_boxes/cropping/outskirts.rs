//! The floor that is away from the boxes, where the player can only pass through.
//!
//! ```text
//! ......####    Boxes are of use only on the two middle rows on the left. The squares round those
//! .SB.T.####    are the rim, and the passage is an outskirt. It has one gate in the rim, so no
//! ..B.T.....    shortest walk enters it.
//! ......###.
//! ```

use super::usable_squares::usable_squares;
use crate::board::{Board, Direction, Square, SquareSet};

/// These squares and their rim: the floor that touches them, even at a corner.
pub fn with_rim(floor: &SquareSet, squares: &SquareSet) -> SquareSet {
    let mut near = squares.clone();
    for square in squares.iter() {
        let column = [square.step(Direction::Up), square, square.step(Direction::Down)];
        let block = column.map(|at| [at.step(Direction::Left), at, at.step(Direction::Right)]);
        near.extend(block.into_iter().flatten().filter(|&at| floor.contains(at)));
    }
    near
}

/// The floor without those connected parts outside `near` whose gates pass a test. The gates are
/// the squares of `near` next to the part, in reading order.
pub fn without_outskirts(
    floor: &SquareSet,
    near: &SquareSet,
    is_idle: impl Fn(&[Square]) -> bool,
) -> SquareSet {
    let mut kept = floor.clone();
    let mut seen = near.clone();
    for first in floor.iter() {
        if !seen.insert(first) {
            continue;
        }
        let mut part = vec![first];
        let mut gates = Vec::new();
        let mut done = 0;
        while let Some(square) = part.get(done) {
            let neighbours = square.neighbours();
            gates.extend(neighbours.into_iter().filter(|&next| near.contains(next)));
            part.extend(
                neighbours.into_iter().filter(|&next| floor.contains(next) && seen.insert(next)),
            );
            done += 1;
        }
        gates.sort_unstable();
        gates.dedup();
        if is_idle(&gates) {
            part.into_iter().for_each(|square| kept.remove(square));
        }
    }
    kept
}

/// The same puzzle, in pushes and in moves, with its dead ends walled up.
///
/// A dead end is an outskirt whose gates lie in an unbroken line. No box is ever on that line, and
/// no walk between two of its squares is shorter than the one along it.
pub fn without_dead_ends(board: &Board) -> Board {
    let mut near = with_rim(board.floor(), &usable_squares(board));
    near.insert(board.player());
    let is_a_line = |gates: &[Square]| {
        let runs = |direction| gates.array_windows().all(|[a, b]| a.step(direction) == *b);
        runs(Direction::Right) || runs(Direction::Down)
    };
    let floor = without_outskirts(board.floor(), &near, is_a_line);
    Board::new(floor, board.player(), board.boxes().into(), board.targets().into())
}
