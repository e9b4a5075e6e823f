//! All that can be proved about a board in linear time.

use super::deadlock::Survey;
use super::{Verdict, one_box};
use crate::board::Board;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FirstLook {
    Decided(Verdict),
    NeedsSearch { lower_bound: usize },
}

/// Decides a board that is solved already, has one box (decoration aside), or has an obstacle.
pub fn first_look(board: &Board) -> FirstLook {
    if board.is_solved() {
        return FirstLook::Decided(Verdict::Optimal(Vec::new()));
    }
    if board.boxes().len() == 1 {
        return FirstLook::Decided(one_box::solve(board));
    }
    let Some(bare) = board.without_decoration() else {
        return FirstLook::Decided(Verdict::Unsolvable);
    };
    if bare.boxes().len() == 1 {
        return FirstLook::Decided(one_box::solve(&bare));
    }
    let mut survey = Survey::new(board);
    match survey.deadlock() {
        Some(_) => FirstLook::Decided(Verdict::Unsolvable),
        None => FirstLook::NeedsSearch { lower_bound: survey.lower_bound },
    }
}
