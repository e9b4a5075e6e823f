//! What all the levels of a pack are to have in common.

use thiserror::Error;

use super::GivenRoom;
use crate::board::{Square, Symmetry, counted};
use crate::solver::Limits;

const MOST_SQUARES_A_SIDE: usize = 50;

pub struct Order {
    /// The size includes the outer wall. With a given room, it is that room's size.
    pub width: usize,
    pub height: usize,
    pub boxes: usize,
    /// What the walls and the targets are to keep. It must be its own inverse, and keep the size.
    pub symmetry: Option<Symmetry>,
    pub room: Option<GivenRoom>,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum OrderError {
    #[error("a push needs three squares in a line inside the outer wall, so 5x3 is the least size")]
    TooSmall,
    #[error("a generated board has at most {MOST_SQUARES_A_SIDE} squares on a side")]
    TooLarge,
    #[error("a push needs three squares of floor, and the room has fewer")]
    NoFloor,
    #[error(
        "{floor} squares lie inside the outer wall, which is room for the player, one push and {} at most",
        counted(.floor - 2, "box", "boxes")
    )]
    TooManyBoxes { floor: usize },
    #[error(
        "the room has {}, and so takes {}; leave out --boxes",
        counted(*.targets, "target", "targets"),
        counted(*.targets, "box", "boxes")
    )]
    OtherTargets { targets: usize },
    #[error("the room's walls and targets lack that symmetry")]
    AsymmetricRoom,
    #[error(
        "an odd number of targets needs a square that is its own image; make the sides odd, or the boxes even"
    )]
    NoMiddle,
    #[error("nothing can be made in no time; raise the time limit")]
    NoTime,
    #[error("without a push count or a difficulty to reach, the time limit must be finite")]
    NoEnd,
}

impl Order {
    pub(super) fn check(&self, limits: &Limits) -> Result<(), OrderError> {
        let shorter = self.width.min(self.height);
        let longer = self.width.max(self.height);
        if longer > MOST_SQUARES_A_SIDE {
            return Err(OrderError::TooLarge);
        }
        match &self.room {
            Some(room) => self.check_room(room)?,
            None if shorter < 3 || longer < 5 => return Err(OrderError::TooSmall),
            None => {}
        }
        let inside = self.inside();
        if inside.len() < 3 {
            return Err(OrderError::NoFloor);
        }
        if self.boxes + 2 > inside.len() {
            return Err(OrderError::TooManyBoxes { floor: inside.len() });
        }
        if self.boxes % 2 == 1 && inside.iter().all(|&square| self.image(square) != square) {
            return Err(OrderError::NoMiddle);
        }
        if limits.time.is_zero() {
            return Err(OrderError::NoTime);
        }
        Ok(())
    }

    fn check_room(&self, room: &GivenRoom) -> Result<(), OrderError> {
        if let Some(targets) = room.boxes().filter(|&targets| targets != self.boxes) {
            return Err(OrderError::OtherTargets { targets });
        }
        if self.symmetry.is_some_and(|symmetry| !room.has(symmetry)) {
            return Err(OrderError::AsymmetricRoom);
        }
        Ok(())
    }

    /// The squares that may be floor to play on.
    pub(super) fn inside(&self) -> Vec<Square> {
        if let Some(room) = &self.room {
            return room.inside.iter().collect();
        }
        let moved_in = |at: Square| Square { row: at.row + 1, column: at.column + 1 };
        Square::grid(self.width - 2, self.height - 2).map(moved_in).collect()
    }

    /// A square's image under the symmetry, or the square itself if there is none.
    pub(super) fn image(&self, square: Square) -> Square {
        self.symmetry.map_or(square, |symmetry| symmetry.square(square, self.width, self.height))
    }

    /// Whether only the boxes and the player are left to place.
    pub(super) fn has_given_targets(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.boxes().is_some())
    }

    /// The width of the outer wall that the generator leaves out of its bitboards.
    pub(super) fn border(&self) -> usize {
        usize::from(self.room.is_none())
    }
}
