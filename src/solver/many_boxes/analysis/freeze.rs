//! Freeze deadlocks: boxes that hold each other in place, with one of them off target.
//!
//! ```text
//! ######    Neither box can go up or down, because of the wall. Neither can go left or right,
//! .BB.TT    because of the other. So they never move.
//! ..S...
//! ```

use crate::board::Direction;
use crate::solver::many_boxes::state_space::{Bitboard, Cell, Rules, Step};

impl<const N: usize> Rules<N> {
    /// The boxes that hold each other in place for ever, wherever the player goes.
    pub fn frozen(&self, mut boxes: Bitboard<N>) -> Bitboard<N> {
        // Take away every box that could move, until none can.
        loop {
            let open = self.grid.floor - boxes;
            let loose = boxes & self.movable_any_way(open, open);
            if loose.is_empty() {
                return boxes;
            }
            boxes -= loose;
        }
    }

    /// Whether the step leaves some box frozen off the targets.
    #[inline]
    pub fn freezes(&self, boxes: Bitboard<N>, step: Step) -> bool {
        self.is_freeze_deadlock(boxes.without(step.from).with(step.to), step.to)
    }

    /// Whether the box that has just arrived on this cell leaves some box frozen off the targets.
    #[inline]
    pub fn is_freeze_deadlock(&self, boxes: Bitboard<N>, moved: Cell) -> bool {
        let open = self.grid.floor - boxes;
        let can_move = |direction| {
            let step = self.step(moved, direction);
            let player = self.player_beyond(step);
            open.contains(step.to) && self.live.contains(step.to) && open.contains(player)
        };
        !Direction::ALL.into_iter().any(can_move) && !self.frozen(boxes).is_within(self.targets)
    }
}
