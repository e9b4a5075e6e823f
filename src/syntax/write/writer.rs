//! What every edit to one level starts from and ends with.

use super::read_back::{Meaning, Refusal, checked};
use crate::syntax::level::ParsedLevel;
use crate::syntax::lines::line_ending;
use crate::syntax::pack::Pack;
use crate::syntax::section::Plan;
use crate::syntax::span::{Edit, shifted};

/// Edits to the document, in order, that have been read back.
pub type Written = Result<Vec<Edit>, Refusal>;

/// Writes to one level of a pack.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub(super) pack: &'a Pack,
    pub(super) index: usize,
    pub(in crate::syntax) level: &'a ParsedLevel,
    /// The section's.
    pub(super) text: &'a str,
    pub(super) plan: &'a Plan,
}

impl<'a> Writer<'a> {
    /// `level` is the one that the pack has at this index.
    pub fn new(pack: &'a Pack, index: usize, level: &'a ParsedLevel) -> Self {
        let (text, plan) = pack.source(index);
        Self { pack, index, level, text, plan }
    }

    pub(super) fn meaning(&self) -> Meaning {
        Meaning::of(self.level, self.text, self.plan)
    }

    pub(super) fn line_break(&self) -> &'static str {
        line_ending(self.pack.text())
    }

    /// Edits to the section as edits to the document.
    pub(super) fn located(&self, edits: impl IntoIterator<Item = Edit>) -> Vec<Edit> {
        let start = self.pack.start_of(self.index);
        edits.into_iter().map(|edit| Edit { span: shifted(&edit.span, start), ..edit }).collect()
    }

    /// Gives edits to the document back if they change this level alone, and it passes the test.
    pub(super) fn checked(
        &self,
        edits: Vec<Edit>,
        is_intended: impl Fn(&Meaning) -> bool,
    ) -> Written {
        checked(self.pack, edits, |index| index == self.index, |_, found| is_intended(found))
    }

    /// The first way to edit the document that gives the level this meaning.
    pub(super) fn first_that_means(
        &self,
        intended: &Meaning,
        ways: impl IntoIterator<Item = Vec<Edit>>,
    ) -> Written {
        let mut written = Err(Refusal::NoPlace);
        for edits in ways {
            written = self.checked(edits, |found| intended.is_met_by(found));
            if written.is_ok() {
                break;
            }
        }
        written
    }
}
