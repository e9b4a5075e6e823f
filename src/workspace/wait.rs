//! Holds an answer back until the solver has got so far with some puzzles, or the time is up.

use std::sync::Arc;
use std::time::Duration;

use super::Moment;
use super::solving::Solving;
use crate::ide::{Puzzle, PuzzleId};

/// How far the work on a puzzle has got. A limit that runs out reaches them all.
#[derive(Clone, Copy)]
pub enum Milestone {
    /// The push count will stay as it is.
    Counted,
    /// The diagnostics will stay as they are, with the stuck boxes named.
    Settled,
    /// The search for the fewest moves has ended too.
    AtRest,
}

pub struct Wait {
    awaited: Vec<(PuzzleId, Milestone)>,
    deadline: Option<Moment>,
}

impl Wait {
    pub fn new<'a>(
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        milestone: Milestone,
        deadline: Option<Moment>,
    ) -> Self {
        Self { awaited: Vec::new(), deadline }.and_for(puzzles, milestone)
    }

    /// Waits only for puzzles that came up within `patience`, and until that is over. So a hard
    /// level delays what is said of its own edit, and nothing later.
    pub fn for_fresh<'a>(
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        milestone: Milestone,
        patience: Duration,
        solving: &Solving,
        now: Moment,
    ) -> Self {
        let mut wait = Self { awaited: Vec::new(), deadline: Some(now) };
        for puzzle in puzzles {
            let end = solving.adopted_at(puzzle.id).map(|moment| moment + patience);
            if end > Some(now) {
                wait.awaited.push((puzzle.id, milestone));
                wait.deadline = wait.deadline.max(end);
            }
        }
        wait
    }

    pub fn and_for<'a>(
        mut self,
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        milestone: Milestone,
    ) -> Self {
        self.awaited.extend(puzzles.into_iter().map(|puzzle| (puzzle.id, milestone)));
        self
    }

    pub fn deadline(&self) -> Option<Moment> {
        self.deadline
    }

    /// A puzzle that nothing holds any more is not waited for.
    pub fn is_over(&mut self, solving: &Solving, now: Moment) -> bool {
        let is_reached = |&mut (puzzle, milestone): &mut (PuzzleId, Milestone)| {
            solving.progress(puzzle).is_none_or(|progress| match milestone {
                Milestone::Counted => !progress.is_solving(),
                Milestone::Settled => progress.is_settled(),
                Milestone::AtRest => progress.is_at_rest(),
            })
        };
        while self.awaited.pop_if(is_reached).is_some() {}
        self.awaited.is_empty() || self.deadline.is_some_and(|deadline| deadline <= now)
    }
}
