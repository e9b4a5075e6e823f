//! All that can be proved about a board in linear time.

use super::{Reason, Task, Verdict, one_box};
use crate::board::Board;

/// Decides a board that is solved already, has one box (decoration aside), or starts in a deadlock.
/// Any other gets a lower bound. It makes no use of what the task knows.
pub fn first_look(task: Task) -> Verdict {
    let facts = task.facts;
    let board = task.facts.board();
    if board.is_solved() {
        return Verdict::Optimal(Vec::new());
    }
    if board.boxes().len() == 1 {
        return decide_one_box(board, task);
    }
    if let Some(bare) = facts.without_decoration().filter(|bare| bare.boxes().len() == 1) {
        return decide_one_box(bare, task);
    }
    match facts.deadlock() {
        Some(deadlock) => Verdict::Unsolvable(Reason::Deadlock(deadlock.clone())),
        None => Verdict::Undecided { lower_bound: facts.lower_bound() },
    }
}

fn decide_one_box(board: &Board, task: Task) -> Verdict {
    one_box::solve(board)
        .map_or_else(|| Verdict::Unsolvable(task.why_unsolvable()), Verdict::Optimal)
}
