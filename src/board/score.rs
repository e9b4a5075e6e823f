//! The counts that describe a solution: its pushes and moves, and its runs of pushes.

use std::ops::{Add, Sub};

use super::Push;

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

/// How often a solution takes up another box, and another box or direction.
#[derive(Clone, Copy)]
pub struct Runs {
    pub box_changes: usize,
    pub box_lines: usize,
}

impl Runs {
    pub fn of(solution: &[Push]) -> Self {
        let is_same_box = |push: &Push, next: &Push| push.to() == next.from;
        let is_same_line =
            |push: &Push, next: &Push| is_same_box(push, next) && push.direction == next.direction;
        Self {
            box_changes: solution.chunk_by(is_same_box).count(),
            box_lines: solution.chunk_by(is_same_line).count(),
        }
    }
}
