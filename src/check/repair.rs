//! One-tile changes that make an unsolvable level solvable, each proved by the solver.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::board::{Board, Square, Tile};
use crate::solver::many_boxes::{Budget, Search};
use crate::solver::{Deadlock, FirstLook, Limits, MIB, PushMap, Verdict, deadlock, first_look};

const MOST_WALLS: usize = 3;
/// How many of the nearest squares are tried for a many-box level's stranded target.
const TARGET_TRIALS: usize = 24;
/// Squares looked at over all first looks: every wall of a board 100 squares a side.
const FIRST_LOOK_SQUARES: usize = 40_000_000;
/// Every candidate gets a small search before any gets a larger one.
const NODE_BUDGETS: [u64; 4] = [300, 3_000, 30_000, 300_000];
/// For the walls, and again for the target.
const SEARCH_TIME: Duration = Duration::from_millis(300);
const SEARCH_MEMORY: usize = 16 * MIB;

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

/// What looking for repairs may spend.
#[derive(Clone, Default)]
pub struct Allowance {
    pub limits: Limits,
    abandoned: Arc<AtomicBool>,
}

impl Allowance {
    pub fn new(limits: Limits) -> Self {
        Self { limits, abandoned: Arc::default() }
    }

    /// Stops the trials that are under way, whose result is then incomplete.
    pub fn abandon(&self) {
        self.abandoned.store(true, Ordering::Relaxed);
    }

    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }
}

/// The best few walls to remove, then the nearest square for a target.
pub fn repairs(board: &Board, allowance: &Allowance) -> Vec<Repair> {
    let trials = Trials { board, allowance };
    let moved_target = trials.prove(target_moves(board), 1).into_iter().next();
    let mut repairs = trials.prove(wall_removals(board), MOST_WALLS);
    // A hole in the outer wall is a last resort.
    let was_open = super::gap(board).is_some();
    repairs.sort_by_cached_key(|repair| {
        (!was_open && super::gap(&repair.change.applied_to(board)).is_some(), repair.pushes)
    });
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
        board.loose_boxes().take(1).chain(empty_targets(board).next()).collect();
    walls.sort_by_key(|&wall| suspects.iter().map(|suspect| suspect.distance(wall)).min());
    walls.into_iter().map(Change::RemoveWall).collect()
}

/// Free squares for the target at fault, nearest first.
fn target_moves(board: &Board) -> Vec<Change> {
    let push_map = PushMap::new(board);
    let at_fault = match deadlock(board) {
        Some(Deadlock::StrandedTarget(target) | Deadlock::UnreachableTarget(target)) => {
            Some(target)
        }
        _ => push_map.as_ref().and_then(|_| empty_targets(board).next()),
    };
    let Some(from) = at_fault else { return Vec::new() };
    let mut squares: Vec<Square> = (board.playable_area().iter())
        .filter(|&square| board.tile(square) == Tile::Floor)
        .filter(|&square| push_map.as_ref().is_none_or(|map| map.pushes_to(square).is_some()))
        .collect();
    squares.sort_by_key(|square| square.distance(from));
    squares.into_iter().take(TARGET_TRIALS).map(|to| Change::MoveTarget { from, to }).collect()
}

fn empty_targets(board: &Board) -> impl Iterator<Item = Square> {
    board.targets().iter().copied().filter(|&target| !board.has_box(target))
}

struct Trials<'a> {
    board: &'a Board,
    allowance: &'a Allowance,
}

impl Trials<'_> {
    /// The changes that are proved to work. Searches stop growing once there are `enough`.
    fn prove(&self, changes: Vec<Change>, enough: usize) -> Vec<Repair> {
        let affordable = FIRST_LOOK_SQUARES / self.board.area();
        let mut open: Vec<Change> = changes.into_iter().take(affordable).collect();
        let mut proved = Vec::new();
        self.sift(&mut open, &mut proved, |board| match first_look(board) {
            FirstLook::Decided(verdict) => Some(verdict),
            FirstLook::NeedsSearch { .. } => None,
        });
        let deadline = Instant::now() + self.allowance.limits.time.min(SEARCH_TIME);
        for nodes in NODE_BUDGETS {
            if proved.len() < enough {
                self.sift(&mut open, &mut proved, |board| self.search(board, nodes, deadline));
            }
        }
        proved
    }

    /// Drops from `open` the changes that `judge` decides, and keeps those that work in `proved`.
    fn sift(
        &self,
        open: &mut Vec<Change>,
        proved: &mut Vec<Repair>,
        judge: impl Fn(&Board) -> Option<Verdict>,
    ) {
        open.retain(|&change| {
            !self.allowance.is_abandoned()
                && match judge(&change.applied_to(self.board)) {
                    Some(Verdict::Optimal(solution)) => {
                        proved.push(Repair { change, pushes: solution.len() });
                        false
                    }
                    verdict => verdict != Some(Verdict::Unsolvable),
                }
        });
    }

    fn search(&self, board: &Board, nodes: u64, deadline: Instant) -> Option<Verdict> {
        (Instant::now() < deadline).then(|| {
            let mut search = Search::new(board);
            search.advance(&Budget {
                deadline: Some(deadline),
                nodes: Some(nodes),
                memory: self.allowance.limits.memory.min(SEARCH_MEMORY),
                threads: 1,
                interrupt: &self.allowance.abandoned,
            });
            search.verdict()
        })
    }
}
