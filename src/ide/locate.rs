//! Which level a line of the document means.

use super::{Analysis, Placed};
use crate::syntax::Span;
use crate::syntax::lines::{line_spans, line_start};

impl Analysis {
    /// The level whose board starts on a line, after `skip` others that do, or else the one that the
    /// line is part of.
    pub fn level_on(&self, line: &Span, skip: usize) -> Option<Placed<'_>> {
        self.levels_starting_on(line).nth(skip).or_else(|| self.level_at(line.end))
    }

    /// The level that is the fewest lines away, and of two the one above.
    pub fn level_near(&self, line: &Span) -> Option<Placed<'_>> {
        let above = self.levels_in(0..line.end).next_back();
        let below = self.levels_in(line.end..self.whole().end).next();
        let lines_between = |level: &Placed| {
            let end = level.start + level.text.len();
            let gap = end.min(line.start)..level.start.max(line.start);
            line_spans(self.text(), gap).count()
        };
        above.into_iter().chain(below).min_by_key(lines_between)
    }

    /// The `skip` that names this level in [`Self::level_on`].
    pub fn skip_of(&self, level: &Placed) -> usize {
        let start = level.first_row().start;
        self.levels_starting_on(&(line_start(self.text(), start)..start)).count()
    }

    fn levels_starting_on(&self, line: &Span) -> impl Iterator<Item = Placed<'_>> + use<'_> {
        let line = line.clone();
        self.levels_in(line.clone()).filter(move |level| line.contains(&level.first_row().start))
    }
}
