//! The squares from which a box could reach a target if the other boxes were gone.
//!
//! ```text
//! xxxxx    The other squares, here `x`, are dead. Nobody can stand behind a box on the top row to
//! x.T.x    push it down, so it never leaves that row.
//! xxxxx
//! ```

use super::{Articulations, Reach};
use crate::board::{Board, Push, Square, SquareSet};

pub struct LiveSquares {
    /// The board's floor, less the boxes that are decoration.
    pub floor: SquareSet,
    to_targets: Reach,
    /// The sum of each box's pushes to its nearest target.
    pub total_distance: usize,
}

impl LiveSquares {
    pub fn new(board: &Board, playable_area: &SquareSet) -> Self {
        let boxes = board.box_set();
        let mut floor = board.floor().clone();
        let mut targets = Vec::with_capacity(board.targets().len());
        for &target in board.targets() {
            if boxes.contains(target) && !playable_area.contains(target) {
                floor.remove(target);
            } else {
                targets.push(target);
            }
        }
        let mut total_distance = 0;
        let add_up =
            |square, pushes| total_distance += if boxes.contains(square) { pushes } else { 0 };
        let to_targets = Reach::backward(&mut Articulations::new(&floor), &floor, &targets, add_up);
        Self { floor, to_targets, total_distance }
    }

    pub fn contains(&self, square: Square) -> bool {
        self.to_targets.squares().contains(square)
    }

    pub fn count(&self) -> usize {
        self.to_targets.squares().count()
    }

    /// Whether the box could go on to a target after this push.
    pub fn is_useful(&self, push: Push) -> bool {
        self.to_targets.has_push(push)
    }
}
