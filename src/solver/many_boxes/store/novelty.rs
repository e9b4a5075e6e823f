//! Novelty: whether a position covers a cell that no earlier position of its class has.
//!
//! Those that do not only shuffle boxes about, so the greedy searches put them last.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::solver::many_boxes::state_space::Bitboard;

/// For each class of positions, the cells that any of them has covered.
pub struct Novelty<const N: usize, C>(FxHashMap<C, Bitboard<N>>);

impl<const N: usize, C: Hash + Eq> Novelty<N, C> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub fn bytes(&self) -> usize {
        // A table that doubles holds three times its size for a moment.
        3 * self.0.capacity() * size_of::<(C, Bitboard<N>)>()
    }

    /// Notes the cells, and tells whether any is new to the class.
    pub fn record(&mut self, class: C, cells: Bitboard<N>) -> bool {
        let covered = self.0.entry(class).or_insert(Bitboard::EMPTY);
        let is_new = !cells.is_within(*covered);
        *covered |= cells;
        is_new
    }
}
