//! What the engines have proved between them.

use std::sync::Arc;

use crate::board::Push;
use crate::solver::Verdict;

/// The length of a solution that does not exist.
pub const ENDLESS: usize = usize::MAX;

/// The best solution known, and a number of pushes that no solution goes below.
#[derive(Clone, Default)]
pub struct Bounds {
    lower: usize,
    solution: Option<Arc<[Push]>>,
}

impl Bounds {
    pub fn lower(&self) -> usize {
        self.lower
    }

    pub fn upper(&self) -> usize {
        self.solution.as_ref().map_or(ENDLESS, |solution| solution.len())
    }

    pub fn solution(&self) -> Option<&[Push]> {
        self.solution.as_deref()
    }

    pub fn have_met(&self) -> bool {
        self.lower >= self.upper()
    }

    /// Records that no solution that beats the best known has fewer pushes than this.
    pub fn raise(&mut self, lower: usize) {
        self.lower = self.lower.max(lower.min(self.upper()));
    }

    pub fn offer(&mut self, solution: impl Into<Arc<[Push]>>) {
        let solution = solution.into();
        debug_assert!(solution.len() >= self.lower, "a solution refutes the lower bound");
        if solution.len() < self.upper() {
            self.solution = Some(solution);
        }
    }

    pub fn merge(&mut self, other: Self) {
        if let Some(solution) = other.solution {
            self.offer(solution);
        }
        self.raise(other.lower);
    }

    pub fn verdict(&self) -> Verdict {
        match (self.solution(), self.have_met()) {
            (Some(solution), true) => Verdict::Optimal(solution.to_vec()),
            (Some(solution), false) => {
                Verdict::Solvable { solution: solution.to_vec(), lower_bound: self.lower }
            }
            (None, true) => Verdict::Unsolvable,
            (None, false) => Verdict::Undecided { lower_bound: self.lower },
        }
    }
}
