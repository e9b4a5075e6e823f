//! Boards with a row on each line.

use crate::board::MAX_SIDE;
use crate::syntax::fault::TooLarge;
use crate::syntax::line::{Line, is_blank, trim};
use crate::syntax::line_index::{line_end, line_spans};
use crate::syntax::notation::Marks;
use crate::syntax::{Notation, Places, Span, rule, span_in};

/// Padding up to this many squares for each written byte costs nothing worth counting.
const FREE_SQUARES_PER_BYTE: usize = 16;

/// What the scan saw of a board's lines, so that reading need not look again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::syntax) struct Layout {
    pub height: u32,
    /// Set if the lines are nothing but tiles, this many each, with line ends of one length.
    even_width: Option<u16>,
}

/// Adjacent rows.
pub(super) struct Run {
    pub span: Span,
    pub marks: Marks,
    height: usize,
    /// In bytes.
    widest: usize,
    is_even: bool,
}

impl Run {
    pub fn new(line: &Line) -> Self {
        let width = line.end - line.start;
        Self {
            span: line.start..line.end,
            marks: line.marks,
            height: 1,
            widest: width,
            is_even: line.content.len() == width,
        }
    }

    pub fn extend(&mut self, next: &Self) {
        self.is_even &= next.is_even && next.widest == self.widest;
        self.span.end = next.span.end;
        self.marks |= next.marks;
        self.height += next.height;
        self.widest = self.widest.max(next.widest);
    }

    /// The size of a board that is nearly all padding, and 0 for any other.
    pub fn unwritten_squares(&self) -> u64 {
        let squares = self.height.min(MAX_SIDE) * self.widest.min(MAX_SIDE);
        if squares > FREE_SQUARES_PER_BYTE * self.span.len() { squares as u64 } else { 0 }
    }

    pub fn layout(&self, text: &str) -> Layout {
        let line_ends = self.span.len().saturating_sub(self.height * self.widest);
        let is_even = self.is_even
            && [self.height - 1, 2 * (self.height - 1)].contains(&line_ends)
            && self.marks.only(Marks::TILE)
            && text[self.span.clone()].is_ascii();
        let even_width = u16::try_from(self.widest).ok().filter(|_| is_even);
        Layout { height: self.height as u32, even_width }
    }
}

/// The rows of a board, without indentation, trailing blanks and remarks.
pub(in crate::syntax) fn rows(text: &str, body: Span) -> impl Iterator<Item = &str> + Clone {
    line_spans(text, body).map(|line| row_of(&text[line]))
}

/// What follows each row on its line.
pub(in crate::syntax) fn remarks(text: &str, body: Span) -> impl Iterator<Item = &str> {
    line_spans(text, body).map(|line| {
        let row = span_in(text, row_of(&text[line.clone()]));
        text[row.end..line.end].trim_end()
    })
}

fn row_of(line: &str) -> &str {
    let content = trim(line);
    // What starts like a comment is a slip, or the scan would not have taken it for a row.
    if rule::comment(content).is_some() { content } else { rule::without_remark(content) }
}

/// The blanks that all lines start with.
pub(in crate::syntax) fn indentation(text: &str, body: Span) -> &str {
    let indents = line_spans(text, body).map(|line| {
        let line = &text[line];
        &line[..line.len() - line.trim_start_matches(is_blank).len()]
    });
    let common = indents.reduce(|common, indent| {
        let shared = common.chars().zip(indent.chars()).take_while(|(a, b)| a == b);
        &common[..shared.map(|(blank, _)| blank.len_utf8()).sum()]
    });
    common.unwrap_or_default()
}

pub(super) fn places(
    text: &str,
    body: Span,
    layout: Layout,
    notation: Notation,
) -> Result<Places, TooLarge> {
    let height = layout.height as usize;
    let Some(width) = layout.even_width.map(usize::from) else {
        return uneven_places(text, body, height, notation);
    };
    let stride = if height > 1 { (body.len() - width) / (height - 1) } else { 0 };
    let mut places = Places::of_bytes(notation, body.clone(), height);
    places.first_row = body.start..body.start + width;
    for start in (0..height).map(|row| body.start + row * stride) {
        places.push_bytes(start..start + width)?;
    }
    Ok(places)
}

fn uneven_places(
    text: &str,
    body: Span,
    height: usize,
    notation: Notation,
) -> Result<Places, TooLarge> {
    let indent = indentation(text, body.clone()).len();
    let mut rows = line_spans(text, body.clone())
        .map(|line| line.start + indent..span_in(text, row_of(&text[line])).end);
    let mut places;
    if rows.clone().all(|row| text[row].is_ascii()) {
        places = Places::of_bytes(notation, body.clone(), height);
        rows.try_for_each(|row| places.push_bytes(row))?;
    } else {
        places = Places::of_cells(notation, body.clone());
        for row in rows {
            for (offset, letter) in text[row.clone()].char_indices() {
                places.push_cell(row.start + offset..row.start + offset + letter.len_utf8())?;
            }
            places.end_row(row.end)?;
        }
    }
    places.first_row = span_in(text, row_of(&text[body.start..line_end(text, body.start)]));
    Ok(places)
}
