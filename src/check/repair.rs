//! One-tile changes that make an unsolvable level solvable, each proved by the solver.

use super::open_wall;
use crate::board::{Board, Square, Tile};
use crate::solver::{Allowance, BoardFacts, Deadlock, prove_solvable};

const MOST_WALLS: usize = 3;
/// How many of the nearest squares are tried for a many-box level's stranded target.
const TARGET_TRIALS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    RemoveWall(Square),
    MoveTarget { from: Square, to: Square },
}

impl Change {
    pub fn applied_to(self, board: &Board) -> Board {
        let (mut floor, mut targets) = (board.floor().clone(), board.targets().to_vec());
        match self {
            Self::RemoveWall(wall) => floor.extend([wall]),
            Self::MoveTarget { from, to } => {
                targets.retain(|&target| target != from);
                targets.push(to);
            }
        }
        Board::new(floor, board.player(), board.boxes().into(), targets.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair {
    pub change: Change,
    /// The push count of the changed level.
    pub pushes: usize,
}

/// The best few walls to remove, then the nearest square for a target.
pub fn repairs(facts: &BoardFacts, allowance: &Allowance) -> Vec<Repair> {
    let board = facts.board();
    let prove = |changes, enough| {
        let proved = prove_solvable(changes, |it: Change| it.applied_to(board), enough, allowance);
        proved.into_iter().map(|(change, pushes)| Repair { change, pushes })
    };
    let moved_target = prove(target_moves(facts), 1).next();
    let mut repairs: Vec<_> = prove(wall_removals(board), MOST_WALLS).collect();
    // A hole in the outer wall is a last resort.
    let was_closed = open_wall::gap(facts).is_none();
    let is_open =
        |change: Change| open_wall::gap(&BoardFacts::new(change.applied_to(board))).is_some();
    repairs.sort_by_cached_key(|repair| (was_closed && is_open(repair.change), repair.pushes));
    repairs.truncate(MOST_WALLS);
    repairs.extend(moved_target);
    repairs
}

/// The walls round the player's room, nearest to a loose box or an empty target first.
fn wall_removals(board: &Board) -> Vec<Change> {
    let room = board.floor().connected_to([board.player()]);
    let mut walls: Vec<Square> = Square::grid(board.width(), board.height())
        .filter(|&square| !board.floor().contains(square))
        .filter(|square| square.neighbours().into_iter().any(|next| room.contains(next)))
        .collect();
    let suspects: Vec<Square> =
        board.loose_boxes().take(1).chain(board.empty_targets().next()).collect();
    walls.sort_by_key(|&wall| suspects.iter().map(|suspect| suspect.distance(wall)).min());
    walls.into_iter().map(Change::RemoveWall).collect()
}

/// Free squares for the target at fault, nearest first.
fn target_moves(facts: &BoardFacts) -> Vec<Change> {
    let (board, push_map) = (facts.board(), facts.push_map());
    let at_fault = match facts.deadlock() {
        Some(Deadlock::StrandedTarget(target) | Deadlock::UnreachableTarget(target)) => {
            Some(*target)
        }
        _ => push_map.and_then(|_| board.empty_targets().next()),
    };
    let Some(from) = at_fault else { return Vec::new() };
    let mut squares: Vec<Square> = (facts.playable_area().iter())
        .filter(|&square| board.tile(square) == Tile::Floor)
        .filter(|&square| push_map.is_none_or(|map| map.pushes_to(square).is_some()))
        .collect();
    squares.sort_by_key(|square| square.distance(from));
    squares.into_iter().take(TARGET_TRIALS).map(|to| Change::MoveTarget { from, to }).collect()
}
