//! The text of a level file, split into levels.

use std::borrow::Cow;
use std::fmt;

use super::{Examination, Level, Problem};
use crate::check::{self, Duplicates, Severity};
use crate::solver::{Limits, Pool};
use crate::syntax::{self, LineIndex, Notation, Section};

/// The levels of a file, in any notation and container that soko reads.
///
/// Reading never fails. A level with a slip in it is still a level, and [`Self::check`] says what
/// is wrong with it.
pub struct Document {
    pub(crate) text: String,
    pub(crate) sections: Vec<Section>,
    pub(crate) lines: LineIndex,
}

/// The last place located in a document, so that a very long line is counted through only once.
#[derive(Default)]
pub struct Cursor {
    offset: usize,
    characters_before: usize,
}

impl Document {
    /// Reads text.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self::new(text.into(), Notation::Sbt)
    }

    /// Reads a file's contents in UTF-8, UTF-16 or a legacy encoding. The name settles the
    /// notation of a board that could be in either.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, file_name: &str) -> Self {
        let mut bytes = bytes.into();
        let text = match syntax::decode(&bytes).text {
            Cow::Owned(text) => text,
            Cow::Borrowed(text) => {
                bytes.drain(..bytes.len() - text.len());
                String::from_utf8(bytes).expect("only a byte order mark was left out")
            }
        };
        Self::new(text, Notation::for_file_name(file_name))
    }

    fn new(text: String, tie_break: Notation) -> Self {
        Self { sections: syntax::scan(&text, tie_break), lines: LineIndex::new(&text), text }
    }

    /// The levels in order, valid or not.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = Level> {
        (0..self.sections.len()).map(|index| Level::new(self, index))
    }

    /// What `soko check` finds, level by level.
    pub fn check(&self, limits: &Limits) -> Vec<Problem> {
        let (pool, mut duplicates) = (Pool::new(*limits, 1), Duplicates::default());
        let (mut problems, mut cursor) = (Vec::new(), Cursor::default());
        let mut report = |level, diagnostic: check::Diagnostic| {
            problems.push(Problem::new(
                level,
                self.locate(diagnostic.span.start, &mut cursor),
                diagnostic,
            ));
        };
        if self.sections.is_empty() {
            report(None, check::no_levels(Severity::Error));
        }
        for index in 0..self.sections.len() {
            let examination = Examination::new(self, index, &pool);
            examination.report(&mut duplicates, |diagnostic| report(Some(index + 1), diagnostic));
        }
        problems
    }

    /// A level, whose spans are in its own part of the text, and that part.
    pub(crate) fn read_level(&self, index: usize) -> (syntax::Level, &str) {
        let Section { span, plan } = &self.sections[index];
        let text = &self.text[span.clone()];
        (syntax::Level::read(text, plan), text)
    }

    /// The line and the character in it, both from 1.
    pub(crate) fn locate(&self, offset: usize, cursor: &mut Cursor) -> (usize, usize) {
        let line = self.lines.line_of(offset);
        let span = self.lines.line_span(line);
        if !span.contains(&cursor.offset) {
            *cursor = Cursor { offset: span.start, characters_before: 0 };
        }
        let between = |start, end| self.text[start..end].chars().count();
        if offset >= cursor.offset {
            cursor.characters_before += between(cursor.offset, offset);
        } else {
            cursor.characters_before -= between(offset, cursor.offset);
        }
        cursor.offset = offset;
        (line + 1, cursor.characters_before + 1)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("levels", &self.sections.len()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_whichever_way_the_cursor_moves() {
        let document = Document::from_text("é日x\r\n日y");
        let cursor = &mut Cursor::default();
        let places = [5, 2, 11, 0, 6, 12].map(|offset| document.locate(offset, cursor));
        assert_eq!(places, [(1, 3), (1, 2), (2, 2), (1, 1), (1, 4), (2, 3)]);
    }
}
