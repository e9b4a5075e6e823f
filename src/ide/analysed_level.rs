//! One level, and everything derived from its text.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{Puzzle, Puzzles};
use crate::check::repair::{Repair, repairs};
use crate::check::{Audience, CheckedLevel, Diagnostic};
use crate::solver::{Allowance, Known, Limits};
use crate::syntax::{ParsedLevel, Plan};

/// It lives as long as its text stays the same.
pub struct AnalysedLevel {
    pub checked: CheckedLevel,
    /// Every well-formed level has one.
    pub puzzle: Option<Arc<Puzzle>>,
    /// With the limits that they were looked for in.
    repairs: Mutex<Option<(Limits, Vec<Repair>)>>,
}

impl AnalysedLevel {
    pub(super) fn new(text: &str, plan: &Plan, puzzles: &Puzzles) -> Self {
        let level = ParsedLevel::read(text, plan);
        let puzzle = level.board.as_ref().ok().map(|board| puzzles.get(board));
        let facts = puzzle.as_ref().map(|puzzle| Arc::clone(&puzzle.facts));
        let checked = CheckedLevel::new(text, level, facts);
        if let Some((puzzle, stored)) = puzzle.as_ref().zip(checked.stored.known.as_deref()) {
            puzzle.offer(stored);
        }
        Self { checked, puzzle, repairs: Mutex::new(None) }
    }

    pub(super) fn known(&self) -> Option<Arc<Known>> {
        self.puzzle.as_ref()?.progress().known
    }

    /// All that is wrong with it, as far as is known, with spans in its own text.
    pub(super) fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        let findings = self.checked.findings(self.known().as_deref(), Audience::Editor);
        self.checked.errors_of_form().chain(findings)
    }

    pub(super) fn repairs(&self, allowance: &Allowance) -> Vec<Repair> {
        let mut known = self.repairs.lock();
        known.take_if(|(limits, _)| *limits != allowance.limits);
        if let (None, Some(facts)) = (&*known, self.checked.facts()) {
            let found = repairs(facts, allowance);
            *known = (!allowance.interrupt.is_set()).then_some((allowance.limits, found));
        }
        known.as_ref().map_or_else(Vec::new, |(_, repairs)| repairs.clone())
    }
}
