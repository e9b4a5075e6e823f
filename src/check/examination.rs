//! Checks one level to the end, with as little search as its findings need.

use std::sync::Arc;

use super::{CheckedLevel, Diagnostic, Report};
use crate::lock::Record;
use crate::solver::{BoardFacts, Known, Pool, Task};
use crate::syntax::Pack;

/// The slow part of checking a level, which needs no other level and so can run on any thread.
pub struct Examination {
    index: usize,
    checked: CheckedLevel,
    known: Option<Known>,
}

impl Examination {
    pub fn new(pack: &Pack, index: usize, record: Option<&Record>, pool: &Pool) -> Self {
        let (level, text) = pack.level(index);
        let facts = level.board.as_ref().ok().map(|board| Arc::new(BoardFacts::new(board.clone())));
        let checked = CheckedLevel::new(text, level, facts, record);
        let known = checked.stored.known.as_deref();
        let solve =
            |(facts, objective)| pool.solve(Task { objective, known, ..Task::new(facts) }).0;
        let known = checked.facts().zip(checked.objective()).map(solve);
        if pack.sections().len() > 1 {
            // The shape is worked out here, so that the thread that reports need not.
            checked.shape();
        }
        Self { index, checked, known }
    }

    /// The level's number, from 1.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    /// Whether the level has errors of form, and so was not solved.
    pub fn is_malformed(&self) -> bool {
        self.checked.facts().is_none()
    }

    pub fn add_to(&self, report: &mut Report, pack: &Pack) -> impl Iterator<Item = Diagnostic> {
        report.level(pack, self.index, &self.checked, self.known.as_ref())
    }
}
