//! Applies the rules to one level.

use std::sync::{Arc, OnceLock};

use super::rules::duplicate_level::Shape;
use super::rules::pushes_mismatch::Keeper;
use super::rules::{
    already_solved, form, open_wall, pushes_mismatch, unclear_title, undecided, unread_solution,
    unsolvable,
};
use super::{Diagnostic, StoredSolutions};
use crate::lock::Record;
use crate::solver::{BoardFacts, Known, Objective};
use crate::syntax::{ParsedLevel, RecordedPushes};

/// Who a report is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// The document is being written, and its levels may still be being solved.
    Editor,
    /// The document and the solving are finished, as on the command line.
    Batch,
}

/// A level, with what the rules find in it before there is a verdict.
pub struct CheckedLevel {
    pub level: ParsedLevel,
    /// Every well-formed level has facts.
    facts: Option<Arc<BoardFacts>>,
    before_solving: Vec<Diagnostic>,
    /// Each `Pushes:` that is checked.
    counts: Box<[RecordedPushes]>,
    keeper: Keeper,
    pub stored: StoredSolutions,
    shape: OnceLock<Arc<Shape>>,
}

impl CheckedLevel {
    /// `text` is the level's own, and `facts` are of its board if it has one. Its record in the lock
    /// counts as fields would, unless it has a count of its own.
    pub fn new(
        text: &str,
        level: ParsedLevel,
        facts: Option<Arc<BoardFacts>>,
        record: Option<&Record>,
    ) -> Self {
        let mut found = Vec::from_iter(unclear_title::check(&level));
        found.extend(unread_solution::check(&level));
        let mut stored = StoredSolutions::default();
        let (counts, keeper): (Box<[_]>, _) = match record.and_then(|record| record.pushes) {
            count @ Some(_) if level.pushes.is_none() => {
                ([RecordedPushes { count, span: level.grid.first_row() }].into(), Keeper::Lock)
            }
            _ => (level.push_counts(text).into(), Keeper::Field),
        };
        if let Some(facts) = &facts {
            found.extend(already_solved::check(&level.grid, facts.board()));
            found.extend(open_wall::check(&level.grid, facts));
            found.extend(counts.iter().filter_map(pushes_mismatch::check_number));
            stored = StoredSolutions::replay(text, &level, facts.board(), |bad| found.push(bad));
            stored.replay_record(record, facts.board());
        }
        Self { level, facts, before_solving: found, counts, keeper, stored, shape: OnceLock::new() }
    }

    pub fn facts(&self) -> Option<&BoardFacts> {
        self.facts.as_deref()
    }

    /// What the rules need of the solver. They need nothing if a stored solution replays and no
    /// count is recorded.
    pub fn objective(&self) -> Option<Objective> {
        if self.counts.iter().any(|recorded| recorded.count.is_some()) {
            return Some(Objective::FewestPushes);
        }
        self.stored.best.is_none().then_some(Objective::AnySolution)
    }

    /// The level's errors of form. A board can have millions, so they are worded as they are taken.
    pub fn errors_of_form(&self) -> impl Iterator<Item = Diagnostic> {
        form::check(&self.level)
    }

    /// All the findings but the errors of form, given what is known so far.
    pub fn findings(&self, known: Option<&Known>, audience: Audience) -> Vec<Diagnostic> {
        let mut found = self.before_solving.clone();
        if let Some(facts) = self.facts()
            && let Some(known @ Known { verdict, .. }) = known
        {
            found.extend(unsolvable::check(&self.level.grid, facts, verdict));
            let stored_pushes = self.stored.best.map(|best| best.pushes);
            let is_batch = audience == Audience::Batch;
            let unsolved = undecided::check(&self.level.grid, known)
                .filter(|_| is_batch && stored_pushes.is_none());
            for recorded in &self.counts {
                let mismatch =
                    pushes_mismatch::check_count(recorded, self.keeper, verdict, stored_pushes);
                let doubt = || {
                    undecided::check_count(recorded, self.keeper, known, stored_pushes)
                        .filter(|_| is_batch && unsolved.is_none())
                };
                found.extend(mismatch.or_else(doubt));
            }
            found.extend(unsolved);
        }
        found
    }

    pub(super) fn shape(&self) -> Option<&Arc<Shape>> {
        self.facts().map(|facts| self.shape.get_or_init(|| Arc::new(Shape::of(facts))))
    }
}
