//! Small changes that make an unsolvable level solvable.

use std::mem::discriminant;

use super::trials::Experiment;
use super::{Change, Proposal, Trials, Variation};
use crate::board::{Board, Square};
use crate::solver::{BoardFacts, Known};

const MOST_WALLS: usize = 3;
/// How many of the nearest squares are tried for a box or a target.
const MOST_SQUARES_TRIED: usize = 24;
const MOST_BOXES_TRIED: usize = 6;

/// Trials that find the best few walls to remove, then the nearest square for a target, a box and the player.
///
/// `at_fault` has the squares that the verdict blames.
pub fn repairs(facts: &BoardFacts, at_fault: &[Square]) -> Trials {
    let board = facts.board();
    let boxes = at_fault.iter().filter(|&&square| board.has_box(square)).take(MOST_BOXES_TRIED);
    let mut box_moves: Vec<Change> =
        boxes.flat_map(|&from| nearest(Change::box_moves(facts, from))).collect();
    box_moves.sort_by_key(|change| change.distance());
    let mut player_moves = Change::player_moves(board);
    player_moves.truncate(MOST_SQUARES_TRIED);
    // The kinds take turns, so that none of them uses up the budget.
    let kinds =
        [wall_removals(board, at_fault), target_moves(facts, at_fault), box_moves, player_moves];
    let mut changes: Vec<_> =
        kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate()).collect();
    changes.sort_by_key(|&(rank, _)| rank);
    let repairing = Repairing {
        board: board.clone(),
        is_closed: !is_open(board),
        walls: Vec::new(),
        moves: Vec::new(),
    };
    Trials::new(repairing, changes.into_iter().map(|(_, change)| change.into()).collect())
}

struct Repairing {
    board: Board,
    is_closed: bool,
    /// The best first, each with whether it makes a hole in the outer wall, which is a last resort.
    walls: Vec<(bool, Proposal)>,
    /// The first that was proved for each kind of piece.
    moves: Vec<Proposal>,
}

impl Experiment for Repairing {
    fn board_after(
        &self,
        Variation { change, .. }: Variation,
        is_first_look: bool,
    ) -> Option<Board> {
        let is_alike =
            |proved: &Proposal| discriminant(&proved.variation.change) == discriminant(&change);
        let is_wanted = match change {
            Change::RemoveWall(_) => is_first_look || self.walls.len() < MOST_WALLS,
            _ => !self.moves.iter().any(is_alike),
        };
        is_wanted.then(|| change.applied_to(&self.board))
    }

    fn learn(&mut self, repair: Variation, changed: &Board, known: &Known) -> bool {
        match (repair.change, repair.proved_by(known)) {
            (_, None) => {}
            (Change::RemoveWall(_), Some(repair)) => {
                self.walls.push((self.is_closed && is_open(changed), repair));
                self.walls.sort_by_key(|(makes_hole, repair)| (*makes_hole, repair.solution.len()));
                self.walls.truncate(MOST_WALLS);
            }
            (_, Some(repair)) => self.moves.push(repair),
        }
        known.verdict.is_final()
    }

    fn proposals(&self) -> Vec<Proposal> {
        let walls = self.walls.iter().map(|(_, repair)| repair);
        let mut proposals: Vec<Proposal> = walls.chain(&self.moves).cloned().collect();
        proposals.sort_by_key(|repair| match repair.variation.change {
            Change::MoveTarget { .. } => 1,
            Change::MoveBox { .. } => 2,
            Change::MovePlayer(_) => 3,
            _ => 0,
        });
        proposals
    }
}

fn is_open(board: &Board) -> bool {
    board.playable_area().touches_edge()
}

/// The walls round the player's room, nearest to a square at fault or an empty target first.
fn wall_removals(board: &Board, at_fault: &[Square]) -> Vec<Change> {
    let room = board.room();
    let mut walls: Vec<Square> = Square::grid(board.width(), board.height())
        .filter(|&square| !board.floor().contains(square))
        .filter(|square| square.neighbours().into_iter().any(|next| room.contains(next)))
        .collect();
    let suspects: Vec<Square> = at_fault
        .iter()
        .copied()
        .take(MOST_BOXES_TRIED)
        .chain(board.empty_targets().next())
        .collect();
    walls.sort_by_key(|&wall| suspects.iter().map(|suspect| suspect.distance(wall)).min());
    walls.into_iter().map(Change::RemoveWall).collect()
}

/// The ways to move the target at fault. A lone one always is, and its push map knows the squares that work.
fn target_moves(facts: &BoardFacts, at_fault: &[Square]) -> Vec<Change> {
    let board = facts.board();
    let push_map = facts.push_map();
    let is_at_fault = |target: &Square| push_map.is_some() || at_fault.contains(target);
    let Some(from) = board.empty_targets().find(is_at_fault) else { return Vec::new() };
    nearest(Change::target_moves(board, from).filter(|change| match (push_map, *change) {
        (Some(map), Change::MoveTarget { to, .. }) => map.pushes_to(to).is_some(),
        _ => true,
    }))
}

fn nearest(changes: impl Iterator<Item = Change>) -> Vec<Change> {
    let mut changes: Vec<Change> = changes.collect();
    changes.sort_by_key(|change| change.distance());
    changes.truncate(MOST_SQUARES_TRIED);
    changes
}
