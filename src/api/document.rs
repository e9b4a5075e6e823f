//! The text of a level file, split into levels.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use super::{Cursor, Examination, Level, Problem};
use crate::check::{self, Duplicates, Severity};
use crate::solver::{Limits, Pool};
use crate::syntax::{self, Dialect, LineIndex, Pack};

/// The levels of a file, in any notation and container that soko reads.
///
/// Reading never fails. A level with a slip in it is still a level, and [`Self::check`] says what
/// is wrong with it.
pub struct Document {
    pub(crate) pack: Pack,
    lines: OnceLock<LineIndex>,
}

impl Document {
    /// Reads text.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self::new(text.into(), Dialect::default())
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
        Self::new(text, Dialect::of_file(file_name))
    }

    fn new(text: String, dialect: Dialect) -> Self {
        Self { pack: Pack::new(text, dialect), lines: OnceLock::new() }
    }

    /// The levels in order, valid or not.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = Level> {
        let mut cursor = Cursor::default();
        (0..self.pack.sections().len()).map(move |index| Level::new(self, index, &mut cursor))
    }

    /// What `soko check` finds, level by level.
    pub fn check(&self, limits: &Limits) -> Vec<Problem> {
        let (pool, mut duplicates) = (Pool::new(*limits, 1), Duplicates::default());
        let (mut problems, mut cursor) = (Vec::new(), Cursor::default());
        let mut report =
            |level, found| problems.push(Problem::new(self, level, found, &mut cursor));
        if self.pack.sections().is_empty() {
            report(None, check::no_levels(Severity::Error));
        }
        for index in 0..self.pack.sections().len() {
            let examination = Examination::new(self, index, &pool);
            examination.report(&mut duplicates, |diagnostic| report(Some(index + 1), diagnostic));
        }
        problems
    }

    /// Made when first asked for, since only a report shows lines.
    pub(crate) fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(self.pack.text()))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("levels", &self.pack.sections().len())
            .finish_non_exhaustive()
    }
}
