//! What the design aids hand back.

use super::{Difficulty, Proposal};
use crate::board::{Board, Square, Tile};
use crate::solver::Verdict;

/// The best that trials, or an estimate, have found so far.
#[derive(Clone, Default)]
pub struct Findings {
    /// The changes to offer, the best first.
    pub proposals: Vec<Proposal>,
    /// The board that trimming has left.
    pub trimmed: Option<Board>,
    pub walls: Vec<WallEffect>,
    pub difficulty: Option<Difficulty>,
    /// How many changes that still matter are undecided.
    pub undecided: usize,
}

/// What a wall on a square would do.
#[derive(Clone)]
pub struct WallEffect {
    pub square: Square,
    /// The words of the verdict so far, once the square has been tried.
    pub label: Option<String>,
    pub is_decided: bool,
    /// The push count, if that is proved.
    pub pushes: Option<usize>,
}

impl WallEffect {
    /// An effect for each free floor square within the level, in reading order, of which nothing is known.
    pub fn untried(board: &Board) -> Vec<Self> {
        let outside = board.outside();
        let is_free = |&at: &Square| board.tile(at) == Tile::Floor && !outside.contains(at);
        let untried = |square| Self { square, label: None, is_decided: false, pushes: None };
        board.floor().iter().filter(is_free).map(untried).collect()
    }

    pub(super) fn take(&mut self, verdict: &Verdict) {
        self.label = Some(verdict.to_string());
        self.is_decided = verdict.is_final();
        self.pushes = verdict.push_count();
    }
}
