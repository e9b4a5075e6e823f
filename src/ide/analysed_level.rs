//! One level, and everything derived from its text.

use std::sync::Arc;

use super::{Puzzle, Puzzles};
use crate::check::{Audience, CheckedLevel, Diagnostic};
use crate::lock::Record;
use crate::solver::{Archive, Known};
use crate::syntax::{ParsedLevel, Plan};

/// A level is analysed again only when its text or its record changes.
pub struct AnalysedLevel {
    pub checked: CheckedLevel,
    /// Every well-formed level has one.
    pub puzzle: Option<Arc<Puzzle>>,
    /// What the lock holds of it.
    pub record: Option<Arc<Record>>,
}

impl AnalysedLevel {
    pub(super) fn new(
        text: &str,
        plan: &Plan,
        record: Option<Arc<Record>>,
        puzzles: &Puzzles,
    ) -> Self {
        let level = ParsedLevel::read(text, plan);
        let puzzle = level.board.as_ref().ok().map(|board| puzzles.get(board));
        let facts = puzzle.as_ref().map(|puzzle| Arc::clone(&puzzle.facts));
        let checked = CheckedLevel::new(text, level, facts, record.as_deref());
        // A twin of this board may have its first look sooner.
        if let Some((facts, stored)) = checked.facts().zip(checked.stored.known.as_deref())
            && facts.has_several_boxes()
        {
            puzzles.proofs.remember(facts, Arc::new(stored.clone()));
        }
        Self { checked, puzzle, record }
    }

    pub(super) fn known(&self) -> Option<Arc<Known>> {
        self.puzzle.as_ref()?.progress().known
    }

    /// All that is wrong with it, as far as is known, with spans in its own text.
    pub(super) fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        let findings = self.checked.findings(self.known().as_deref(), Audience::Editor);
        self.checked.errors_of_form().chain(findings)
    }
}
