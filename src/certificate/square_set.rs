//! A set of squares, with one bit for each.

use super::Square;

pub struct SquareSet(Vec<u8>);

impl SquareSet {
    pub fn new(area: usize) -> Self {
        Self(vec![0; area.div_ceil(8)])
    }

    /// A number beyond the board is in no set.
    pub fn contains(&self, square: Square) -> bool {
        self.0.get(square / 8).is_some_and(|byte| byte & 1 << (square % 8) != 0)
    }

    /// Adds a square of the board, and tells whether it is new.
    pub fn insert(&mut self, square: Square) -> bool {
        let is_new = !self.contains(square);
        self.0[square / 8] |= 1 << (square % 8);
        is_new
    }
}
