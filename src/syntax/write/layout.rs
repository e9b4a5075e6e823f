//! The blanks and whole lines that may be rearranged, where that is what was asked for.

use crate::syntax::lines::{line_after, line_end, line_ending, line_start, trim};
use crate::syntax::span::Span;

/// A span with nothing but blanks and line ends.
#[derive(Clone)]
pub struct Blanks {
    span: Span,
    line_break: &'static str,
}

impl Blanks {
    pub fn at(text: &str, span: Span) -> Option<Self> {
        let blanks = &text[span.clone()];
        let line_break = line_ending(if blanks.contains(['\n', '\r']) { blanks } else { text });
        trim(blanks).is_empty().then_some(Self { span, line_break })
    }

    pub fn span(&self) -> Span {
        self.span.clone()
    }

    /// The line end that these blanks use, or else the document.
    pub fn line_break(&self) -> &'static str {
        self.line_break
    }
}

/// Two whole lines, one right under the other.
#[derive(Clone)]
pub struct NeighbouringLines([Span; 2]);

impl NeighbouringLines {
    /// The line that a place is on, and the next.
    pub fn from(text: &str, offset: usize) -> Option<Self> {
        let upper = line_start(text, offset)..line_end(text, offset);
        let lower = line_after(text, upper.end)?;
        Some(Self([upper, lower]))
    }

    pub fn spans(&self) -> [Span; 2] {
        self.0.clone()
    }
}
