//! Finds rows that have come off an S/B/T board, which has no wall to show the loss.

use super::{Container, plain};
use crate::syntax::line::{Line, trim};
use crate::syntax::line_index::{line_before, line_spans, line_start, next_line_start};
use crate::syntax::rule;
use crate::syntax::scan::{gap_before, is_blank_lines};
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
        if [&before, &after].into_iter().all(|gap| is_blank_lines(&text[gap.clone()])) {
            continue;
        }
        let line_above = |offset| line_before(text, line_start(text, offset));
        let above = std::iter::successors(line_above(body.start), |line| line_above(line.start))
            .take_while(|line| line.start >= before.start);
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
    let is_skipped = |line: &str| line.is_empty() || rule::comment(line).is_some();
    let span = lines.take(2).find(|line| !is_skipped(trim(&text[line.clone()])))?;
    // Most boards have a field next to them, which is quicker told than sorted in full.
    let line = rule::field(trim(&text[span.clone()])).is_none().then(|| Line::new(text, span))?;
    let width = || plain::rows(text, rows).next().map(|row| row.chars().count());
    (rule::looks_lost(&line) && width() == Some(line.width())).then(|| line.content_span(text))
}
