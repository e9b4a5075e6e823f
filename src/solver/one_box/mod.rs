//! What one box can do with the floor to itself. All but `fewest_moves` takes time linear in the board.

mod a_star;
mod articulations;
mod fewest_moves;
mod live_squares;
mod proof;
mod push_map;
mod reach;
mod ring;

use std::cell::RefCell;

pub use articulations::Articulations;
pub use fewest_moves::FewestMoves;
pub use live_squares::LiveSquares;
pub use proof::proof;
pub use push_map::PushMap;
pub use reach::Reach;

use crate::board::{Board, Direction, Push, Square};
use a_star::AStar;

/// The search of a larger board gives its memory back.
const MOST_CELLS_KEPT: usize = 1 << 17;

/// What counts as a short search, and as a small pocket.
const FEW_SQUARES: usize = 32;

thread_local! {
    static SEARCH: RefCell<AStar> = RefCell::default();
}

/// A shortest solution of a board that has one box, off its target. `None`: there is none.
pub fn solve(board: &Board) -> Option<Vec<Push>> {
    debug_assert!(board.boxes().len() == 1 && !board.is_solved());
    let target = board.targets()[0];
    SEARCH.with_borrow_mut(|search| {
        search.restart(board.floor(), board.player(), board.boxes()[0], target);
        let is_target = |square| square == target;
        let arrives = search.by_ref().take(FEW_SQUARES).any(is_target)
            || (search.goes_on() && !is_in_a_pocket(board, target) && search.any(is_target));
        let solution = arrives.then(|| search.route());
        if search.articulations().size() > MOST_CELLS_KEPT {
            *search = AStar::default();
        }
        solution
    })
}

/// Whether a box can come to the target from only a few squares, and not from its own. The search
/// would try every push on the board before it found that out.
///
/// ```text
/// ###T#    A box can be pushed onto this target only from the square below it, and onto that
/// ###.#    square from nowhere: the player would have to stand in a wall.
/// SB..#
/// #####
/// ```
fn is_in_a_pocket(board: &Board, target: Square) -> bool {
    let floor = board.floor();
    let mut seen = board.no_squares();
    seen.insert(target);
    let mut pocket = Vec::with_capacity(FEW_SQUARES + 4);
    pocket.push(target);
    for place in 0..FEW_SQUARES {
        let Some(&square) = pocket.get(place) else { return !seen.contains(board.boxes()[0]) };
        for direction in Direction::ALL {
            let from = square.step(direction);
            if floor.contains(from) && floor.contains(from.step(direction)) && seen.insert(from) {
                pocket.push(from);
            }
        }
    }
    false
}
