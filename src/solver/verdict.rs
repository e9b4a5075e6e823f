//! What is proved about a board.

use std::fmt;

use super::Deadlock;
use crate::board::{Push, Square};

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
    Unsolvable(Reason),
}

/// The proof that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The board starts in this deadlock.
    Deadlock(Deadlock),
    /// These boxes cannot all be brought to targets, even with the others gone.
    StuckBoxes(Vec<Square>),
    /// A search tried every position that a solution could pass through.
    Exhausted,
}

impl Verdict {
    /// What follows from a solution, if one is known, and a proved lower bound.
    ///
    /// A bound that the solution refutes is a fault of ours. It is logged, and proves nothing.
    pub fn bounded(solution: Option<Vec<Push>>, lower_bound: usize) -> Self {
        match solution {
            Some(solution) if solution.len() < lower_bound => {
                let pushes = solution.len();
                tracing::error!(lower_bound, pushes, "a solution refutes a lower bound");
                Self::bounded(Some(solution), 0)
            }
            Some(solution) if solution.len() == lower_bound => Self::Optimal(solution),
            Some(solution) => Self::Solvable { solution, lower_bound },
            None => Self::Undecided { lower_bound },
        }
    }

    /// A proof with no solution, from a [`Self::lower_bound`]. `None` means unsolvable.
    pub fn of_lower_bound(lower_bound: Option<usize>) -> Self {
        match lower_bound {
            Some(lower_bound) => Self::Undecided { lower_bound },
            None => Self::Unsolvable(Reason::Exhausted),
        }
    }

    /// The best of two proofs about one board.
    pub fn tightened(&self, other: &Self) -> Self {
        let shortest = self.solution().into_iter().chain(other.solution()).min_by_key(|s| s.len());
        let bound = |proof: &Self| proof.lower_bound().unwrap_or(usize::MAX);
        match [self, other].into_iter().find(|proof| proof.is_unsolvable()) {
            Some(unsolvable) if shortest.is_none() => unsolvable.clone(),
            _ => Self::bounded(shortest.map(<[Push]>::to_vec), bound(self).max(bound(other))),
        }
    }

    /// Whether one's solution is shorter than the other allows, so that one of them is wrong.
    pub fn contradicts(&self, other: &Self) -> bool {
        let refutes = |one: &Self, other: &Self| {
            let allows = |pushes| other.lower_bound().is_some_and(|bound| bound <= pushes);
            one.solution().is_some_and(|solution| !allows(solution.len()))
        };
        refutes(self, other) || refutes(other, self)
    }

    /// The best solution known.
    pub fn solution(&self) -> Option<&[Push]> {
        match self {
            Self::Optimal(solution) | Self::Solvable { solution, .. } => Some(solution),
            Self::Undecided { .. } | Self::Unsolvable(_) => None,
        }
    }

    /// The fewest pushes, if they are proved.
    pub fn push_count(&self) -> Option<usize> {
        if let Self::Optimal(solution) = self { Some(solution.len()) } else { None }
    }

    /// The fewest pushes that a solution could have, unless there is none.
    pub fn lower_bound(&self) -> Option<usize> {
        match self {
            Self::Optimal(solution) => Some(solution.len()),
            Self::Solvable { lower_bound, .. } | Self::Undecided { lower_bound } => {
                Some(*lower_bound)
            }
            Self::Unsolvable(_) => None,
        }
    }

    /// Whether more search could not change it.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Optimal(_) | Self::Unsolvable(_))
    }

    pub fn is_unsolvable(&self) -> bool {
        matches!(self, Self::Unsolvable(_))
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
            Self::Unsolvable(_) => f.write_str("unsolvable"),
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
    use crate::board::Direction;

    const EXHAUSTED: Verdict = Verdict::Unsolvable(Reason::Exhausted);

    fn proof(pushes: Option<usize>, lower_bound: usize) -> Verdict {
        let push = Push { from: Square::new(0, 0), direction: Direction::Right };
        Verdict::bounded(pushes.map(|count| vec![push; count]), lower_bound)
    }

    fn words(one: Verdict, other: Verdict) -> String {
        one.tightened(&other).to_string()
    }

    #[test]
    fn proofs_tighten_each_other() {
        assert_eq!(words(proof(None, 1), proof(None, 0)), "≥ 1 push");
        assert_eq!(words(proof(Some(9), 5), proof(Some(7), 3)), "5–7 pushes");
        assert_eq!(words(proof(None, 7), proof(Some(7), 3)), "7 pushes");
        assert_eq!(words(proof(None, 7), EXHAUSTED), "unsolvable");
    }

    #[test]
    fn a_refuted_bound_proves_nothing() {
        assert_eq!(proof(Some(7), 9).to_string(), "0–7 pushes");
        assert_eq!(words(proof(Some(9), 9), proof(Some(7), 3)), "0–7 pushes");
        assert_eq!(words(EXHAUSTED, proof(Some(7), 3)), "0–7 pushes");
    }

    #[test]
    fn a_solution_contradicts_any_bound_above_it() {
        let solved = proof(Some(7), 3);
        let others = [proof(None, 7), proof(None, 8), EXHAUSTED, proof(Some(2), 2)];
        assert_eq!(others.map(|other| solved.contradicts(&other)), [false, true, true, true]);
    }
}
