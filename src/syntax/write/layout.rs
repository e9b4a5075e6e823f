//! The blanks and whole lines that may be rearranged, where that is what was asked for.

use crate::syntax::lines::{line_after, line_end, line_ending, line_start, trim};
use crate::syntax::pack::Pack;
use crate::syntax::section::{NotePlace, Section};
use crate::syntax::span::{Span, shifted};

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

/// Two whole lines or two whole levels, one right after the other.
#[derive(Clone)]
pub struct Neighbours([Span; 2]);

impl Neighbours {
    /// The line that a place is on, and the next.
    pub fn lines(text: &str, offset: usize) -> Option<Self> {
        let upper = line_start(text, offset)..line_end(text, offset);
        let lower = line_after(text, upper.end)?;
        Some(Self([upper, lower]))
    }

    /// The level that has this index, and the next. They must be lines of text or items of one
    /// list, since anywhere else the order may mean something to a program.
    pub fn levels(pack: &Pack, index: usize) -> Option<Self> {
        let text = pack.text();
        let [upper, lower] = pack.sections().get(index..)?.first_chunk()?.each_ref();
        let is_text = |Section { plan, .. }: &Section| {
            plan.note_place == NotePlace::Lines
                && !plan.container.is_literal()
                && !plan.may_be_in_program
        };
        if is_text(upper) && is_text(lower) {
            let lines = |span: &Span| line_start(text, span.start)..line_end(text, span.end);
            let spans = [lines(&upper.span), lines(&lower.span)];
            return (spans[0].end < spans[1].start).then_some(Self(spans));
        }
        let item = |Section { span, plan }: &Section| {
            let body = shifted(&plan.body, span.start);
            match plan.note_place {
                NotePlace::OwnObject | NotePlace::Element | NotePlace::Comments => {
                    Some(span.clone())
                }
                NotePlace::Code => Some(span.start..body.end),
                NotePlace::Lines => plan.container.is_literal().then_some(body),
            }
        };
        let spans = [item(upper)?, item(lower)?];
        matches!(trim(&text[spans[0].end..spans[1].start]), "" | ",").then_some(Self(spans))
    }

    pub fn spans(&self) -> [Span; 2] {
        self.0.clone()
    }
}
