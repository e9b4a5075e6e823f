//! The two counts by which solutions are compared.

use std::ops::{Add, Sub};

/// The length of a solution, or of a part of one. Each push is also a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub pushes: usize,
    pub moves: usize,
}

impl Score {
    /// The score of so many pushes with no walk between them.
    pub const fn of_pushes(pushes: usize) -> Self {
        Self { pushes, moves: pushes }
    }

    /// The score of a walk of so many steps and the push at its end.
    pub const fn of_push_after(walk: usize) -> Self {
        Self { pushes: 1, moves: walk + 1 }
    }

    pub fn is_no_worse_than(self, other: Self) -> bool {
        self.pushes <= other.pushes && self.moves <= other.moves
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { pushes: self.pushes + other.pushes, moves: self.moves + other.moves }
    }
}

impl Sub for Score {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { pushes: self.pushes - other.pushes, moves: self.moves - other.moves }
    }
}
