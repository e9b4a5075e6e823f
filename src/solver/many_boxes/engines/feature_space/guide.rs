//! Tells a search for the fewest pushes how long a solution through a position will be.
//!
//! It adds up three things, in a [`Split`]: the boxes' fixed parts, the conflicts of the game that
//! starts where the search does, and what the packing order still owes to the other game. That last part
//! is a guess, so none of this may reach the bounds.

use std::sync::Arc;

use super::Context;
use crate::solver::many_boxes::analysis::{
    Answer, BoxState, ConflictProver, DEADLOCK, PUSH, Penalty, Split, Tables, Total,
};
use crate::solver::many_boxes::state_space::{MacroMove, Position, SearchDirection};

/// How long the prover may look at one position.
const PROVER_STEPS: usize = 100;

pub struct Guide<const N: usize> {
    split: Arc<Split<N>>,
    direction: SearchDirection,
    /// What the other end adds to the total, beside what the packing order owes.
    far_end: Total,
    pub prover: ConflictProver<N>,
}

/// Whether a position fits in a length.
pub enum Fit {
    Unknown,
    Fits,
    /// The length that it needs instead.
    Needs(u32),
    Never,
}

/// The least count that is no less than `pushes`, has its parity, and covers the total.
pub fn covering(pushes: u32, total: Total) -> u32 {
    let excess = (total - PUSH * pushes as Total).max(0) as u32;
    pushes + 2 * excess.div_ceil(2 * PUSH as u32)
}

impl<const N: usize> Guide<N> {
    /// The guide for a search in this direction that will end at `far_end`.
    pub fn new(
        tables: &Tables<N>,
        split: Arc<Split<N>>,
        direction: SearchDirection,
        far_end: &Position<N>,
    ) -> Option<Self> {
        let far_end = split.potential_part(direction.opposite(), tables.states(), far_end)?;
        Some(Self { split, direction, far_end, prover: tables.prover() })
    }

    /// The guide for a forward search whose packing order owes nothing. It never overestimates.
    pub fn unsplit(tables: &Tables<N>) -> Option<Self> {
        let ends = tables.space.rules(SearchDirection::Backward).starts.iter();
        let split = tables.unsplit()?;
        let potential = |end: &&Position<N>| split.potential.of_position(tables.states(), end);
        Self::new(tables, Arc::clone(split), SearchDirection::Forward, ends.max_by_key(potential)?)
    }

    /// What a box in this state adds to the fixed part.
    #[inline]
    pub fn cost(&self, state: BoxState) -> Option<Total> {
        self.split.cost(self.direction, state)
    }

    pub fn fixed_part(&self, tables: &Tables<N>, position: &Position<N>) -> Option<Total> {
        Some(self.far_end + self.split.fixed_part(self.direction, tables.states(), position)?)
    }

    /// The total of a solution that gets to a position in so many pushes, conflicts aside.
    pub fn total(&self, context: Context<N>, position: &Position<N>, pushes: u32) -> Option<Total> {
        let owed = context.order.owed(position.boxes);
        Some(PUSH * pushes as Total + self.fixed_part(context.tables, position)? + owed)
    }

    /// A quick look at whether the position's conflicts, on top of a total, fit in a length.
    pub fn ask(
        &mut self,
        context: Context<N>,
        position: &Position<N>,
        total: Total,
        length: u32,
    ) -> Fit {
        // The boxes that are packed for good have nothing left to pay.
        let unpacked = position.boxes - context.order.packed(position.boxes);
        let position = position.keeping(&context.rules.grid, unpacked);
        self.prover.drop_question();
        let mut answers =
            (0..PROVER_STEPS).map(|_| self.advance(context, &position, total, length));
        answers.find(|fit| !matches!(fit, Fit::Unknown)).unwrap_or(Fit::Unknown)
    }

    /// One step towards the answer of [`Self::ask`] for the cheapest start.
    pub fn look_at_start(&mut self, context: Context<N>, length: u32) -> Fit {
        let with_total = |start| Some((self.total(context, start, 0)?, start));
        match context.rules.starts.iter().filter_map(with_total).min_by_key(|&(total, _)| total) {
            Some((total, start)) => self.advance(context, start, total, length),
            None => Fit::Never,
        }
    }

    /// The question must stay the same until it is answered or dropped.
    fn advance(
        &mut self,
        context: Context<N>,
        position: &Position<N>,
        total: Total,
        length: u32,
    ) -> Fit {
        let Ok(budget) = Penalty::try_from(PUSH * length as Total - total) else {
            return Fit::Needs(covering(length, total));
        };
        let game = context.tables.game(&self.split, self.direction);
        match self.prover.advance(game, position, budget) {
            None => Fit::Unknown,
            Some(Answer::WithinBudget) => Fit::Fits,
            Some(Answer::OverBudget(conflict)) if conflict.penalty == DEADLOCK => Fit::Never,
            Some(Answer::OverBudget(conflict)) => {
                Fit::Needs(covering(length, total + conflict.penalty as Total))
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.prover.effort().bytes + self.split.bytes_if_sole_owner()
    }

    /// How a way through that the prover knows begins.
    pub fn advice(&mut self, context: Context<N>, position: &Position<N>) -> Option<MacroMove> {
        let game = context.tables.game(&self.split, self.direction);
        self.prover.first_move(game, position, context.order.packed(position.boxes))
    }
}
