//! The question that is put to the solver.

use super::many_boxes::EngineKind;
use super::{BoardFacts, Known, Objective, Reason};

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub facts: &'a BoardFacts,
    pub objective: Objective,
    /// What is already proved about this board. The search starts from it.
    pub known: Option<&'a Known>,
    /// Whether an unsolvable board is looked over for the reason, which can take longer than the
    /// verdict did. Without it, the reason may be just the exhausted search.
    pub wants_reason: bool,
    /// An engine to do without, to measure what it is worth.
    pub left_out: Option<EngineKind>,
}

impl<'a> Task<'a> {
    /// Asks for the fewest pushes, from nothing.
    pub fn new(facts: &'a BoardFacts) -> Self {
        let objective = Objective::FewestPushes;
        Self { facts, objective, known: None, wants_reason: true, left_out: None }
    }

    /// Asks as [`Self::new`] does, for a caller that will not show why a board is unsolvable.
    pub fn unexplained(facts: &'a BoardFacts) -> Self {
        Self { wants_reason: false, ..Self::new(facts) }
    }

    /// The reason to give once a search for one box has found no solution.
    pub(super) fn why_unsolvable(&self) -> Reason {
        let deadlock = if self.wants_reason { self.facts.deadlock() } else { None };
        deadlock.cloned().map_or(Reason::Exhausted, Reason::Deadlock)
    }
}
