//! What the engines have proved between them.

use std::sync::Arc;

use crate::board::{Board, Push, Square};
use crate::solver::Verdict;

/// The length of a solution that does not exist.
pub const INFINITE: usize = usize::MAX;

/// The best solution known, and a number of pushes that no solution goes below.
#[derive(Clone)]
pub struct Bounds {
    /// Has the parity of every solution, unless it is [`INFINITE`].
    lower: usize,
    solution: Option<Arc<[Push]>>,
}

impl Bounds {
    /// What one look at the boxes and targets shows.
    pub fn at_a_glance(board: &Board) -> Self {
        // On a chessboard each push changes the colour under one box.
        let colour = |square: &Square| usize::from(square.row ^ square.column) % 2;
        let parity = board.boxes().iter().chain(board.targets()).map(colour).sum::<usize>() % 2;
        let mut bounds = Self { lower: parity, solution: board.is_solved().then(Arc::default) };
        bounds.raise(board.loose_boxes().count());
        bounds
    }

    /// For a search that is to beat these pushes.
    pub fn to_beat(solution: &[Push]) -> Self {
        Self { lower: solution.len() % 2, solution: Some(solution.into()) }
    }

    pub fn lower(&self) -> usize {
        self.lower
    }

    pub fn upper(&self) -> usize {
        self.solution.as_ref().map_or(INFINITE, |solution| solution.len())
    }

    pub fn solution(&self) -> Option<&Arc<[Push]>> {
        self.solution.as_ref()
    }

    pub fn have_met(&self) -> bool {
        self.lower >= self.upper()
    }

    /// Records that no solution that beats the best known has fewer pushes than this.
    pub fn raise(&mut self, lower: usize) {
        let with_parity = lower.saturating_add((lower ^ self.lower) % 2);
        self.lower = self.lower.max(with_parity.min(self.upper()));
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
