//! What the engines have proved between them.

use std::sync::Arc;

use crate::board::{Board, Push, Score, Square};
use crate::solver::{Known, MoveBounds, Objective, Ranking, Reason, Verdict, WALK_EFFORT};

/// The length of a solution that does not exist.
pub const INFINITE: usize = usize::MAX;

/// The best solution known, and a number of pushes that no solution goes below.
#[derive(Clone)]
pub struct Bounds {
    /// The lower bound has the parity of every solution, unless it is [`INFINITE`].
    lower: usize,
    solution: Option<Arc<[Push]>>,
    /// Whether that solution has been offered to `moves`.
    is_counted: bool,
    moves: Option<MoveBounds>,
}

impl Bounds {
    /// What counting the boxes shows, together with what is `known`.
    pub fn new(board: &Board, known: &Known, ranking: Ranking) -> Self {
        let moves = known.moves(ranking).cloned();
        let known = &known.verdict;
        // On a chessboard each push changes the colour under one box.
        let colour = |square: &Square| usize::from(square.row ^ square.column) % 2;
        let parity = board.boxes().iter().chain(board.targets()).map(colour).sum::<usize>() % 2;
        let mut bounds = Self {
            lower: parity,
            solution: known.solution().map(Arc::from),
            is_counted: false,
            moves,
        };
        bounds.raise(board.loose_boxes().count());
        bounds.raise(known.lower_bound().unwrap_or(INFINITE));
        bounds
    }

    /// The bounds of a search that is to beat these pushes.
    #[cfg(test)]
    pub fn to_beat(solution: &[Push]) -> Self {
        Self {
            lower: solution.len() % 2,
            solution: Some(solution.into()),
            is_counted: false,
            moves: None,
        }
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

    pub fn moves(&self) -> Option<&MoveBounds> {
        self.moves.as_ref()
    }

    /// [`Self::moves`], for an engine that starts only once there are any.
    ///
    /// # Panics
    /// If the moves of no solution have been counted.
    pub fn moves_mut(&mut self) -> &mut MoveBounds {
        self.moves.as_mut().expect("the moves of a solution have been counted")
    }

    pub fn have_met(&self) -> bool {
        self.lower >= self.upper()
    }

    pub fn meet(&self, objective: Objective) -> bool {
        match objective {
            Objective::AnySolution => self.solution.is_some() || self.have_met(),
            Objective::FewestPushes => self.have_met(),
            Objective::BestScore(_) => {
                self.lower == INFINITE || self.moves().is_some_and(MoveBounds::have_met)
            }
        }
    }

    /// Whether a solution refutes the lower bound, which only a fault in an engine can cause.
    pub fn have_crossed(&self) -> bool {
        self.lower > self.upper() || self.moves().is_some_and(MoveBounds::have_crossed)
    }

    /// Records that no solution has fewer pushes than this.
    pub fn raise(&mut self, lower: usize) {
        let with_parity = lower.saturating_add((lower ^ self.lower) % 2);
        self.lower = self.lower.max(with_parity);
    }

    pub fn offer(&mut self, solution: impl Into<Arc<[Push]>>) {
        let solution = solution.into();
        if solution.len() < self.upper() {
            (self.solution, self.is_counted) = (Some(solution), false);
        }
    }

    /// Offers a solution whose moves are known.
    pub fn offer_counted(&mut self, solution: Arc<[Push]>, score: Score) {
        self.offer(Arc::clone(&solution));
        self.moves_mut().offer(solution, score);
    }

    /// Brings the bounds on the moves up to date with those on the pushes.
    pub fn count_moves(&mut self, board: &Board, ranking: Ranking) {
        if let Some(solution) = self.solution.clone()
            && !std::mem::replace(&mut self.is_counted, true)
            && let Some(score) = board.score_of_solution(&solution, WALK_EFFORT)
        {
            MoveBounds::new(ranking, solution, score).merge_into(&mut self.moves);
        }
        if let Some(moves) = &mut self.moves {
            moves.raise(Score::of_pushes(self.lower));
        }
    }

    pub fn merge(&mut self, other: Self) {
        if let Some(solution) = other.solution {
            self.offer(solution);
        }
        self.raise(other.lower);
        if let Some(moves) = other.moves {
            moves.merge_into(&mut self.moves);
        }
    }

    /// Adds the bounds on the pushes and on the moves to what is known.
    pub fn add_to(&self, known: &mut Known) {
        known.add(&self.verdict().into());
        if let Some(moves) = &self.moves {
            known.add_moves(moves.clone());
        }
    }

    pub fn verdict(&self) -> Verdict {
        match (self.solution(), self.lower) {
            (None, INFINITE) => Verdict::Unsolvable(Reason::Exhausted),
            (solution, lower) => Verdict::bounded(solution.map(|pushes| pushes.to_vec()), lower),
        }
    }
}
