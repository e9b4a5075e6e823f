//! Small changes that make an unsolvable level solvable.

use super::{Change, Proposal};
use crate::board::{Board, Square};
use crate::solver::{Allowance, BoardFacts};

const MOST_WALLS: usize = 3;
/// How many of the nearest squares are tried for a box or a target.
const MOST_SQUARES_TRIED: usize = 24;
const MOST_BOXES_TRIED: usize = 6;

/// The best few walls to remove, then the nearest square for a target, a box and the player.
///
/// `at_fault` has the squares that the verdict blames. Each of the four kinds gets the allowance's time.
pub fn repairs(facts: &BoardFacts, at_fault: &[Square], allowance: &Allowance) -> Vec<Proposal> {
    let board = facts.board();
    let mut repairs = prove(board, wall_removals(board, at_fault), MOST_WALLS, allowance);
    // A hole in the outer wall is a last resort.
    let is_open = |board: &Board| board.playable_area().touches_edge();
    let was_closed = !is_open(board);
    repairs.sort_by_cached_key(|repair| {
        (was_closed && is_open(&repair.change.applied_to(board)), repair.solution.len())
    });
    repairs.truncate(MOST_WALLS);
    let boxes = at_fault.iter().filter(|&&square| board.has_box(square)).take(MOST_BOXES_TRIED);
    let box_moves = boxes.flat_map(|&from| nearest(Change::box_moves(facts, from)));
    let mut player_moves = Change::player_moves(board);
    player_moves.truncate(MOST_SQUARES_TRIED);
    for mut changes in [target_moves(facts, at_fault), box_moves.collect(), player_moves] {
        changes.sort_by_key(|change| change.distance());
        repairs.extend(prove(board, changes, 1, allowance).into_iter().take(1));
    }
    repairs
}

/// The changes that get a proved count. The searches stop once there are `enough`.
fn prove(
    board: &Board,
    changes: Vec<Change>,
    enough: usize,
    allowance: &Allowance,
) -> Vec<Proposal> {
    let mut proved = Vec::new();
    allowance.try_all(changes, |change, trial| {
        if proved.len() >= enough && !trial.is_first_look() {
            return true;
        }
        let known = trial.run(change.applied_to(board));
        proved.extend(change.proved_by(&known));
        known.verdict.is_final()
    });
    proved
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

/// For the target at fault. A lone one always is, and its push map knows the squares that work.
fn target_moves(facts: &BoardFacts, at_fault: &[Square]) -> Vec<Change> {
    let (board, push_map) = (facts.board(), facts.push_map());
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
