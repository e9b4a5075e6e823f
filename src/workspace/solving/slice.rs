//! A job's turn at searching, which the host takes away, runs and hands back.

use std::sync::Arc;
use std::time::Duration;

use super::goal::{Goal, Study};
use super::job::JobId;
use crate::check::unsolvable::Explanation;
use crate::design::{self, Difficulty, Findings, Trials};
use crate::ide::Puzzle;
use crate::solver::{
    Archive, BoardFacts, Budget, Known, Objective, ProofStore, Search, Stop, StuckBoxSearch, Task,
    Verdict,
};
use crate::workspace::panics::contained;

/// A job's state between two slices.
pub enum Engine {
    Search(Box<Search>),
    StuckBoxes(Box<StuckBoxSearch>),
    Trials(Box<Trials>),
    /// An estimate that is interrupted starts over, since it takes less than a slice.
    Estimate(Option<Difficulty>),
}

impl Engine {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Search(search) => search.bytes(),
            Self::StuckBoxes(search) => search.bytes(),
            Self::Trials(trials) => trials.bytes(),
            Self::Estimate(_) => 0,
        }
    }

    pub fn findings(&self) -> Option<Findings> {
        match self {
            Self::Search(_) | Self::StuckBoxes(_) => None,
            Self::Trials(trials) => Some(trials.findings()),
            &Self::Estimate(difficulty) => Some(Findings { difficulty, ..Findings::default() }),
        }
    }

    pub fn is_bounded_by_effort(&self) -> bool {
        match self {
            Self::Search(_) | Self::StuckBoxes(_) => false,
            Self::Trials(trials) => trials.is_taking_first_looks(),
            Self::Estimate(_) => true,
        }
    }
}

pub struct Slice {
    /// How long it may run. The host turns that into the budget's deadline, or its nodes.
    pub time: Duration,
    pub budget: Budget,
    pub(in crate::workspace) goal: Goal,
    pub(in crate::workspace) puzzle: Arc<Puzzle>,
    pub(in crate::workspace) job: JobId,
    /// `None` if the job has yet to start, or to start over.
    pub(super) engine: Option<Engine>,
    pub(super) proofs: Arc<ProofStore>,
}

/// How a slice has ended, for the workspace alone to read.
pub struct SliceReport {
    pub(in crate::workspace) job: JobId,
    /// `None` if it has panicked.
    pub(in crate::workspace) stop: Option<Stop>,
    pub(super) engine: Option<Engine>,
}

impl Slice {
    pub fn run(mut self) -> SliceReport {
        let paused = self.engine.take();
        let run = || match paused.filter(|paused| !self.is_behind(paused)).or_else(|| self.start())
        {
            Some(mut engine) => (self.resume(&mut engine), Some(engine)),
            None => (Stop::Answered, None),
        };
        let (stop, engine) = contained("a search", run).unzip();
        SliceReport { job: self.job, stop, engine: engine.flatten() }
    }

    /// A search takes in a solution from elsewhere only as it starts.
    fn is_behind(&self, engine: &Engine) -> bool {
        let Engine::Search(search) = engine else { return false };
        self.known().has_shorter_solution_than(search.known())
    }

    /// `None` if there turns out to be nothing to search for.
    fn start(&self) -> Option<Engine> {
        let facts = &*self.puzzle.facts;
        let known = self.known();
        let search = |objective| {
            let task = Task { objective, known: Some(&known), ..Task::new(facts) };
            Engine::Search(Search::new(task).into())
        };
        Some(match &self.goal {
            Goal::Pushes => search(Objective::FewestPushes),
            Goal::Moves => search(Objective::PUSHES_MOVES),
            Goal::StuckBoxes => {
                let Verdict::Unsolvable(reason) = &known.verdict else { return None };
                Engine::StuckBoxes(StuckBoxSearch::new(facts, reason)?.into())
            }
            Goal::Study(Study::Repairs) => {
                let at_fault = Explanation::of(facts, &known.verdict)?.at_fault(facts.board());
                Engine::Trials(design::repairs(facts, &at_fault).into())
            }
            Goal::Study(Study::WhatIf) => {
                // In a large pack the level may have been forgotten, and every trial starts from it.
                keep(&self.proofs, facts, &known);
                Engine::Trials(design::what_if(facts.board(), &known.verdict).into())
            }
            Goal::Study(Study::Difficulty) => Engine::Estimate(None),
            Goal::Aid(order) => Engine::Trials(order.trials(&self.proofs)?.into()),
        })
    }

    fn resume(&self, engine: &mut Engine) -> Stop {
        match engine {
            Engine::Search(search) => {
                let stop = search.run(self.budget.clone());
                if stop != Stop::Contradiction && *search.known() != *self.known() {
                    keep(&self.proofs, &self.puzzle.facts, search.known());
                }
                stop
            }
            Engine::StuckBoxes(search) => search.run(&self.budget),
            Engine::Trials(trials) => {
                let is_over = trials.run(&self.proofs, &self.budget);
                // The hint of a level that is changed as proposed then has its count at once.
                for proposal in trials.proposals() {
                    let changed =
                        BoardFacts::new(proposal.variation.applied_to(self.puzzle.board()));
                    keep(&self.proofs, &changed, &Verdict::Optimal(proposal.solution).into());
                }
                if is_over { Stop::Answered } else { Stop::Paused }
            }
            Engine::Estimate(difficulty) => {
                let known = self.known();
                let Some(solution) = known.verdict.solution() else { return Stop::Answered };
                let interrupt = &self.budget.interrupt;
                *difficulty =
                    Difficulty::unless_interrupted(&self.puzzle.facts, solution, interrupt);
                if difficulty.is_some() { Stop::Answered } else { Stop::Paused }
            }
        }
    }

    fn known(&self) -> Arc<Known> {
        self.puzzle.progress().known.unwrap_or_default()
    }
}

/// Puts a proof into the store, unless a first look would find it again at once.
pub fn keep(proofs: &ProofStore, facts: &BoardFacts, known: &Known) {
    if known.is_worth_keeping(facts) {
        proofs.remember(facts, Arc::new(known.clone()));
    }
}

#[cfg(test)]
impl Slice {
    pub fn starts_afresh(&self) -> bool {
        self.engine.is_none()
    }

    /// The report of a slice that has searched nothing, so that no test depends on the solver's strength.
    pub fn made_up(mut self, stop: Option<Stop>) -> SliceReport {
        let engine = stop.and_then(|_| self.engine.take().or_else(|| self.start()));
        SliceReport { job: self.job, stop, engine }
    }
}
