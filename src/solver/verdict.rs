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
    /// What follows from a solution, if one is known, and a proved lower bound.
    pub fn bounded(solution: Option<Vec<Push>>, lower_bound: usize) -> Self {
        match solution {
            Some(solution) if solution.len() <= lower_bound => Self::Optimal(solution),
            Some(solution) => Self::Solvable { solution, lower_bound },
            None => Self::Undecided { lower_bound },
        }
    }

    /// The best of two proofs about one board.
    pub fn tightened(&self, other: &Self) -> Self {
        let Some((one, another)) = self.lower_bound().zip(other.lower_bound()) else {
            return Self::Unsolvable;
        };
        let shortest = self.solution().into_iter().chain(other.solution()).min_by_key(|s| s.len());
        Self::bounded(shortest.map(<[Push]>::to_vec), one.max(another))
    }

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Direction, Square};

    #[test]
    fn proofs_tighten_each_other() {
        let push = Push { from: Square::new(0, 0), direction: Direction::Right };
        let proof =
            |pushes: Option<usize>, least| Verdict::bounded(pushes.map(|n| vec![push; n]), least);
        let words = |one: Verdict, other| one.tightened(&other).to_string();
        assert_eq!(words(proof(None, 1), proof(None, 0)), "≥ 1 push");
        assert_eq!(words(proof(Some(9), 5), proof(Some(7), 3)), "5–7 pushes");
        assert_eq!(words(proof(None, 7), proof(Some(7), 3)), "7 pushes");
        assert_eq!(words(proof(None, 7), Verdict::Unsolvable), "unsolvable");
    }
}
