//! Finds rows that have come off an S/B/T board, which has no wall to show the loss.

use super::{Container, plain};
use crate::syntax::line::Line;
use crate::syntax::line_index::{line_before, line_spans, line_start, next_line_start};
use crate::syntax::rule::{self, Kind};
use crate::syntax::scan::gap_before;
use crate::syntax::{Fault, FaultKind, Notation, Section, Span};

pub(super) fn attach_lost_rows(text: &str, sections: &mut [Section]) {
    for index in 0..sections.len() {
        let plan = &sections[index].plan;
        if plan.notation != Notation::Sbt || !matches!(plan.container, Container::Plain(_)) {
            continue;
        }
        let body = plan.body.clone();
        let (before, after) =
            (gap_before(text, sections, index), gap_before(text, sections, index + 1));
        let is_empty =
            |gap: &Span| text.as_bytes()[gap.clone()].iter().all(u8::is_ascii_whitespace);
        if is_empty(&before) && is_empty(&after) {
            continue;
        }
        let above =
            std::iter::successors(line_before(text, line_start(text, body.start)), |line| {
                line_before(text, line.start)
            })
            .take_while(|line| line.start >= before.start && before.end == body.start);
        let below = line_spans(text, next_line_start(text, body.end).min(after.end)..after.end);
        let last_row = line_start(text, body.end)..body.end;
        let lost = [lost_row(text, above, body.clone()), lost_row(text, below, last_row)];
        for span in lost.into_iter().flatten() {
            sections[index].add_fault(Fault::new(span, FaultKind::StrayRow));
        }
    }
}

/// The first of the lines, or the second behind a blank or a comment, if it matches the first row.
fn lost_row(text: &str, lines: impl Iterator<Item = Span>, rows: Span) -> Option<Span> {
    let mut lines = lines.take(2).map(|line| Line::new(text, line));
    let line = lines.find(|line| !matches!(line.kind, Kind::Blank | Kind::Comment))?;
    let width = plain::rows(text, rows).next()?.chars().count();
    (line.width() == width && rule::looks_lost(&line)).then(|| line.content_span(text))
}
