//! Tells positions that break new ground from those that shuffle boxes over old ground.

use std::collections::BTreeMap;

use crate::solver::many_boxes::puzzle::Bits;

/// For each class of positions, the cells that any of them has covered.
pub struct Footprints<const N: usize, C>(BTreeMap<C, Bits<N>>);

impl<const N: usize, C: Ord> Footprints<N, C> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn bytes(&self) -> usize {
        // The nodes of a B-tree are at least about half full.
        self.0.len() * 3 * size_of::<(C, Bits<N>)>()
    }

    /// Notes the cells, and tells whether any is new to the class.
    pub fn cover(&mut self, class: C, cells: Bits<N>) -> bool {
        let covered = self.0.entry(class).or_insert(Bits::EMPTY);
        let is_new = !cells.is_within(*covered);
        *covered |= cells;
        is_new
    }
}
