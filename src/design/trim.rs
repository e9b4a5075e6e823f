//! Walls in floor until no more can go without changing the push count.
//!
//! ```text
//! .....        #####
//! SB.T.   →    SB.T#
//! ```
//!
//! A wall never shortens a solution. So floor that a best solution keeps off is spare, and a square
//! that was once needed stays so as more walls come.

use crate::board::{Board, Push, Square, SquareSet, Tile};
use crate::solver::Allowance;

pub struct Trimmed {
    pub board: Board,
    /// How many squares the budget left undecided. They stay floor.
    pub undecided: usize,
}

/// `solution` has the fewest pushes. The `kept` squares stay whether they are spare or not.
pub fn trim(board: &Board, solution: &[Push], kept: &SquareSet, allowance: &Allowance) -> Trimmed {
    let room = board.room();
    let may_go =
        |at: Square| room.contains(at) && board.tile(at) == Tile::Floor && !kept.contains(at);
    let down_to = |board: &Board, solution: &[Push]| {
        let needed = board.trodden_in(solution);
        board.with_walls(board.floor().iter().filter(|&at| may_go(at) && !needed.contains(at)))
    };
    let mut trimmed = down_to(board, solution);
    let candidates = trimmed.floor().iter().filter(|&square| may_go(square)).collect();
    let open = allowance.try_all(candidates, |square, trial| {
        if !trimmed.floor().contains(square) {
            return true;
        }
        let walled = trimmed.with_walls([square]);
        let verdict = trial.run(walled.clone()).verdict;
        match verdict.solution().filter(|found| found.len() == solution.len()) {
            Some(found) => trimmed = down_to(&walled, found),
            None => return verdict.lower_bound().is_none_or(|least| least > solution.len()),
        }
        true
    });
    let undecided = open.into_iter().filter(|&square| trimmed.floor().contains(square)).count();
    Trimmed { board: trimmed, undecided }
}
