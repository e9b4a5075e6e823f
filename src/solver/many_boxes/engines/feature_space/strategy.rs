//! How the four feature-space searches differ.

use super::moves::Candidate;
use crate::solver::many_boxes::state_space::SearchDirection;

/// What a search prefers. Each gets through levels that stop the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Short moves.
    ShortMoves,
    /// Moves towards the targets.
    TowardsTargets,
    /// Pulls from the targets towards the start, which is easier where the targets are crowded.
    Backward,
    /// Short solutions. It alone prunes by the conflicts that are known.
    FewestPushes,
}

impl Strategy {
    #[cfg(test)]
    pub const ALL: [Self; 4] =
        [Self::ShortMoves, Self::TowardsTargets, Self::Backward, Self::FewestPushes];

    pub(super) fn search_direction(self) -> SearchDirection {
        if self == Self::Backward { SearchDirection::Backward } else { SearchDirection::Forward }
    }

    /// The order of moves that are otherwise equal.
    pub(super) fn rank(self, candidate: &Candidate) -> u32 {
        let Candidate { macro_move, features, remaining } = *candidate;
        let last = if self == Self::ShortMoves { macro_move.length.into() } else { remaining };
        u32::from(features.to_fill.min(255)) << 24
            | u32::from(features.regions.min(63)) << 18
            | last
    }
}
