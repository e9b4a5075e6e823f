//! All that is known of one board. A search starts from it, and adds to it.

use std::fmt;
use std::sync::Arc;

use super::{BoardFacts, MoveBounds, Objective, Ranking, Verdict};
use crate::board::{Board, Push, Score};

/// The squares that may be looked at to replay one solution: a few tens of milliseconds.
pub const WALK_EFFORT: usize = 8_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Known {
    pub verdict: Verdict,
    /// For each ranking, once the moves of some solution have been counted.
    moves: [Option<MoveBounds>; 2],
    /// Pushes that solved a board much like this one. They prove nothing, but may be mended.
    pub near_miss: Option<Arc<[Push]>>,
    /// Why the last search, or one of its engines, ended before its time was up, with no answer.
    pub gave_up: Option<GaveUp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    OutOfMemory,
    /// No limit would help.
    TooLarge,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfMemory => "the memory limit was reached",
            Self::TooLarge => {
                "the level has too many boxes, or they range over too much floor, for an exact search"
            }
        })
    }
}

/// By default nothing is known.
impl Default for Known {
    fn default() -> Self {
        Verdict::Undecided { lower_bound: 0 }.into()
    }
}

impl From<Verdict> for Known {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, moves: [None, None], near_miss: None, gave_up: None }
    }
}

impl Known {
    /// What these pushes prove, if they solve the board.
    pub fn by_replay(board: &Board, pushes: &[Push]) -> Option<Self> {
        Some(Self::by_solution(pushes, board.score_of_solution(pushes, WALK_EFFORT)?))
    }

    /// What a solution with this score proves.
    pub fn by_solution(pushes: &[Push], score: Score) -> Self {
        let solution: Arc<[Push]> = pushes.into();
        let bounds = |ranking| Some(MoveBounds::new(ranking, Arc::clone(&solution), score));
        let verdict = Verdict::bounded(Some(pushes.to_vec()), 0);
        Self { moves: Ranking::BOTH.map(bounds), ..verdict.into() }
    }

    pub fn moves(&self, ranking: Ranking) -> Option<&MoveBounds> {
        self.moves[ranking as usize].as_ref()
    }

    pub fn meets(&self, objective: Objective) -> bool {
        match (objective, self.verdict.solution()) {
            (Objective::AnySolution, Some(_)) => true,
            (Objective::BestScore(ranking), Some([_, ..])) => {
                self.moves(ranking).is_some_and(MoveBounds::have_met)
            }
            _ => self.verdict.is_final(),
        }
    }

    /// The best solution known under an objective.
    pub fn solution(&self, objective: Objective) -> Option<&[Push]> {
        let shortest = self.verdict.solution()?;
        let counted = objective.ranking().and_then(|ranking| self.moves(ranking));
        // The shortest may be newer than any whose moves were counted.
        let is_best = |counted: &&MoveBounds| {
            counted.ranking == Ranking::MovesFirst || counted.score.pushes <= shortest.len()
        };
        Some(counted.filter(is_best).map_or(shortest, |counted| &counted.solution))
    }

    /// The best solution under a ranking has at least so many moves, if there is one.
    pub fn least_moves(&self, ranking: Ranking) -> Option<usize> {
        let least_pushes = self.verdict.lower_bound()?;
        let binds = |bounds: &&MoveBounds| {
            ranking == Ranking::MovesFirst || bounds.least.pushes == bounds.score.pushes
        };
        Some(
            self.moves(ranking)
                .filter(binds)
                .map_or(0, |bounds| bounds.least.moves)
                .max(least_pushes),
        )
    }

    pub fn has_shorter_solution_than(&self, other: &Self) -> bool {
        let pushes = |known: &Self| known.verdict.solution().map_or(usize::MAX, <[_]>::len);
        pushes(self) < pushes(other)
    }

    /// The first look finds a lone box's pushes again at once, so only its moves are worth keeping.
    pub fn is_worth_keeping(&self, facts: &BoardFacts) -> bool {
        self.moves.iter().any(Option::is_some) || facts.has_several_boxes()
    }

    /// Whether some solution is better than some bound allows, so that one of the two is wrong.
    pub fn contradicts(&self, other: &Self) -> bool {
        let refutes =
            |one: &MoveBounds, other: &MoveBounds| one.ranking.prefers(one.score, other.least);
        let mut pairs =
            self.moves.iter().zip(&other.moves).filter_map(|(a, b)| a.as_ref().zip(b.as_ref()));
        self.verdict.contradicts(&other.verdict)
            || pairs.any(|(one, other)| refutes(one, other) || refutes(other, one))
    }

    /// Takes the best of both. Bounds that a solution refutes are dropped.
    pub fn add(&mut self, other: &Self) {
        self.verdict = self.verdict.tightened(&other.verdict);
        other.moves.iter().flatten().for_each(|bounds| self.add_moves(bounds.clone()));
        self.gave_up = other.gave_up;
        let near_miss = self.near_miss.take().or_else(|| other.near_miss.clone());
        self.near_miss = near_miss.filter(|_| !self.meets(Objective::AnySolution));
    }

    /// Adds bounds on the moves, and their solution under every objective.
    pub fn add_moves(&mut self, bounds: MoveBounds) {
        if self.verdict.solution().is_none_or(|shortest| bounds.score.pushes < shortest.len()) {
            let solved = Verdict::bounded(Some(bounds.solution.to_vec()), 0);
            self.verdict = self.verdict.tightened(&solved);
        }
        for (ranking, known) in Ranking::BOTH.into_iter().zip(&mut self.moves) {
            let least = if ranking == bounds.ranking { bounds.least } else { Score::default() };
            MoveBounds { ranking, least, ..bounds.clone() }.merge_into(known);
            if let Some(crossed) = known.as_mut().filter(|known| known.have_crossed()) {
                tracing::error!(?crossed.score, ?crossed.least, "a solution refutes a bound on moves");
                crossed.least = Score::default();
            }
        }
    }

    /// Records that no solution ranks ahead of this score. It is kept only beside a solution.
    pub fn raise_moves(&mut self, ranking: Ranking, least: Score) {
        if let Some(bounds) = self.moves(ranking) {
            self.add_moves(MoveBounds { least, ..bounds.clone() });
        }
    }

    /// Counts the moves of the shortest solution. No solution has fewer moves than pushes.
    pub(super) fn count_moves(&mut self, board: &Board, ranking: Ranking) {
        let Some((pushes, least)) = self.verdict.solution().zip(self.verdict.lower_bound()) else {
            return;
        };
        if let Some(score) = board.score_of_solution(pushes, WALK_EFFORT) {
            let least = Score::of_pushes(least);
            self.add_moves(MoveBounds { ranking, solution: pushes.into(), score, least });
        }
    }
}
