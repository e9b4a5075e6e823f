//! The small changes that raise a level's push count most.

use std::cmp::Reverse;

use super::trials::Experiment;
use super::{Change, Findings, Proposal, Trials};
use crate::board::{Board, Push, Tile};
use crate::solver::{BoardFacts, Known};

const MOST_OFFERS: usize = 3;
/// Moves of boxes and targets past this many, the longest, could not be tried in any budget.
const MOST_MOVES: usize = 100_000;

/// Trials that find the highest counts, no two of them for one piece. `solution` has the fewest pushes.
pub fn harder(facts: &BoardFacts, solution: &[Push]) -> Trials {
    let hardening =
        Hardening { board: facts.board().clone(), pushes: solution.len(), best: Vec::new() };
    Trials::new(hardening, candidates(facts, solution))
}

struct Hardening {
    board: Board,
    pushes: usize,
    /// The highest count comes first.
    best: Vec<Proposal>,
}

impl Experiment for Hardening {
    fn board_after(&self, change: Change, _: bool) -> Option<Board> {
        Some(change.applied_to(&self.board))
    }

    fn learn(&mut self, change: Change, _: &Board, known: &Known) -> bool {
        let same_idea = self.best.iter().find(|other| are_one_idea(other.change, change));
        let rival = same_idea.or(self.best.get(MOST_OFFERS - 1));
        let to_beat = rival.map_or(self.pushes, |rival| rival.solution.len());
        if known.verdict.solution().is_some_and(|found| found.len() <= to_beat) {
            return true;
        }
        if let Some(proposal) = change.proved_by(known) {
            self.best.retain(|other| !are_one_idea(other.change, change));
            self.best.push(proposal);
            self.best.sort_by_key(|proposal| Reverse(proposal.solution.len()));
            self.best.truncate(MOST_OFFERS);
        }
        known.verdict.is_final()
    }

    fn findings(&self, undecided: &[Change]) -> Findings {
        Findings { proposals: self.best.clone(), trimmed: None, undecided: undecided.len() }
    }
}

/// The least change first. A wall matters only where the solution goes, and taking one away never
/// raises the count, unless it is put down again.
fn candidates(facts: &BoardFacts, solution: &[Push]) -> Vec<Change> {
    let board = facts.board();
    let trodden = board.trodden_in(solution);
    let inner_walls = board.inner_walls();
    let on_the_way = || trodden.iter().filter(|&square| board.tile(square) == Tile::Floor);
    let wall_moves = on_the_way().flat_map(|to| {
        let walls = to.neighbours().into_iter().filter(|&next| inner_walls.contains(next));
        walls.map(move |from| Change::MoveWall { from, to })
    });
    let in_play = |square: &&_| facts.playable_area().contains(**square);
    let boxes = board.boxes().iter().filter(in_play).flat_map(|&at| Change::box_moves(facts, at));
    let targets =
        board.targets().iter().filter(in_play).flat_map(|&at| Change::target_moves(board, at));
    // About 2 r² squares lie within r steps, of each box and each target.
    let radius = (MOST_MOVES / (4 * board.boxes().len())).isqrt();
    let mut changes: Vec<Change> = (on_the_way().map(Change::AddWall))
        .chain(Change::player_moves(board))
        .chain(wall_moves)
        .chain(boxes.chain(targets).filter(|change| change.distance() <= radius))
        .collect();
    changes.sort_by_key(|change| change.distance());
    changes
}

/// Three places for one box would be one idea three times. All ways to wall one square are one too.
fn are_one_idea(one: Change, other: Change) -> bool {
    use Change::{AddWall, MoveBox, MovePlayer, MoveTarget, MoveWall};
    match (one, other) {
        (MoveBox { from: one, .. }, MoveBox { from: other, .. })
        | (MoveTarget { from: one, .. }, MoveTarget { from: other, .. })
        | (AddWall(one) | MoveWall { to: one, .. }, AddWall(other) | MoveWall { to: other, .. }) => {
            one == other
        }
        _ => matches!((one, other), (MovePlayer(_), MovePlayer(_))),
    }
}
