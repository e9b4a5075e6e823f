//! Boards with a row on each line.

use super::line::{comment, without_remark};
use super::spaced::squares;
use crate::board::{MAX_SIDE, Square, SquareSet, Tile};
use crate::syntax::form_error::TooLarge;
use crate::syntax::grid::Grid;
use crate::syntax::legend::Legend;
use crate::syntax::lines::{follows_text, indent, line_end, line_spans, trim};
use crate::syntax::span::{Span, span_in};

/// The rows of a board, without indentation, trailing blanks and remarks.
pub fn rows(text: &str, body: Span) -> impl Iterator<Item = &str> + Clone {
    line_spans(text, body).map(|line| row_of(&text[line]))
}

/// What follows each row on its line.
pub fn remarks(text: &str, body: Span) -> impl Iterator<Item = &str> {
    line_spans(text, body).map(|line| {
        let row = span_in(text, row_of(&text[line.clone()]));
        text[row.end..line.end].trim_end()
    })
}

fn row_of(line: &str) -> &str {
    let content = trim(line);
    // What starts like a comment is a slip, or it would not have been taken for a row.
    if comment(content).is_some() { content } else { without_remark(content) }
}

/// Where the squares on a line end.
fn row_end(text: &str, line: Span, legend: Legend) -> usize {
    let end = span_in(text, row_of(&text[line.clone()])).end;
    let rest = &text[end..line.end];
    if legend.counts_trailing_spaces() && trim(rest).is_empty() {
        line.end - rest.trim_start_matches(' ').len()
    } else {
        end
    }
}

/// The blanks that all lines start with. A first row that follows a quote has no say in them.
pub fn indentation(text: &str, body: Span) -> &str {
    let lines = line_spans(text, body.clone()).skip(follows_text(text, body.start).into());
    let mut indents = lines.map(|line| indent(&text[line]));
    let mut common = indents.next().unwrap_or_default();
    while !common.is_empty()
        && let Some(indent) = indents.next()
    {
        let shared = common.chars().zip(indent.chars()).take_while(|(a, b)| a == b);
        common = &common[..shared.map(|(blank, _)| blank.len_utf8()).sum()];
    }
    common
}

/// Where the squares on a line start.
pub fn row_start(text: &str, line: &Span, indentation: &str) -> usize {
    line.start + if text[line.clone()].starts_with(indentation) { indentation.len() } else { 0 }
}

pub fn grid(text: &str, body: Span, legend: Legend) -> Result<Grid, TooLarge> {
    let first_line = body.start..line_end(text, body.start).min(body.end);
    let height = body.len() / (first_line.len() + 1) + 1;
    let mut grid = Grid::of_bytes(legend, body.clone(), height);
    let indent = indentation(text, body.clone());
    let row = |line| row_start(text, &line, indent)..row_end(text, line, legend);
    let mut rows = line_spans(text, body.clone()).map(row);
    if is_bare_rectangle(&text.as_bytes()[body.clone()], first_line.len()) {
        let mut starts = body.step_by(first_line.len() + 1);
        starts.try_for_each(|start| grid.push_bytes(start..start + first_line.len()))?;
    } else if text[body.clone()].is_ascii() || rows.clone().all(|row| text[row].is_ascii()) {
        rows.try_for_each(|row| grid.push_bytes(row))?;
    } else {
        grid = Grid::of_cells(legend, body);
        for row in rows {
            grid.push_letters(text, row.clone())?;
            grid.end_row(row.end)?;
        }
    }
    grid.first_row = span_in(text, row_of(&text[first_line]));
    Ok(grid)
}

pub fn spaced_grid(text: &str, body: Span, legend: Legend) -> Result<Grid, TooLarge> {
    let mut grid = Grid::of_cells(legend, body.clone());
    let indent = indentation(text, body.clone());
    for (line, row) in line_spans(text, body.clone()).zip(rows(text, body.clone())) {
        let written = span_in(text, row);
        let mut end = written.start;
        for square in squares(row, legend).map(|square| span_in(text, square)) {
            end = square.end;
            grid.push_cell(square)?;
        }
        grid.end_row(end)?;
        let with_indent = &text[row_start(text, &line, indent)..written.end];
        grid.may_hide_squares |= !row.contains(',') && with_indent.contains("  ");
    }
    grid.first_row = rows(text, body.clone()).next().map_or(body, |row| span_in(text, row));
    Ok(grid)
}

/// Whether the lines are all this wide, with no blank or remark. They then need no search for
/// their ends, which saves a few per cent of the time for a one-box level.
fn is_bare_rectangle(lines: &[u8], width: usize) -> bool {
    // Without a branch, the compiler tests many bytes at once.
    let is_bare = |byte: u8| byte.is_ascii_graphic() & (byte != b';') & (byte != b'/');
    let are_bare = lines.iter().fold(true, |all, &byte| all & (is_bare(byte) | (byte == b'\n')));
    let mut line_ends = lines.iter().skip(width).step_by(width + 1);
    lines.len() % (width + 1) == width
        && are_bare
        && memchr::memchr_iter(b'\n', lines).count() == line_ends.len()
        && line_ends.all(|&byte| byte == b'\n')
}

/// Whether the wall round XSB rows is open at their top or their bottom: a piece can get to a
/// square of that row between two of its walls.
///
/// ```text
/// #  #  open at the top    ## ##  closed
/// #@ #                     #@###
/// ####                     ###
/// ```
pub fn is_open(text: &str, body: Span, legend: Legend, at_top: bool) -> bool {
    let lines: Vec<&str> = line_spans(text, body).map(|line| &text[line]).collect();
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let row = if at_top { 0 } else { lines.len() - 1 };
    let mut walls = lines[row].chars().enumerate().filter(|&(_, letter)| legend.is_wall(letter));
    let Some(((first, _), (last, _))) = walls.next().zip(walls.last()) else { return false };
    // A line with a `|` is several rows, of which the outer ones are walls.
    let is_coded = lines[row].contains('|') && !legend.is_declared();
    if width.max(lines.len()) > MAX_SIDE || is_coded {
        return false;
    }
    let mut floor = SquareSet::new(width, lines.len());
    let mut pieces = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        for (column, letter) in
            line.chars().enumerate().filter(|&(_, letter)| !legend.is_wall(letter))
        {
            floor.insert(Square::new(row, column));
            // A box on a target may be decoration.
            if !matches!(legend.tile(letter), None | Some(Tile::Floor | Tile::BoxOnTarget)) {
                pieces.push(Square::new(row, column));
            }
        }
    }
    // Rows without a piece may have lost them with the row that is missing.
    let inside = if pieces.is_empty() { floor } else { floor.connected_to(pieces) };
    (first..last).any(|column| inside.contains(Square::new(row, column)))
}
