//! Whether boxes that are packed out of order still leave a way to pack the rest.
//!
//! It plays the far game's way through again, but leaves those boxes where they are.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::waypoint::Waypoint;
use crate::solver::many_boxes::analysis::{ConflictProver, Split, Tables, Total};
use crate::solver::many_boxes::state_space::{Bitboard, CellGrid, Position, SearchDirection};
use crate::solver::many_boxes::ticks::Ticks;

/// What is left to do.
#[derive(Clone, Copy)]
pub struct Progress {
    pub to_fill: usize,
    pub owed: Total,
}

pub struct OtherOrders<const N: usize> {
    tables: Arc<Tables<N>>,
    /// The game that the way is from.
    split: Arc<Split<N>>,
    direction: SearchDirection,
    is_strict: bool,
    way: Vec<Waypoint<N>>,
    known: BTreeMap<Bitboard<N>, Option<Progress>>,
    prover: ConflictProver<N>,
}

impl<const N: usize> OtherOrders<N> {
    pub fn new(
        tables: &Arc<Tables<N>>,
        split: Arc<Split<N>>,
        direction: SearchDirection,
        is_strict: bool,
        way: Vec<Waypoint<N>>,
    ) -> Self {
        let prover = tables.prover();
        let tables = Arc::clone(tables);
        Self { tables, split, direction, is_strict, way, known: BTreeMap::new(), prover }
    }

    /// What is left to do with these boxes in place. `None`: they are in the way.
    pub fn progress(&mut self, placed: Bitboard<N>) -> Option<Progress> {
        if let Some(&known) = self.known.get(&placed) {
            return known;
        }
        let progress = self.play_round(placed);
        self.known.insert(placed, progress);
        progress
    }

    fn play_round(&mut self, placed: Bitboard<N>) -> Option<Progress> {
        let grid = &*self.tables.space.grid;
        let states = self.tables.states();
        let game = self.tables.game(&self.split, self.direction).strict_if(self.is_strict);
        let mut position = self.way[0].position;
        let mut moves = self.way.array_windows().filter(|[_, after]| after.taken.is_empty());
        let mut progress = Progress { to_fill: 0, owed: 0 };
        while position.boxes != placed {
            let free = self.prover.free_boxes(game, &position, position.boxes - placed);
            if free.is_empty() {
                let [before, after] = moves.next()?;
                position = repeat(grid, [before.position, after.position], position, placed)?;
                progress.to_fill += 1;
                progress.owed += after.paid - before.paid;
            } else {
                let leaving = Position { boxes: free, ..position };
                progress.to_fill += free.len();
                progress.owed += game.reduced_costs.lone_costs(states, &leaving).unwrap_or(0);
                position = position.keeping(grid, position.boxes - free);
            }
        }
        Some(progress)
    }

    /// How long it has worked since it was last asked.
    pub fn ticks(&mut self) -> Ticks {
        self.prover.ticks()
    }

    pub fn bytes(&self) -> usize {
        // The nodes of a B-tree are at least about half full.
        let known = self.known.len() * 3 * size_of::<(Bitboard<N>, Option<Progress>)>();
        known + size_of_val(&*self.way) + self.split.bytes_if_sole_owner()
    }
}

/// Makes a move of the way in a position that may have the `placed` boxes too. It guesses that they do
/// not block the move, unless one is on its last cell.
fn repeat<const N: usize>(
    grid: &CellGrid<N>,
    [before, after]: [Position<N>; 2],
    position: Position<N>,
    placed: Bitboard<N>,
) -> Option<Position<N>> {
    let from = before.boxes - after.boxes;
    let to = after.boxes - before.boxes;
    let is_alike =
        from.is_within(position.boxes) && position.boxes.is_within(before.boxes | placed);
    if !is_alike || to.meets(position.boxes) {
        return None;
    }
    let boxes = (position.boxes - from) | to;
    let moved = if to.is_empty() { boxes } else { to };
    let player = ((grid.around(moved) & after.region) - boxes).first()?;
    Some(Position { boxes, region: grid.region(player, boxes) })
}
