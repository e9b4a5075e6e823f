//! One version of a document, read into levels.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::reading::Reading;
use super::{Puzzle, Puzzles};
use crate::check::{self, Diagnostic, Duplicates, Severity, Shortlist};
use crate::syntax::{self, Edit, Notation, Section, Span, shifted};

const MOST_DIAGNOSTICS: usize = 500;

pub struct Analysis {
    text: String,
    tie_break: Notation,
    levels: Vec<(Section, Arc<Reading>)>,
}

/// A level in its place in a document.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    /// From 1.
    pub number: usize,
    pub start: usize,
    pub text: &'a str,
    pub reading: &'a Reading,
}

impl Analysis {
    /// Scans the text, and reads only the levels that `previous` does not hold.
    ///
    /// Also gives the puzzles of those levels.
    pub fn new(
        text: String,
        tie_break: Notation,
        previous: Option<&Self>,
        puzzles: &Puzzles,
    ) -> (Self, Vec<Arc<Puzzle>>) {
        let sections = syntax::scan(&text, tie_break);
        let (old_text, old) = previous.map_or(("", &[][..]), |old| (&old.text, &old.levels));
        // Most levels lie before or after the edit, and comparing them is quicker than hashing.
        let is_same =
            |(new, (old, _)): &(&Section, &(Section, _))| new.key(&text) == old.key(old_text);
        let before = sections.iter().zip(old).take_while(is_same).count();
        let from_end = sections[before..].iter().rev().zip(old[before..].iter().rev());
        let after = from_end.take_while(is_same).count();
        let (old_before, old_rest) = old.split_at(before);
        let (old_between, old_after) = old_rest.split_at(old_rest.len() - after);

        let mut known: FxHashMap<_, _> = (old_between.iter())
            .map(|(section, reading)| (section.key(old_text), Arc::clone(reading)))
            .collect();
        let mut changed = Vec::new();
        let between = sections[before..sections.len() - after].iter().map(|section| {
            let reading = known.entry(section.key(&text)).or_insert_with_key(|(text, plan)| {
                let reading = Reading::new(text, plan, puzzles);
                changed.extend(reading.puzzle.clone());
                Arc::new(reading)
            });
            Arc::clone(reading)
        });
        let kept = |(_, reading): &(Section, Arc<Reading>)| Arc::clone(reading);
        let readings: Vec<_> =
            old_before.iter().map(kept).chain(between).chain(old_after.iter().map(kept)).collect();
        (Self { text, tie_break, levels: sections.into_iter().zip(readings).collect() }, changed)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn whole(&self) -> Span {
        0..self.text.len()
    }

    /// The levels that a span touches.
    pub fn levels_in(&self, span: Span) -> impl DoubleEndedIterator<Item = Placed<'_>> {
        let first = self.levels.partition_point(|(section, _)| section.span.end < span.start);
        let end = self.levels.partition_point(|(section, _)| section.span.start <= span.end);
        (first..end).map(|index| {
            let (section, reading) = &self.levels[index];
            Placed {
                number: index + 1,
                start: section.span.start,
                text: &self.text[section.span.clone()],
                reading,
            }
        })
    }

    pub fn level_at(&self, offset: usize) -> Option<Placed<'_>> {
        self.levels_in(offset..offset).next_back()
    }

    pub fn puzzles_in(&self, span: Span) -> impl Iterator<Item = &Arc<Puzzle>> {
        self.levels_in(span).filter_map(|level| level.reading.puzzle.as_ref())
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        if self.levels.is_empty() && !self.text.trim_start_matches('\u{feff}').trim().is_empty() {
            return vec![check::no_levels(Severity::Information)];
        }
        let mut shortlist = Shortlist::new(MOST_DIAGNOSTICS);
        let mut duplicates = Duplicates::default();
        for level in self.levels_in(self.whole()) {
            shortlist.extend(level.reading.diagnostics().map(|found| found.shifted(level.start)));
            if self.levels.len() > 1
                && let Some(shape) = level.reading.shape()
            {
                shortlist.extend(duplicates.note(shape, level.number, level.first_row()));
            }
        }
        shortlist.finish()
    }

    pub fn tidy(&self) -> Vec<Edit> {
        syntax::tidy(&self.text, self.tie_break)
    }
}

impl Placed<'_> {
    /// Moves a span from the level's text into the document.
    pub fn locate(&self, span: &Span) -> Span {
        shifted(span, self.start)
    }

    pub fn locate_edit(&self, edit: Edit) -> Edit {
        Edit { span: self.locate(&edit.span), ..edit }
    }

    pub fn first_row(&self) -> Span {
        self.locate(&self.reading.level.places.first_row())
    }

    /// The title, or `Level 3` for want of one.
    pub fn name(&self) -> String {
        let title = self.reading.level.title.as_ref().map(|title| title.text.trim());
        title
            .filter(|title| !title.is_empty())
            .map_or_else(|| format!("Level {}", self.number), str::to_owned)
    }
}

/// Whether two spans overlap or meet.
pub(super) fn touch(one: &Span, other: &Span) -> bool {
    one.start <= other.end && other.start <= one.end
}
