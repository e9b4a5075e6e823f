//! The input of UVa 589: a `rows columns` line before each S/B/T board, and `0 0` at the end.

use super::rows;
use crate::syntax::form_error::{BadContainer, FormError};
use crate::syntax::legend::Legend;
use crate::syntax::lines::{is_blank, line_end, line_spans, line_start, trim};
use crate::syntax::section::{Container, NotePlace, Section, gap_before};
use crate::syntax::span::{Span, span_in};

/// The rows and columns that a size line states.
type Size = (u32, u32);

pub const END: Size = (0, 0);

pub fn size(line: &str) -> Option<Size> {
    let mut numbers = trim(line).split_whitespace().map(|number| number.parse().ok());
    let size = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(size)
}

/// The last line that is not blank before an offset, if it ends as a size line does.
fn numeric_line_above(text: &str, offset: usize) -> Option<Span> {
    let before = text[..offset].trim_end_matches(is_blank);
    let is_numeric = before.ends_with(|c: char| c.is_ascii_digit());
    is_numeric.then(|| line_start(text, before.len())..before.len())
}

pub fn size_line_above(text: &str, offset: usize) -> Option<(Span, Size)> {
    let line = numeric_line_above(text, offset)?;
    Some((line.clone(), size(&text[line]).filter(|&size| size != END)?))
}

/// The size line that starts a body.
pub fn size_line(text: &str, body_start: usize) -> Span {
    span_in(text, trim(&text[body_start..line_end(text, body_start)]))
}

/// The rows under the size line that starts a body.
pub fn rows(text: &str, body: Span) -> Span {
    let rest = text[size_line(text, body.start).end..body.end].trim_start_matches(is_blank);
    let rows = &text[line_start(text, span_in(text, rest).start)..body.end];
    span_in(text, rows.trim_start_matches('\u{feff}'))
}

/// Makes each size line part of its board, and checks it.
pub fn attach_size_lines(text: &str, sections: &mut Vec<Section>) {
    let last_line = numeric_line_above(text, text.len());
    let is_ended = last_line.is_some_and(|line| size(&text[line]) == Some(END));
    let mut has_size_lines = false;
    for index in 0..sections.len() {
        let gap = gap_before(text, sections, index);
        // Boards before the first size line may be no part of the input.
        let is_required =
            is_ended && (has_size_lines || trim(&text[gap.clone()]).starts_with(char::is_numeric));
        has_size_lines |= attach(text, gap, &mut sections[index], is_required);
    }
    if has_size_lines {
        add_boardless_size_lines(text, sections);
    }
}

/// Tells whether the board has a size line.
fn attach(text: &str, gap: Span, section: &mut Section, is_required: bool) -> bool {
    let plan = &section.plan;
    if (plan.container, plan.note_place, plan.legend)
        != (Container::Plain, NotePlace::Lines, Legend::SBT)
    {
        return false;
    }
    let body = section.plan.body.clone();
    let Some((line, stated)) =
        size_line_above(text, body.start).filter(|(line, _)| line.start >= gap.start)
    else {
        if is_required {
            let above =
                line_spans(text, gap).map(|line| trim(&text[line])).filter(|line| !line.is_empty());
            let place = above.last().or(rows::rows(text, body.clone()).next());
            let span = place.map_or(body, |place| span_in(text, place));
            section.add_error(FormError::bad_container(span, BadContainer::MissingSize));
        }
        return false;
    };
    // A single row of another width is that row's error, and is reported as ragged.
    let widths = rows::rows(text, body.clone()).map(|row| row.chars().count() as u32);
    let width = widths.clone().find(|&width| width == stated.1).or(widths.clone().max());
    let found = (widths.count() as u32, width.unwrap_or(0));
    *section = Section::new(line.start..body.end, Container::Uva, Legend::SBT);
    if found != stated {
        let cause = BadContainer::WrongSize { stated, found };
        section.add_error(FormError::bad_container(size_line(text, line.start), cause));
    }
    true
}

fn add_boardless_size_lines(text: &str, sections: &mut Vec<Section>) {
    let lines =
        (0..=sections.len()).flat_map(|index| line_spans(text, gap_before(text, sections, index)));
    let boardless: Vec<Section> = lines
        .filter(|line| size(&text[line.clone()]).is_some_and(|size| size != END))
        .map(|line| {
            let error =
                FormError::bad_container(size_line(text, line.start), BadContainer::MissingRows);
            Section::refused(line, Legend::SBT, error)
        })
        .collect();
    sections.extend(boardless);
    sections.sort_by_key(|section| section.span.start);
}
