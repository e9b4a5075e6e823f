//! `already-solved`: every box starts on a target, so there is nothing to play.
//!
//! ```text
//! S.*..
//! ```

use crate::board::Board;
use crate::check::{Code, Diagnostic};
use crate::syntax::Grid;

pub fn check(grid: &Grid, board: &Board) -> Option<Diagnostic> {
    let message = "every box starts on a target, so the level takes 0 pushes";
    board.is_solved().then(|| Diagnostic::new(Code::AlreadySolved, grid.first_row(), message))
}
