//! Trims one game's part of the board to what it needs for its total. Every cell that it can spare is
//! one more on which the other game may gain.

use std::sync::Arc;

use super::game_search::{GameSearch, Stage};
use crate::solver::many_boxes::analysis::{Potential, Split, Tables, Total};
use crate::solver::many_boxes::state_space::{Bitboard, Cell, SearchDirection};
use crate::solver::many_boxes::ticks::Ticks;

/// It takes no longer than so many trials that fail.
const MOST_TRIALS: u64 = 30;

pub struct Trimmer<const N: usize> {
    /// The game that is trimmed, and the total that it has to keep.
    direction: SearchDirection,
    goal: Total,
    pub potential: Arc<Potential>,
    /// The last zone that kept it.
    pub zone: Bitboard<N>,
    /// The cells that the game may yet do without, the next last.
    spare: Vec<Cell>,
    /// How many of them it tries without at once.
    bite: usize,
    trial: Option<(Split<N>, GameSearch<N>)>,
    for_a_trial: Ticks,
    ticks_left: Ticks,
}

impl<const N: usize> Trimmer<N> {
    /// Trims a game of this split. The cells that are furthest from the `core` are the first to go, and
    /// it gives up on the rest after so much time.
    pub fn new(
        tables: &Tables<N>,
        split: &Split<N>,
        game: &GameSearch<N>,
        core: Bitboard<N>,
        time: Ticks,
    ) -> Self {
        let grid = &tables.space.grid;
        let direction = game.direction;
        let counted_cells =
            tables.space.rules(direction).live - split.reduced_costs(direction).exits;
        let mut spare = Vec::new();
        let mut inner = Bitboard::EMPTY;
        let mut near = core;
        while near != inner {
            spare.extend((near - inner) & counted_cells);
            (inner, near) = (near, grid.near(near, 1));
        }
        let for_a_trial = 2 * game.time_to_total + 2 * Split::ticks(tables.states());
        Self {
            direction,
            goal: game.total(),
            potential: Arc::clone(&split.potential),
            zone: split.zone,
            bite: spare.len().div_ceil(2),
            spare,
            trial: None,
            for_a_trial,
            ticks_left: time.min(MOST_TRIALS * for_a_trial),
        }
    }

    pub fn is_done(&self) -> bool {
        self.spare.is_empty() || self.ticks_left == 0
    }

    pub fn step(&mut self, tables: &Tables<N>) -> Ticks {
        let ticks = match &mut self.trial {
            None => self.start_trial(tables),
            Some((split, game)) if game.total() >= self.goal => {
                self.zone = split.zone;
                self.end_trial(self.bite, 2 * self.bite)
            }
            Some((_, game)) if game.stage() == Stage::Finished || game.spent > self.for_a_trial => {
                // A single cell that it cannot do without stays.
                self.end_trial(usize::from(self.bite == 1), self.bite / 2)
            }
            Some((split, game)) => game.step(tables, split),
        };
        self.ticks_left = self.ticks_left.saturating_sub(ticks);
        ticks
    }

    fn start_trial(&mut self, tables: &Tables<N>) -> Ticks {
        let cells = self.spare.iter().rev().take(self.bite).copied().collect();
        let split = tables.split(Arc::clone(&self.potential), self.zone ^ cells);
        let game = GameSearch::new(tables, &split, self.direction);
        self.trial = Some((split, game));
        Split::ticks(tables.states())
    }

    fn end_trial(&mut self, cells_decided: usize, next_bite: usize) -> Ticks {
        self.spare.truncate(self.spare.len() - cells_decided);
        self.bite = next_bite.min(self.spare.len()).max(1);
        self.trial = None;
        1000
    }

    pub fn bytes(&self) -> usize {
        self.trial.as_ref().map_or(0, |(split, game)| split.bytes() + game.effort().bytes)
    }
}
