//! Boards in run-length code, such as `5#|#@$.#|5#`.

use super::rows;
use crate::board::MAX_SIDE;
use crate::syntax::form_error::{BadCode, BadContainer, FormError, TooLarge};
use crate::syntax::grid::Grid;
use crate::syntax::legend::Legend;
use crate::syntax::lines::line_spans;
use crate::syntax::run_length::RunLengthCode;
use crate::syntax::span::{Span, span_in};

/// The board's code as one stream. The end of a line ends a row, as a `|` does.
fn parse(text: &str, body: Span) -> Result<RunLengthCode, (Span, BadCode)> {
    let indent = rows::indentation(text, body.clone());
    let lines = line_spans(text, body.clone()).zip(rows::rows(text, body));
    let letters = lines.flat_map(|(line, row)| {
        let start = rows::row_start(text, &line, indent);
        let end = span_in(text, row).end;
        let letters = text[start..end].char_indices().map(move |(at, letter)| (start + at, letter));
        // A count at the end of a line is left without a row end, so that it repeats none.
        let is_ended =
            row.trim_end_matches(')').ends_with(|c: char| c == '|' || c.is_ascii_digit());
        letters.chain((!is_ended).then_some((end, '|')))
    });
    RunLengthCode::parse(letters)
}

/// The number of squares that the code stands for, found without expanding it.
pub fn squares(text: &str, body: Span, first_row: Span) -> Result<u64, FormError> {
    let size = match parse(text, body) {
        Ok(code) => code.size(),
        Err((_, BadCode::TooDeep)) => {
            return Err(FormError::too_large(first_row, TooLarge::Nesting));
        }
        Err((span, cause)) => {
            return Err(FormError::bad_container(span, BadContainer::RunLength(cause)));
        }
    };
    if size.width.max(size.height()) > MAX_SIDE as u64 {
        return Err(FormError::too_large(first_row, TooLarge::Side));
    }
    Ok(size.width.max(1) * size.height())
}

pub fn grid(text: &str, body: Span, legend: Legend) -> Result<Grid, TooLarge> {
    let mut grid = Grid::of_cells(legend, body.clone());
    if let Some(first_line) = rows::rows(text, body.clone()).next() {
        grid.first_row = span_in(text, first_line);
    }
    let mut end = body.start;
    for (at, letter) in parse(text, body).into_iter().flat_map(RunLengthCode::expand) {
        if letter == '|' {
            grid.end_row(end.max(at))?;
        } else {
            grid.push_cell(at..at + letter.len_utf8())?;
            end = end.max(at + letter.len_utf8());
        }
    }
    Ok(grid)
}
