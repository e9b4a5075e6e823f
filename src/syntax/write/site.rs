//! One level in its pack, as everything that edits it sees it.

use crate::syntax::level::ParsedLevel;
use crate::syntax::lines::line_ending;
use crate::syntax::pack::Pack;
use crate::syntax::section::Plan;
use crate::syntax::span::{Span, shifted};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub pack: &'a Pack,
    pub index: usize,
    pub level: &'a ParsedLevel,
    /// The text of the level's section, which the level's spans are in.
    pub text: &'a str,
    pub plan: &'a Plan,
}

impl<'a> Site<'a> {
    /// `level` is the one that the pack has at this index.
    pub fn new(pack: &'a Pack, index: usize, level: &'a ParsedLevel) -> Self {
        let (text, plan) = pack.source(index);
        Self { pack, index, level, text, plan }
    }

    /// A span of the section as a span of the document.
    pub fn locate(&self, span: &Span) -> Span {
        shifted(span, self.start())
    }

    pub fn start(&self) -> usize {
        self.pack.start_of(self.index)
    }

    pub fn line_break(&self) -> &'static str {
        line_ending(self.pack.text())
    }
}
