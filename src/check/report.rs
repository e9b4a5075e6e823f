//! The one assembly of a document's diagnostics.

use super::rules::duplicate_level::Duplicates;
use super::rules::no_levels;
use super::{Audience, CheckedLevel, Diagnostic, Severity};
use crate::solver::Known;
use crate::syntax::{Pack, shifted};

/// Takes the levels of one document in order, and gives diagnostics with spans in the document.
pub struct Report {
    audience: Audience,
    duplicates: Duplicates,
    is_across_files: bool,
}

impl Report {
    pub fn new(audience: Audience) -> Self {
        Self { audience, duplicates: Duplicates::default(), is_across_files: false }
    }

    /// A report that takes file after file, and may look for duplicates among them all.
    pub fn of_files(is_across_files: bool) -> Self {
        Self { is_across_files, ..Self::new(Audience::Batch) }
    }

    /// Goes on to the next file, after the one with this name.
    pub fn next_file(&mut self, after: &str) {
        if self.is_across_files {
            self.duplicates.end_file(after.to_owned());
        } else {
            self.duplicates = Duplicates::default();
        }
    }

    /// The diagnostics of the level with this index: its errors of form, then the rest in text order.
    pub fn level<'a>(
        &mut self,
        pack: &Pack,
        index: usize,
        checked: &'a CheckedLevel,
        known: Option<&Known>,
    ) -> impl Iterator<Item = Diagnostic> + use<'a> {
        let start = pack.start_of(index);
        let in_document = move |found: Diagnostic| found.shifted(start);
        let mut found: Vec<_> =
            checked.findings(known, self.audience).into_iter().map(in_document).collect();
        if (self.is_across_files || pack.sections().len() > 1)
            && let Some(shape) = checked.shape()
        {
            let first_row = shifted(&checked.level.grid.first_row(), start);
            found.extend(self.duplicates.check(shape.clone(), index + 1, first_row));
        }
        found.sort_by_key(|found| found.span.start);
        checked.errors_of_form().map(in_document).chain(found)
    }

    /// What there is to say about the document as a whole.
    pub fn end_document(&self, pack: &Pack) -> Option<Diagnostic> {
        let found = no_levels::check(pack)?;
        match self.audience {
            Audience::Batch => Some(found),
            // Every new file starts without a level, so an editor gets only advice, once something
            // is typed.
            Audience::Editor if pack.text().trim_start_matches('\u{feff}').trim().is_empty() => {
                None
            }
            Audience::Editor => Some(Diagnostic { severity: Severity::Information, ..found }),
        }
    }
}
