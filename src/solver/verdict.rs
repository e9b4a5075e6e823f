//! What is proved about a board.

use std::fmt;

use crate::board::Push;

/// What a search has proved. A solution is held as its pushes; the walks are filled in later.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A solution, and none has fewer pushes.
    Optimal(Vec<Push>),
    /// A solution, and none has fewer pushes than `lower_bound`, which is less than its own.
    Solvable {
        solution: Vec<Push>,
        lower_bound: usize,
    },
    /// No solution is known, and none has fewer pushes than `lower_bound`.
    Undecided {
        lower_bound: usize,
    },
    Unsolvable,
}

impl Verdict {
    /// The best solution known.
    pub fn solution(&self) -> Option<&[Push]> {
        match self {
            Self::Optimal(solution) | Self::Solvable { solution, .. } => Some(solution),
            Self::Undecided { .. } | Self::Unsolvable => None,
        }
    }

    /// The fewest pushes that a solution could have, unless there is none.
    pub fn lower_bound(&self) -> Option<usize> {
        match self {
            Self::Optimal(solution) => Some(solution.len()),
            Self::Solvable { lower_bound, .. } | Self::Undecided { lower_bound } => {
                Some(*lower_bound)
            }
            Self::Unsolvable => None,
        }
    }

    /// Whether more search could not change it.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Optimal(_) | Self::Unsolvable)
    }
}

/// The words of the inlay hint.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal(solution) => PushCount(solution.len()).fmt(f),
            Self::Solvable { solution, lower_bound } => {
                write!(f, "{lower_bound}–{} pushes", solution.len())
            }
            Self::Undecided { lower_bound } => write!(f, "≥ {}", PushCount(*lower_bound)),
            Self::Unsolvable => f.write_str("unsolvable"),
        }
    }
}

/// Shows as `1 push` or `3 pushes`.
pub struct PushCount(pub usize);

impl fmt::Display for PushCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, if self.0 == 1 { "push" } else { "pushes" })
    }
}
