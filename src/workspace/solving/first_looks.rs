//! The linear look that every puzzle gets before any search, and never behind one.
//!
//! It decides a level with one box, and adds what earlier boards and the cache prove about the others.

use std::collections::VecDeque;
use std::sync::Arc;

use super::job::Claim;
use super::slice::keep;
use crate::ide::{Puzzle, PuzzleId};
use crate::solver::{Archive, Known, Objective, ProofStore, Task, first_look};
use crate::workspace::panics::contained;

/// A pack's looks are taken in batches of a few milliseconds, so that an edit can overtake them.
const SQUARES_IN_A_BATCH: usize = 20_000;
/// Even the least board costs as much as this many squares.
const LEAST_SQUARES: usize = 200;

/// Why some puzzles are looked at, which decides what follows for those that stay open.
#[derive(Clone)]
pub struct LookOrder {
    /// A later order has a higher number.
    pub number: u64,
    pub objective: Objective,
    pub claim: Claim,
}

#[derive(Default)]
pub struct FirstLooks {
    /// The newest is last, and goes first.
    waiting: Vec<(LookOrder, VecDeque<PuzzleId>)>,
    under_way: Option<LookOrder>,
}

impl FirstLooks {
    pub fn add(&mut self, order: LookOrder, puzzles: VecDeque<PuzzleId>) {
        if !puzzles.is_empty() {
            self.waiting.push((order, puzzles));
        }
    }

    /// The next batch of those puzzles that are still `held`, unless one is under way.
    pub fn next_batch(
        &mut self,
        held: impl Fn(PuzzleId) -> Option<Arc<Puzzle>>,
    ) -> Option<(Objective, Vec<Arc<Puzzle>>)> {
        while self.under_way.is_none() {
            let (order, mut rest) = self.waiting.pop()?;
            let mut batch = Vec::new();
            let mut squares = 0;
            while squares < SQUARES_IN_A_BATCH
                && let Some(id) = rest.pop_front()
            {
                let Some(puzzle) = held(id) else { continue };
                squares += puzzle.board().area().max(LEAST_SQUARES);
                batch.push(puzzle);
            }
            self.add(order.clone(), rest);
            if !batch.is_empty() {
                return Some((self.under_way.insert(order).objective, batch));
            }
        }
        None
    }

    pub fn end_batch(&mut self) -> Option<LookOrder> {
        self.under_way.take()
    }
}

/// The task that takes some first looks.
pub struct LookBatch {
    pub puzzles: Vec<Arc<Puzzle>>,
    pub objective: Objective,
    pub proofs: Arc<ProofStore>,
    pub cache: Option<Arc<dyn Archive>>,
}

/// What each look has proved, or `None` if it has panicked.
pub type Looks = Vec<(PuzzleId, Option<Known>)>;

impl LookBatch {
    pub fn run(self) -> Looks {
        let look = |puzzle: &Arc<Puzzle>| contained("a first look", || self.look_at(puzzle));
        self.puzzles.iter().map(|puzzle| (puzzle.id, look(puzzle))).collect()
    }

    fn look_at(&self, puzzle: &Puzzle) -> Known {
        let facts = &*puzzle.facts;
        let before = puzzle.progress().known;
        let mut known = match &before {
            Some(known) => Known::clone(known),
            None => first_look(Task::new(facts)).into(),
        };
        // Other boards may have been solved since this one was last looked at.
        if !known.meets(self.objective) {
            known = self.proofs.recall(facts, known);
        }
        // A lone box is solved faster than a file is read.
        if let Some(cache) = &self.cache
            && !known.meets(self.objective)
            && facts.has_several_boxes()
        {
            known = cache.recall(facts, known);
        }
        if before.as_deref() != Some(&known) {
            keep(&self.proofs, facts, &known);
        }
        known
    }
}
