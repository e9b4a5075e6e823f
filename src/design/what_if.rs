//! What a wall on each free square would do to a level's push count.

use super::trials::Experiment;
use super::{Change, Findings, Trials, Variation};
use crate::board::{Board, Square, Tile};
use crate::solver::{Known, Verdict};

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
        let outside = board.floor().outside([board.player()]);
        let is_free = |&at: &Square| board.tile(at) == Tile::Floor && !outside.contains(at);
        let untried = |square| Self { square, label: None, is_decided: false, pushes: None };
        board.floor().iter().filter(is_free).map(untried).collect()
    }

    fn take(&mut self, verdict: &Verdict) {
        self.label = Some(verdict.to_string());
        self.is_decided = verdict.is_final();
        self.pushes = verdict.push_count();
    }
}

/// A wall never shortens a solution. So it changes no proved verdict unless the solution passes there.
pub fn what_if(board: &Board, verdict: &Verdict) -> Trials {
    let trodden = board.trodden_in(verdict.solution().unwrap_or_default());
    let mut effects = WallEffect::untried(board);
    for effect in &mut effects {
        if verdict.is_final() && !trodden.contains(effect.square) {
            effect.take(verdict);
        }
    }
    let open = effects.iter().filter(|effect| !effect.is_decided);
    let walls = open.map(|effect| Change::AddWall(effect.square).into()).collect();
    Trials::new(Mapping { board: board.clone(), effects }, walls)
}

struct Mapping {
    board: Board,
    effects: Vec<WallEffect>,
}

impl Experiment for Mapping {
    fn board_after(&self, wall: Variation, _: bool) -> Option<Board> {
        Some(wall.applied_to(&self.board))
    }

    fn learn(&mut self, wall: Variation, _: &Board, known: &Known) -> bool {
        if let Change::AddWall(square) = wall.change
            && let Ok(index) = self.effects.binary_search_by_key(&square, |effect| effect.square)
        {
            self.effects[index].take(&known.verdict);
        }
        known.verdict.is_final()
    }

    fn findings(&self, undecided: &[Variation]) -> Findings {
        Findings { walls: self.effects.clone(), undecided: undecided.len(), ..Findings::default() }
    }
}
