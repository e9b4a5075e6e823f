//! One level, and everything derived from its text.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{Puzzle, Puzzles};
use crate::board::Square;
use crate::check::unsolvable::Explanation;
use crate::check::{Audience, CheckedLevel, Diagnostic};
use crate::design::{Proposal, repairs};
use crate::solver::{Allowance, Known, Limits};
use crate::syntax::{ParsedLevel, Plan};

/// It lives as long as its text stays the same.
pub struct AnalysedLevel {
    pub checked: CheckedLevel,
    /// Every well-formed level has one.
    pub puzzle: Option<Arc<Puzzle>>,
    repairs: Mutex<Option<Box<Repairs>>>,
}

/// With what they were looked for from.
struct Repairs {
    limits: Limits,
    at_fault: Vec<Square>,
    found: Vec<Proposal>,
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

    pub(super) fn repairs(&self, allowance: &Allowance) -> Vec<Proposal> {
        let Some((facts, known)) = self.checked.facts().zip(self.known()) else {
            return Vec::new();
        };
        let explanation = Explanation::of(facts, &known.verdict);
        let at_fault = explanation.map_or_else(Vec::new, |it| it.at_fault(facts.board()));
        let mut kept = self.repairs.lock();
        kept.take_if(|kept| kept.limits != allowance.limits || kept.at_fault != at_fault);
        if kept.is_none() {
            let found = repairs(facts, &at_fault, allowance);
            let repairs = Box::new(Repairs { limits: allowance.limits, at_fault, found });
            *kept = (!allowance.interrupt.is_set()).then_some(repairs);
        }
        kept.as_ref().map_or_else(Vec::new, |kept| kept.found.clone())
    }
}
