//! Choices that look random, and are the same in every run.

use super::state_space::{Bitboard, Cell};

pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A number from 0 up to this one, which is not 0.
    pub fn below(&mut self, end: usize) -> usize {
        self.0.u64(..end as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn cell<const N: usize>(&mut self, cells: Bitboard<N>) -> Option<Cell> {
        cells.into_iter().nth(self.below(cells.len().max(1)))
    }
}

/// The ruler sequence 1, 2, 1, 4, 1, 2, 1, 8, … from round 1. Restarts after so many units of time
/// spend the same on each length, when nobody knows which is the right one.
pub fn ruler(round: usize) -> u64 {
    1 << round.trailing_zeros()
}
