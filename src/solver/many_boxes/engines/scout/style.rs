//! The scouts' differences.

use super::moves::Candidate;
use crate::solver::many_boxes::puzzle::Way;

/// What a scout prefers. Each gets through levels that stop the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Short moves.
    Gentle,
    /// Moves towards the targets.
    Eager,
    /// Pulls from the targets towards the start, which is easier where the targets are crowded.
    Contrary,
    /// Short solutions. It alone goes on once the bounds are close.
    Thrifty,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Gentle, Self::Eager, Self::Contrary, Self::Thrifty];

    pub(super) fn way(self) -> Way {
        if self == Self::Contrary { Way::Backward } else { Way::Forward }
    }

    /// The order of moves that are otherwise equal.
    pub(super) fn rank(self, candidate: &Candidate) -> u32 {
        let Candidate { journey, features, remaining } = *candidate;
        let last = if self == Self::Gentle { journey.length.into() } else { remaining };
        u32::from(features.to_fill.min(255)) << 24
            | u32::from(features.regions.min(63)) << 18
            | last
    }
}
