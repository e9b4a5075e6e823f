//! Finds rows that have come off their board, so that no verdict is given for the rest of it.

use super::line::{Kind, Line, comment, field};
use super::{reader, rows};
use crate::syntax::form_error::{FormError, FormErrorKind};
use crate::syntax::lines::{line_before, line_spans, line_start, next_line_start, trim};
use crate::syntax::marks::Marks;
use crate::syntax::moves::are_moves;
use crate::syntax::section::{Container, Plan, Section, gap_before};
use crate::syntax::span::{Span, span_in};

pub fn attach_lost_rows(text: &str, sections: &mut [Section]) {
    for index in 0..sections.len() {
        let before = gap_before(text, sections, index);
        let after = gap_before(text, sections, index + 1);
        let Section { span, plan } = &sections[index];
        let is_alone = [&before, &after].iter().all(|&gap| trim(&text[gap.clone()]).is_empty());
        if is_alone
            || !matches!(plan.container, Container::Plain | Container::Spaced)
            || *span != plan.body
        {
            continue;
        }
        let line_above = |offset| line_before(text, line_start(text, offset));
        let above = std::iter::successors(line_above(span.start), |line| line_above(line.start))
            .take_while(|line| line.start >= before.start);
        let below = line_spans(text, next_line_start(text, span.end).min(after.end)..after.end);
        let lost = [lost_row(text, plan, above, true), lost_row(text, plan, below, false)];
        for span in lost.into_iter().flatten() {
            sections[index].add_error(FormError::new(span, FormErrorKind::StrayRow));
        }
    }
}

/// The first of the lines, or the second behind a blank or a comment, if the board lacks it.
fn lost_row(
    text: &str,
    plan: &Plan,
    lines: impl Iterator<Item = Span>,
    is_above: bool,
) -> Option<Span> {
    let is_skipped = |line: &str| line.is_empty() || comment(line).is_some();
    let span = lines.take(2).find(|line| !is_skipped(trim(&text[line.clone()])))?;
    // Most boards have a field next to them, which is quicker told than sorted in full.
    if field(trim(&text[span.clone()])).is_some() {
        return None;
    }
    let line = reader::line(text, span, plan.legend);
    let body = plan.body.clone();
    let is_lacking = if plan.legend.pads_rows() {
        line.kind == Kind::Row
            && line.marks.any(Marks::WALL)
            && rows::is_open(text, body, plan.legend, is_above)
    } else {
        let edge = if is_above { body } else { line_start(text, body.end)..body.end };
        let width = || rows::rows(text, edge).next().map(|row| row.chars().count());
        looks_lost(&line) && width() == Some(line.width())
    };
    is_lacking.then(|| span_in(text, line.content))
}

/// Whether a line near a board looks like one of its rows, rather than a ruler, a title or moves.
pub fn looks_lost(line: &Line) -> bool {
    let content = line.content;
    let is_ruler = || content.chars().all(|c| " *=~`'\"{}[]()".contains(c));
    let is_label = || {
        content.chars().any(|c| c.is_numeric() || c.is_whitespace())
            || content.chars().all(|c| c.is_alphabetic() && !c.is_ascii())
            || are_moves(content)
    };
    (line.kind == Kind::Row || line.kind == Kind::Scrawl && !is_label()) && !is_ruler()
}
