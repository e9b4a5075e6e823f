//! The text of a level file, split into levels.

use std::fmt;

use super::{Level, Problem};
use crate::check::{Audience, Examination, Report};
use crate::solver::{Limits, Pool};
use crate::syntax::{Cursor, Dialect, Pack};

/// The levels of a file, in any notation and container that soko reads.
///
/// Reading never fails. A level with a slip in it is still a level, and [`Self::check`] says what
/// is wrong with it.
pub struct Document {
    pub(super) pack: Pack,
}

impl Document {
    /// Reads text.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self { pack: Pack::new(text.into(), Dialect::default()) }
    }

    /// Reads a file's contents in UTF-8, UTF-16 or a legacy encoding. The name decides the
    /// notation of a board that could be in either.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, file_name: &str) -> Self {
        Self { pack: Pack::from_bytes(bytes.into(), Dialect::of_file(file_name)).0 }
    }

    /// The levels in order, valid or not.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = Level> {
        let mut cursor = Cursor::default();
        (0..self.pack.sections().len()).map(move |index| Level::new(&self.pack, index, &mut cursor))
    }

    /// What `soko check` finds, level by level.
    pub fn check(&self, limits: &Limits) -> Vec<Problem> {
        let pack = &self.pack;
        let pool = Pool::new(*limits, 1);
        let mut report = Report::new(Audience::Batch);
        let mut cursor = Cursor::default();
        let mut problems = Vec::new();
        let mut add = |level, found| problems.push(Problem::new(pack, level, found, &mut cursor));
        for index in 0..pack.sections().len() {
            let examination = Examination::new(pack, index, None, &pool);
            examination.add_to(&mut report, pack).for_each(|found| add(Some(index + 1), found));
        }
        if let Some(found) = report.end_document(pack) {
            add(None, found);
        }
        problems
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("levels", &self.pack.sections().len())
            .finish_non_exhaustive()
    }
}
