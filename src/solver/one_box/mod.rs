//! What one box can do with the floor to itself, in time linear in the board.

mod push_map;
mod reach;
mod room;
mod search;

use std::cell::RefCell;

pub use push_map::PushMap;
pub use reach::Reach;
pub use room::Room;

use super::Verdict;
use crate::board::Board;
use search::Search;

/// The search of a larger room gives its memory back.
const MOST_CELLS_KEPT: usize = 1 << 17;

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

/// Decides a board that has one box, off its target.
pub fn solve(board: &Board) -> Verdict {
    debug_assert!(board.boxes().len() == 1 && !board.is_solved());
    let target = board.targets()[0];
    SEARCH.with_borrow_mut(|search| {
        search.restart(board.floor(), board.player(), board.boxes()[0], target);
        let last = search.find(|push| push.to() == target);
        let verdict = last.map_or(Verdict::Unsolvable, |last| Verdict::Optimal(search.route(last)));
        if search.room().size() > MOST_CELLS_KEPT {
            *search = Search::default();
        }
        verdict
    })
}
