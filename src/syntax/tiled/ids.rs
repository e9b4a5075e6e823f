//! The ids of tiles, whose highest bits flip their pictures.

use crate::syntax::legend::Legend;

/// The bits of an id from this one up say how its picture is flipped.
const FIRST_FLIP_BIT: u32 = 28;

pub fn without_flips(written: &str) -> Option<u32> {
    written.parse::<u32>().ok().map(|id| id % (1 << FIRST_FLIP_BIT))
}

/// Each flip of an id is a spelling of its own, so that a square that moves keeps its flips.
pub fn with_flips(declared: Legend) -> Legend {
    declared.with_variants(|tile| {
        let flips =
            |id: u32| (0..16).map(move |flips: u32| (flips << FIRST_FLIP_BIT | id).to_string());
        without_flips(tile).into_iter().flat_map(flips).collect()
    })
}
