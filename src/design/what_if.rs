//! What a wall on each free square would do to a level's push count.

use super::trials::Experiment;
use super::{Change, Findings, Trials, Variation, WallEffect};
use crate::board::Board;
use crate::solver::{Known, Verdict};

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
