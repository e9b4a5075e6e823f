//! Where a box can be during a solution: on its way from some start to some target.
//!
//! ```text
//! SB.T....    A box can be pushed beyond the target, but from there it never comes back.
//! ```
//!
//! `one_box/live_squares.rs` asks only whether a box could get to a target from a square, so it may
//! have more squares than this.

use crate::board::{Board, Push, Square, SquareSet};
use crate::solver::one_box::{Articulations, Reach};

pub fn usable_squares(board: &Board) -> SquareSet {
    let floor = board.floor();
    let mut articulations = Articulations::new(board.floor());
    let starts = board.boxes().iter().map(|&square| (square, None));
    let from_starts = Reach::forward(&mut articulations, floor, starts);
    let to_targets = Reach::backward(&mut articulations, floor, board.targets(), |_, _| ());
    let is_on_a_way = |push| from_starts.has_push(push) && to_targets.has_push(push);
    let is_passed = |&from: &Square| Push::all_from(from).into_iter().any(is_on_a_way);
    let mut usable = board.box_set();
    usable.extend(from_starts.squares().iter().filter(is_passed));
    usable.extend(board.targets().iter().copied());
    usable
}
