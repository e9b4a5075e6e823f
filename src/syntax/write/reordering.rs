//! Swaps two neighbouring levels, each with its notes.

use super::change::Change;
use super::error::WriteError;
use super::layout::Neighbours;
use super::read_back::{Extent, Written, checked_in_order};
use crate::syntax::pack::Pack;

/// Swaps the level that has this index with the next.
pub fn swap_with_next(pack: &Pack, upper: usize, extent: Extent) -> Written {
    let levels = Neighbours::levels(pack, upper).ok_or(WriteError::NoPlace)?;
    let former_index = |index: usize| match index.checked_sub(upper) {
        Some(0) => upper + 1,
        Some(1) => upper,
        _ => index,
    };
    Ok(checked_in_order(pack, extent, vec![Change::Swap(levels)], former_index)?)
}
