//! What is asked of the generator.

use std::ops::RangeInclusive;
use std::time::Duration;

use thiserror::Error;

use crate::solver::Limits;

const MOST_SQUARES_A_SIDE: usize = 50;

pub struct Order {
    /// The outer wall included.
    pub width: usize,
    pub height: usize,
    pub boxes: usize,
    /// `None`: as many as the time allows.
    pub pushes: Option<RangeInclusive<usize>>,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum Impossible {
    #[error("a push needs three squares in a line inside the outer wall, so 5x3 is the least size")]
    TooSmall,
    #[error("a generated board has at most {MOST_SQUARES_A_SIDE} squares on a side")]
    TooLarge,
    #[error(
        "{floor} squares lie inside the outer wall, which is room for the player, one push and {} boxes at most",
        .floor - 2
    )]
    TooManyBoxes { floor: usize },
    #[error("nothing can be made in no time; raise the time limit")]
    NoTime,
    #[error("without a push count to reach, the time limit must be finite")]
    NoEnd,
}

impl Order {
    pub(super) fn check(&self, limits: &Limits) -> Result<(), Impossible> {
        let shorter = self.width.min(self.height);
        let longer = self.width.max(self.height);
        if shorter < 3 || longer < 5 {
            return Err(Impossible::TooSmall);
        }
        if longer > MOST_SQUARES_A_SIDE {
            return Err(Impossible::TooLarge);
        }
        let floor = (shorter - 2) * (longer - 2);
        if self.boxes > floor - 2 {
            return Err(Impossible::TooManyBoxes { floor });
        }
        if limits.time.is_zero() {
            return Err(Impossible::NoTime);
        }
        if limits.time == Duration::MAX && self.pushes.is_none() {
            return Err(Impossible::NoEnd);
        }
        Ok(())
    }

    pub(super) fn allows(&self, pushes: usize) -> bool {
        self.pushes.as_ref().is_none_or(|range| range.contains(&pushes))
    }

    pub(super) fn most_pushes(&self) -> usize {
        self.pushes.as_ref().map_or(usize::MAX, |range| *range.end())
    }
}
