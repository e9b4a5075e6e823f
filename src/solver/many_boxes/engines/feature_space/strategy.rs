//! How the three feature-space searches differ.

use crate::solver::many_boxes::state_space::SearchDirection;

/// What a search looks for. Each gets through levels that stop the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Any solution, from the start.
    Forward,
    /// Any solution, by pulls from the targets. That is easier where they are crowded.
    Backward,
    /// Short solutions. It asks the conflict prover about each position.
    FewestPushes,
}

impl Strategy {
    #[cfg(test)]
    pub const ALL: [Self; 3] = [Self::Forward, Self::Backward, Self::FewestPushes];

    /// Whether it breaks ties by the pushes to come, and packs by the most direct ways. One search
    /// does without, and so fails on other levels than the rest.
    pub(super) fn is_direct(self) -> bool {
        self != Self::Forward
    }

    pub(super) fn search_direction(self) -> SearchDirection {
        if self == Self::Backward { SearchDirection::Backward } else { SearchDirection::Forward }
    }
}
