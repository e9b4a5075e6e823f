//! What is proved about a board when its moves count too.

use std::sync::Arc;

use super::Ranking;
use crate::board::{Push, Score};

/// The best solution known under a ranking, and a score that no solution ranks ahead of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveBounds {
    pub ranking: Ranking,
    pub solution: Arc<[Push]>,
    /// The solution's score, with a shortest walk before each push.
    pub score: Score,
    /// Its second count binds only the solutions that equal its first.
    pub least: Score,
}

impl MoveBounds {
    pub fn new(ranking: Ranking, solution: Arc<[Push]>, score: Score) -> Self {
        Self { ranking, solution, score, least: Score::default() }
    }

    pub fn is_beaten_by(&self, score: Score) -> bool {
        self.ranking.prefers(score, self.score)
    }

    pub fn have_met(&self) -> bool {
        !self.is_beaten_by(self.least)
    }

    /// Whether the solution refutes the lower bound, which only a fault of ours can cause.
    pub fn have_crossed(&self) -> bool {
        self.ranking.prefers(self.score, self.least)
    }

    pub fn offer(&mut self, solution: Arc<[Push]>, score: Score) {
        if self.is_beaten_by(score) {
            (self.solution, self.score) = (solution, score);
        }
    }

    pub fn raise(&mut self, least: Score) {
        if self.ranking.prefers(self.least, least) {
            self.least = least;
        }
    }

    /// [`Self::raise`], but no higher than the known solution. A search that drops whatever cannot
    /// beat that solution proves no more than this.
    pub fn raise_up_to_solution(&mut self, least: Score) {
        self.raise(if self.is_beaten_by(least) { least } else { self.score });
    }

    /// Adds these to what is known under the same ranking, if anything is.
    pub fn merge_into(self, known: &mut Option<Self>) {
        let Some(known) = known else { return *known = Some(self) };
        known.offer(self.solution, self.score);
        known.raise(self.least);
    }
}
