//! What solving a level gives.

use std::fmt;

use crate::board::Board;
use crate::solver::{Effort, Known, Objective, Verdict};

/// How far a level was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A solution was found, and none is better under the objective.
    Optimal,
    /// A solution was found, but the search ended before it was proved best.
    Solvable,
    /// There is no solution.
    Unsolvable,
    /// The search ended before any solution was found.
    Undecided,
}

impl Status {
    pub(crate) fn of(known: &Known, objective: Objective) -> Self {
        match known.verdict {
            Verdict::Unsolvable(_) => Self::Unsolvable,
            Verdict::Undecided { .. } => Self::Undecided,
            _ if known.meets(objective) => Self::Optimal,
            _ => Self::Solvable,
        }
    }

    /// The word for this status in the JSON of `soko solve`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::Undecided => "undecided",
        }
    }
}

/// What was proved about a level. Whatever the objective, it displays as the level's push count:
/// `3 pushes`, `97–103 pushes`, `≥ 97 pushes` or `unsolvable`.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    pub(super) board: &'a Board,
    pub(super) known: Known,
    pub(super) objective: Objective,
    pub(super) effort: Effort,
}

impl Outcome<'_> {
    /// How far the level was decided.
    pub fn status(&self) -> Status {
        Status::of(&self.known, self.objective)
    }

    /// The pushes in the best solution found.
    pub fn pushes(&self) -> Option<usize> {
        self.known.solution(self.objective).map(<[_]>::len)
    }

    /// No solution has fewer pushes. `None` if there is no solution.
    pub fn lower_bound(&self) -> Option<usize> {
        self.known.verdict.lower_bound()
    }

    /// The best solution under the objective has at least so many moves. `None` if there is no
    /// solution, or if the objective counts only pushes.
    pub fn moves_lower_bound(&self) -> Option<usize> {
        self.known.least_moves(self.objective.ranking()?)
    }

    /// The best solution found, in LURD: lower case walks and upper case pushes.
    ///
    /// Each call works out the walks between the pushes.
    pub fn solution(&self) -> Option<String> {
        self.known.solution(self.objective).map(|pushes| self.board.moves(pushes))
    }

    /// The positions that the search for several boxes expanded.
    pub fn nodes(&self) -> u64 {
        self.effort.nodes
    }

    /// The positions that the search for several boxes held when it was largest.
    pub fn positions(&self) -> usize {
        self.effort.positions
    }

    /// The bytes that the search for several boxes held when it was largest.
    pub fn bytes(&self) -> usize {
        self.effort.bytes
    }
}

impl fmt::Display for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.known.verdict.fmt(f)
    }
}
