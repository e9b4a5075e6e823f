//! What the engines have proved between them.

use std::sync::Arc;

use crate::board::{Board, Push, Square};
use crate::solver::{Reason, Verdict};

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
    /// What counting the boxes shows, together with what is `known`.
    pub fn new(board: &Board, known: &Verdict) -> Self {
        // On a chessboard each push changes the colour under one box.
        let colour = |square: &Square| usize::from(square.row ^ square.column) % 2;
        let parity = board.boxes().iter().chain(board.targets()).map(colour).sum::<usize>() % 2;
        let mut bounds = Self { lower: parity, solution: known.solution().map(Arc::from) };
        bounds.raise(board.loose_boxes().count());
        bounds.raise(known.lower_bound().unwrap_or(INFINITE));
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

    /// Whether a solution refutes the lower bound, which only a fault in an engine can cause.
    pub fn have_crossed(&self) -> bool {
        self.lower > self.upper()
    }

    /// Records that no solution has fewer pushes than this.
    pub fn raise(&mut self, lower: usize) {
        let with_parity = lower.saturating_add((lower ^ self.lower) % 2);
        self.lower = self.lower.max(with_parity);
    }

    pub fn offer(&mut self, solution: impl Into<Arc<[Push]>>) {
        let solution = solution.into();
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
        match (self.solution(), self.lower) {
            (None, INFINITE) => Verdict::Unsolvable(Reason::Exhausted),
            (solution, lower) => Verdict::bounded(solution.map(|pushes| pushes.to_vec()), lower),
        }
    }
}
