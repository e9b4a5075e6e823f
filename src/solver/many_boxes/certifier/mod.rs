//! Gets a [`Proof`] for a count that some engine has proved.
//!
//! It goes on with the split search until that bound alone reaches the count. Then it works out, for
//! each conflict that the bound rests on, which others show it. Nothing here is trusted: `soko verify` is.

mod elaborator;
mod sums;

use std::sync::Arc;

use self::elaborator::Elaborator;
use super::analysis::{Lead, PUSH, Split, Tables};
use super::bounds::Bounds;
use super::engines::{Engine, SplitSearch};
use super::state_space::SearchDirection::{self, Backward, Forward};
use crate::board::Direction;
use crate::solver::proof::{NoProof, Proof, StateValue};
use crate::solver::{Budget, Stop};

/// How many steps it takes between looks at its memory.
const STEPS: u64 = 64;

pub trait Certify: Send {
    /// Goes on until there is a proof or can be none. An `Err` says why it has paused before that.
    fn run(&mut self, budget: &Budget) -> Result<Result<Proof, NoProof>, Stop>;
}

pub struct Certifier<const N: usize> {
    tables: Arc<Tables<N>>,
    /// What the split search has proved by itself.
    bounds: Bounds,
    pushes: usize,
    stage: Stage<N>,
}

enum Stage<const N: usize> {
    Searching(Box<SplitSearch<N>>),
    Elaborating(Arc<Split<N>>, Box<[Elaborator<N>; 2]>),
}

impl<const N: usize> Certifier<N> {
    /// `bounds` are those before any search, and `pushes` is the proved count.
    pub fn new(tables: Arc<Tables<N>>, bounds: Bounds, pushes: usize) -> Self {
        let stage = Stage::Searching(SplitSearch::new(Arc::clone(&tables)).into());
        Self { tables, bounds, pushes, stage }
    }

    /// All solutions have one parity, so it is enough to rule out two pushes fewer.
    fn sufficient_lead(&self) -> Option<Lead<N>> {
        let is_enough = |lead: &&Lead<N>| lead.total() > PUSH * (self.pushes as i32 - 2);
        self.tables.leads.lock().first().filter(is_enough).cloned()
    }

    fn step(&mut self) -> Option<Result<Proof, NoProof>> {
        if let Stage::Searching(_) = self.stage
            && let Some(Lead { split, games }) = self.sufficient_lead()
        {
            let elaborator = |direction| {
                Elaborator::new(&self.tables, &split, direction, games[direction as usize].total)
            };
            let elaborators = SearchDirection::BOTH.map(elaborator).into();
            self.stage = Stage::Elaborating(split, elaborators);
        }
        let (split, elaborators) = match &mut self.stage {
            Stage::Searching(search) => {
                search.step(&mut self.bounds);
                return None;
            }
            Stage::Elaborating(split, elaborators) => (split, elaborators),
        };
        if let Some(elaborator) = elaborators.iter_mut().find(|elaborator| !elaborator.is_done()) {
            return elaborator.step(&self.tables, split).err().map(Err);
        }
        let [forward, backward] =
            elaborators.each_mut().map(|elaborator| elaborator.share(&self.tables, split));
        let potential = potential(&self.tables, split);
        Some(Ok(Proof { scale: PUSH as u32, potential, forward, backward }))
    }

    fn fits_in(&self, memory: usize) -> bool {
        let stage_bytes = match &self.stage {
            Stage::Searching(search) => search.effort().bytes,
            Stage::Elaborating(split, elaborators) => {
                split.bytes() + elaborators.iter().map(Elaborator::bytes).sum::<usize>()
            }
        };
        let bytes = stage_bytes + self.tables.bytes();
        bytes + Budget::growth_in_a_turn(bytes) + self.tables.bytes_to_come() <= memory
    }
}

impl<const N: usize> Certify for Certifier<N> {
    fn run(&mut self, budget: &Budget) -> Result<Result<Proof, NoProof>, Stop> {
        for step in (0..budget.nodes.unwrap_or(u64::MAX)).take_while(|_| !budget.is_spent()) {
            if step.is_multiple_of(STEPS) && !self.fits_in(budget.memory) {
                return Err(Stop::OutOfMemory);
            }
            if let Some(outcome) = self.step() {
                return Ok(outcome);
            }
        }
        Err(Stop::Paused)
    }
}

/// The split's potential with both games' fixed parts in it, so that only their penalties are left.
fn potential<const N: usize>(tables: &Tables<N>, split: &Split<N>) -> Vec<StateValue> {
    let grid = &tables.space.grid;
    let states = tables.states();
    let value = |cell, state| {
        let neighbours = Direction::ALL.map(|direction| grid.next(cell, direction));
        let player = neighbours.into_iter().find(|&cell| states.side(state).contains(cell))?;
        let value = split.cost(Forward, state)? - split.reduced_costs(Backward).cost(state)?;
        Some(StateValue {
            square: grid.layout.square(cell),
            player: grid.layout.square(player),
            value,
        })
    };
    let cells = grid.floor.into_iter();
    cells.flat_map(|cell| states.states(cell).filter_map(move |state| value(cell, state))).collect()
}
