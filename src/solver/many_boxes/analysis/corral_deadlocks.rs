//! Corral deadlocks: floor that the player can never open up, which takes a small search to see.
//!
//! ```text
//! ####..    Neither box is frozen, since a player in the corner could push both out. But from
//! #.B..T    outside they can only be pushed into the corner.
//! #B#...
//! #T.S..
//! ```

use std::sync::Arc;

use super::{DeadlockStore, pi_corral_barrier};
use crate::solver::many_boxes::state_space::{
    Bitboard, Cell, Key, Position, Rules, SearchDirection, Step,
};
use crate::solver::many_boxes::store::TranspositionTable;

/// A search that meets more positions than this gives up, and proves nothing.
const MOST_POSITIONS: usize = 64;

/// Finds corrals that the player can never open, and shares the answers.
pub struct CorralDeadlocks<const N: usize> {
    store: Arc<DeadlockStore<N>>,
    seen: TranspositionTable<N, ()>,
    pending: Vec<Position<N>>,
    steps: Vec<Step>,
    /// Positions looked at so far, as a measure of time.
    pub work: u64,
}

impl<const N: usize> CorralDeadlocks<N> {
    pub fn new(store: &Arc<DeadlockStore<N>>) -> Self {
        Self {
            store: Arc::clone(store),
            seen: TranspositionTable::new(),
            pending: Vec::new(),
            steps: Vec::new(),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes()
    }

    /// Whether the box that has just arrived on this cell is seen to leave no solution.
    pub fn is_dead(&mut self, rules: &Rules<N>, position: &Position<N>, moved: Cell) -> bool {
        is_walled_off(rules, position, moved)
            || self.deadlocked_boxes(rules, position, moved).is_some()
    }

    /// Boxes that can never all be on targets, round a corral next to the moved box.
    pub fn deadlocked_boxes(
        &mut self,
        rules: &Rules<N>,
        position: &Position<N>,
        moved: Cell,
    ) -> Option<Bitboard<N>> {
        let grid = &*rules.grid;
        let closed = position.closed(grid);
        // Backwards there are next to none, since a barrier can be pulled open.
        if closed.is_empty() || rules.search_direction == SearchDirection::Backward {
            return None;
        }
        let cluster = grid.flood(Bitboard::only(moved), position.boxes);
        for inside in grid.parts(grid.flood(grid.around(cluster) & closed, closed)) {
            let barrier = grid.around(inside) & position.boxes;
            let alone = position.keeping(grid, barrier | (grid.around(barrier) & position.boxes));
            let key = Key::of(&alone);
            let is_deadlock = self.store.corral(&key).unwrap_or_else(|| {
                let is_deadlock = self.stays_closed(rules, alone);
                self.store.add_corral(&key, is_deadlock);
                is_deadlock
            });
            self.work += 2;
            if is_deadlock {
                return Some(alone.boxes);
            }
        }
        None
    }

    /// The positions that a corral deadlock can lead to, itself included. All are deadlocks, since every
    /// push of their [`pi_corral_barrier`] freezes a box or leads to another of them.
    pub fn closure(&mut self, rules: &Rules<N>, deadlock: Position<N>) -> Vec<Position<N>> {
        self.stays_closed(rules, deadlock);
        let others = (0..self.seen.len() as u32).map(|id| self.seen.key(id).position(&rules.grid));
        others.chain([deadlock]).collect()
    }

    /// Whether no series of pushes opens the corral or puts all its boxes on targets.
    /// A box that is pushed out to the player's side is taken off the board.
    fn stays_closed(&mut self, rules: &Rules<N>, start: Position<N>) -> bool {
        let grid = &*rules.grid;
        let inside = start.closed(grid);
        self.seen.clear();
        self.pending.clear();
        self.pending.push(start);
        while let Some(position) = self.pending.pop() {
            if position.boxes.is_within(rules.targets) || self.seen.len() > MOST_POSITIONS {
                return false;
            }
            let movers =
                pi_corral_barrier(rules, &position, Bitboard::EMPTY).unwrap_or(position.boxes);
            rules.list_steps(&position, movers, &mut self.steps);
            self.work += 3 + self.steps.len() as u64;
            for &step in self.steps.iter().filter(|&&step| !rules.freezes(position.boxes, step)) {
                let mut next = rules.after(&position, step);
                if start.region.contains(step.to) {
                    next = next.keeping(grid, next.boxes.without(step.to));
                }
                if next.region.meets(inside) && !next.closed(grid).meets(inside) {
                    return false;
                }
                let key = Key::of(&next);
                if self.seen.find(&key).is_none() {
                    self.seen.add(&key, None, ());
                    self.pending.push(next);
                }
            }
        }
        true
    }
}

/// Whether boxes frozen on targets cut an empty target off from every box, or a box from every target.
///
/// ```text
/// T.**.BS
/// ```
fn is_walled_off<const N: usize>(rules: &Rules<N>, position: &Position<N>, moved: Cell) -> bool {
    if !rules.targets.contains(moved) {
        return false;
    }
    let frozen = rules.frozen(position.boxes);
    if !frozen.contains(moved) {
        return false;
    }
    let open = position.keeping(&rules.grid, frozen).region;
    let boxes = position.boxes - frozen;
    let targets = rules.targets - frozen;
    !targets.is_within(rules.reached_from(boxes, open))
        || !boxes.is_within(rules.reaching(targets, open))
}
