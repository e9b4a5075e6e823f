//! Decides which positions a search drops, or puts off until it aims at a longer solution.

use std::mem::take;

use super::guide::{Fit, Guide};
use super::{Context, Strategy};
use crate::solver::many_boxes::analysis::{
    CorralDeadlocks, DEADLOCK, PUSH, Tables, Total, WalledMatching,
};
use crate::solver::many_boxes::state_space::{Bitboard, Cell, Position, Rules, SearchDirection};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

pub struct Pruner<const N: usize> {
    /// Whether it uses the deadlocks that the splits share. A guide has its own split's, and none are for pulls.
    looks_up_deadlocks: bool,
    corral_deadlocks: CorralDeadlocks<N>,
    walled: WalledMatching<N>,
    /// Only [`Strategy::FewestPushes`] has one.
    pub guide: Option<Guide<N>>,
    pub guesses: Guesses,
    /// A measure of the time spent looking up.
    branches: u64,
}

/// What a guided search may assume. With either it may pass the shortest solution by.
#[derive(Clone, Copy, Default)]
pub struct Guesses {
    pub packed_boxes_stay: bool,
    /// Whether conflicts cost pushes on top of the detours round packed boxes.
    pub conflicts_add_to_detours: bool,
}

impl<const N: usize> Pruner<N> {
    pub fn new(tables: &Tables<N>, rules: &Rules<N>, strategy: Strategy) -> Self {
        Self {
            looks_up_deadlocks: strategy == Strategy::Forward,
            corral_deadlocks: CorralDeadlocks::new(&tables.deadlocks),
            walled: WalledMatching::new(rules),
            guide: None,
            guesses: Guesses::default(),
            branches: 0,
        }
    }

    /// Whether the box that has just arrived on this cell is seen to leave no solution.
    pub fn is_dead(&mut self, context: Context<N>, position: &Position<N>, moved: Cell) -> bool {
        if self.looks_up_deadlocks
            && let Some(unsplit) = context.tables.unsplit()
        {
            let mut conflicts = unsplit.conflicts(SearchDirection::Forward).lock();
            if conflicts.within(position, DEADLOCK - 1, &mut self.branches).penalty == DEADLOCK {
                return true;
            }
        }
        self.corral_deadlocks.is_dead(context.rules, position, moved)
    }

    /// Whether a solution that gets to a position in so many pushes can have this length.
    pub fn fit(
        &mut self,
        context: Context<N>,
        position: &Position<N>,
        pushes: u32,
        length: u32,
    ) -> Fit {
        let mut packed = Bitboard::EMPTY;
        if self.guesses.packed_boxes_stay {
            packed = context.order.packed(position.boxes) & context.rules.targets;
        }
        let Some(rest) = self.walled.solve(context.rules, position, packed) else {
            return Fit::Never;
        };
        let Some(guide) = &mut self.guide else { return Fit::Fits };
        let with_detours = pushes + rest as u32;
        if with_detours > length {
            return Fit::Needs(with_detours);
        }
        let Some(mut total) = guide.total(context, position, pushes) else { return Fit::Never };
        if self.guesses.conflicts_add_to_detours {
            total = total.max(PUSH * with_detours as Total);
        }
        guide.ask(context, position, total, length)
    }

    /// How long it has worked since it was last asked.
    pub fn ticks(&mut self) -> Ticks {
        let corrals = take(&mut self.corral_deadlocks.work) * flood_ticks::<N>();
        let guide = self.guide.as_mut().map_or(0, |guide| guide.prover.ticks());
        corrals + guide + self.walled.ticks() + 3 * take(&mut self.branches)
    }

    pub fn bytes(&self) -> usize {
        let guide = self.guide.as_ref().map_or(0, Guide::bytes);
        self.corral_deadlocks.bytes() + self.walled.bytes() + guide
    }
}
