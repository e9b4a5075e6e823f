//! Decides when a document's diagnostics are worked out and published.
//!
//! They go out for each version that is still the newest, and again whenever a verdict changes them.

use std::sync::Arc;

use super::Moment;
use super::durations::{EDIT_PATIENCE, TYPING_PAUSE, VERDICT_GATHERING};
use super::panics::contained;
use super::snapshot::Snapshot;
use super::solving::Solving;
use super::wait::{Milestone, Wait};
use crate::check::Diagnostic;

#[derive(Default)]
pub struct Publisher {
    /// A new version's wait for the verdicts of its edit.
    first_wait: Option<Wait>,
    /// When the verdicts that have come since the last diagnosis are due.
    gathering_ends: Option<Moment>,
    /// Until then, what a board that is being typed still lacks is not marked.
    typing_ends: Option<Moment>,
    is_diagnosing: bool,
    /// What was last published for the newest snapshot.
    published: Option<Vec<Diagnostic>>,
}

/// The task that works out a document's diagnostics.
pub struct Diagnosis {
    pub snapshot: Arc<Snapshot>,
    cursor: Option<usize>,
}

impl Diagnosis {
    pub fn run(&self) -> Vec<Diagnostic> {
        let diagnose = || self.snapshot.analysis.diagnostics(self.cursor);
        contained("checking a document", diagnose).unwrap_or_default()
    }
}

impl Publisher {
    pub fn start_on(&mut self, snapshot: &Snapshot, solving: &Solving, now: Moment) {
        let wait =
            Wait::for_fresh(snapshot.puzzles(), Milestone::Settled, EDIT_PATIENCE, solving, now);
        self.first_wait = Some(wait);
        self.typing_ends = snapshot.cursor.map(|_| now + TYPING_PAUSE);
        self.published = None;
    }

    pub fn note_verdict(&mut self, now: Moment) {
        self.gathering_ends.get_or_insert(now + VERDICT_GATHERING);
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        let first = self.first_wait.as_ref().and_then(Wait::deadline);
        [first, self.gathering_ends, self.typing_ends].into_iter().flatten()
    }

    pub fn next_diagnosis(
        &mut self,
        snapshot: Arc<Snapshot>,
        solving: &Solving,
        now: Moment,
    ) -> Option<Diagnosis> {
        let has_come = |moment: Option<Moment>| moment.is_some_and(|moment| moment <= now);
        let is_due = match &mut self.first_wait {
            Some(wait) => wait.is_over(solving, now),
            None => has_come(self.gathering_ends) || has_come(self.typing_ends),
        };
        if !is_due || self.is_diagnosing {
            return None;
        }
        self.is_diagnosing = true;
        self.first_wait = None;
        self.gathering_ends = None;
        self.typing_ends.take_if(|end| *end <= now);
        let cursor = snapshot.cursor.filter(|_| self.typing_ends.is_some());
        Some(Diagnosis { snapshot, cursor })
    }

    /// Gives the diagnostics back if they are news about the newest version.
    pub fn end_diagnosis(
        &mut self,
        snapshot: &Snapshot,
        found: Vec<Diagnostic>,
    ) -> Option<Vec<Diagnostic>> {
        self.is_diagnosing = false;
        if snapshot.is_outdated() || self.published.as_ref() == Some(&found) {
            return None;
        }
        self.published = Some(found.clone());
        Some(found)
    }
}
