//! The quote or bracket that touches a board's first or last row, with the code beyond it.
//!
//! ```text
//! rooms = [`#####
//! #@$.#
//! #####`, …
//! ```

use super::line::{Kind, Line};
use super::reader::Reader;
use crate::syntax::lines::{line_end, line_start};
use crate::syntax::marks::Marks;

#[derive(Clone, Copy)]
struct Pair {
    open: &'static str,
    close: &'static str,
}

const fn pair(open: &'static str, close: &'static str) -> Pair {
    Pair { open, close }
}

/// The first is that of a raw string in C++, and the last that of a long string in Lua.
const QUOTES: [Pair; 5] =
    [pair("\"(", ")\""), pair("`", "`"), pair("\"", "\""), pair("'", "'"), pair("[[", "]]")];

/// Only declared tiles are kept in flat lists, and in XSB a bracket is run-length code.
const BRACKETS: [Pair; 3] = [pair("[", "]"), pair("{", "}"), pair("(", ")")];

/// Takes the code off a paragraph's rows, and gives the index of each line where that parts them.
pub fn take_off<'a>(text: &'a str, lines: &mut [Line<'a>], reader: impl Reader) -> Vec<usize> {
    let mut cuts = Vec::new();
    // Most paragraphs are nothing but rows, and a pack of small levels is read in microseconds each.
    if lines.iter().all(|line| line.marks.only(Marks::TILE)) {
        return cuts;
    }
    let mut is_below_row = false;
    for index in 0..lines.len() {
        let line = lines[index];
        let is_above_row = || lines.get(index + 1).is_some_and(is_bare_row);
        if has_signs(&line) && !matches!(line.kind, Kind::Comment | Kind::CommentBlock) {
            let closing = last_row(text, &line, is_above_row(), reader).map(|row| (row, index + 1));
            let opening = || first_row(text, &line, reader).map(|row| (row, index));
            let cut = closing.or_else(|| opening().filter(|_| !is_below_row));
            if let Some((row, end)) = cut {
                lines[index] = row;
                cuts.push(end);
            }
        }
        is_below_row = is_bare_row(&line);
    }
    cuts
}

fn has_signs(line: &Line) -> bool {
    !line.marks.only(Marks::TILE) && line.content.contains(|sign| "`\"'[]{}()".contains(sign))
}

/// Whether the line is a row that no code touches. A sign next to such a row is inside the board,
/// and so a slip.
fn is_bare_row(line: &Line) -> bool {
    line.kind == Kind::Row && !has_signs(line)
}

fn pairs(reader: impl Reader) -> impl Iterator<Item = Pair> {
    let legend = reader.file_legend();
    let brackets = BRACKETS.into_iter().filter(move |_| legend.is_declared());
    let is_no_tile = move |pair: &Pair| {
        pair.open.chars().chain(pair.close.chars()).all(|sign| legend.tile(sign).is_none())
    };
    QUOTES.into_iter().chain(brackets).filter(is_no_tile)
}

/// The row after a sign that opens a string or a list on this line, if a later line closes that.
fn first_row<'a>(text: &'a str, line: &Line, reader: impl Reader) -> Option<Line<'a>> {
    pairs(reader).find_map(|pair| {
        let at = line.start + text[line.start..line.end].rfind(pair.open)?;
        let row = reader.line(text, at + pair.open.len()..line.end);
        // Looking no further than the next opening keeps a text of unclosed ones linear.
        let partner = || {
            let below = &text[line.end..];
            let end = below.find(pair.open).map_or(below.len(), |next| next + pair.open.len());
            Some(line.end + below[..end].find(pair.close)?)
        };
        (row.kind == Kind::Row
            && !row.content.contains(pair.close)
            && pair.spans_lines(text, at)
            && pair.spans_lines(text, partner()?))
        .then_some(row)
    })
}

/// The row before a sign that closes a string or a list, if an earlier line opens that.
fn last_row<'a>(
    text: &'a str,
    line: &Line,
    is_above_row: bool,
    reader: impl Reader,
) -> Option<Line<'a>> {
    pairs(reader).find_map(|pair| {
        let at = line.start + text[line.start..line.end].find(pair.close)?;
        let row = reader.line(text, line.start..at);
        let opens_the_next =
            || text[at + pair.close.len()..line.end].trim_end().ends_with(pair.open);
        let partner = || {
            let start = text[..line.start].rfind(pair.close).unwrap_or(0);
            Some(start + text[start..line.start].rfind(pair.open)?)
        };
        (row.kind == Kind::Row
            && (!is_above_row || opens_the_next())
            && !row.content.contains(pair.open)
            && pair.spans_lines(text, at)
            && pair.spans_lines(text, partner()?))
        .then_some(row)
    })
}

impl Pair {
    /// Whether the sign at this offset is neither paired on its own line nor an apostrophe.
    fn spans_lines(self, text: &str, at: usize) -> bool {
        let line = &text[line_start(text, at)..line_end(text, at)];
        let is_apostrophe = text[at..].starts_with('\'')
            && text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric);
        let spans_lines = match line.split(self.open).collect::<Vec<_>>()[..] {
            // In a list, the line that closes one string may open the next.
            [_, between, after] => between.starts_with(',') && after.trim().is_empty(),
            ref parts => parts.len() % 2 == 0,
        };
        self.open != self.close || spans_lines && !is_apostrophe
    }
}
