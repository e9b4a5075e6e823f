//! What makes one solution better than another.

use crate::solver::{self, Ranking};

/// What [`Level::solve_for`](super::Level::solve_for) looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The fewest pushes.
    #[default]
    Pushes,
    /// The fewest pushes, then the fewest moves.
    PushesMoves,
    /// The fewest moves, then the fewest pushes.
    Moves,
}

impl Objective {
    pub(crate) fn for_solver(self) -> solver::Objective {
        match self {
            Self::Pushes => solver::Objective::FewestPushes,
            Self::PushesMoves => solver::Objective::BestScore(Ranking::PushesFirst),
            Self::Moves => solver::Objective::BestScore(Ranking::MovesFirst),
        }
    }
}
