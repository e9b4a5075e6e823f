//! The walk over a document's lines that finds its boards, paragraph by paragraph.

use super::line::{Kind, Line, field};
use super::line_scanner::LineScanner;
use super::reader::Reader;
use super::{coded, paragraph, quotes};
use crate::board::MAX_SIDE;
use crate::syntax::form_error::{FormError, MAX_UNWRITTEN_SQUARES, TooLarge};
use crate::syntax::legend::Legend;
use crate::syntax::lines::{follows_text, line_end, trim};
use crate::syntax::literal::finder::Finder;
use crate::syntax::literal::tokens::{is_python_comment, is_quote};
use crate::syntax::marks::Marks;
use crate::syntax::section::{Container, Section};
use crate::syntax::span::span_in;

/// Padding up to this many squares for each written byte costs nothing worth counting.
const FREE_SQUARES_PER_BYTE: usize = 16;

/// Every plain or run-length coded board and every list, in order.
pub fn boards(text: &str, reader: impl Reader) -> Vec<Section> {
    let mut found =
        Boards { text, reader, sections: Vec::new(), unwritten: 0, may_be_title: false };
    let mut lines = LineScanner::new(text, 0..text.len(), reader);
    let mut lists = Finder::new(text, reader.file_legend());
    let mut paragraph = Vec::new();
    while let Some(line) = lines.next() {
        let mut end = line.end;
        let mut is_in_paragraph = line.kind != Kind::Blank;
        while may_hold_lists(&line)
            && let Some(list) = lists.next_in(line.start..end)
        {
            found.add_paragraph(&mut paragraph);
            end = line_end(text, end.max(list.span.end));
            is_in_paragraph = false;
            lines.resume_after(end);
            found.add(list, false);
        }
        if is_in_paragraph {
            paragraph.push(line);
            lines.take_rows(line.end - line.start, &mut paragraph);
        } else {
            found.add_paragraph(&mut paragraph);
        }
    }
    found.add_paragraph(&mut paragraph);
    found.sections
}

fn may_hold_lists(line: &Line) -> bool {
    // After a title in quotes, an object goes on to its other members.
    let is_title = |(key, title): (&str, &str)| {
        key.eq_ignore_ascii_case("title") && !title.starts_with(is_quote)
    };
    line.marks.any(Marks::LITERAL)
        && !matches!(line.kind, Kind::Comment | Kind::CommentBlock)
        && !is_python_comment(line.content, true)
        && !field(line.content).is_some_and(is_title)
}

struct Boards<'a, R> {
    text: &'a str,
    reader: R,
    sections: Vec<Section>,
    /// The squares that run-length code and padding have stood for so far.
    unwritten: u64,
    /// Whether the last section is a title after all, if an XSB board comes next.
    may_be_title: bool,
}

impl<'a, R: Reader> Boards<'a, R> {
    /// Adds the boards of a paragraph, and empties it.
    fn add_paragraph(&mut self, lines: &mut Vec<Line<'a>>) {
        let cuts = quotes::take_off(self.text, lines, self.reader);
        let mut start = 0;
        for &end in cuts.iter().chain([&lines.len()]) {
            self.add_boards(&mut lines[start..end], !cuts.is_empty());
            start = end;
        }
        lines.clear();
    }

    fn add_boards(&mut self, lines: &mut [Line], may_touch_quotes: bool) {
        for block in paragraph::blocks(self.text, lines, self.reader) {
            let rows = &lines[block.lines];
            if self.reader.are_a_board(self.text, rows, block.marks) {
                let mut section = self.section(rows, block.marks);
                if may_touch_quotes {
                    take_in_quotes(self.text, &mut section);
                }
                let may_be_title = self.reader.file_legend() == Legend::XSB
                    && matches!(lines[..], [only] if is_no_level(&only, section.plan.legend));
                self.add(section, may_be_title);
            }
        }
    }

    fn add(&mut self, section: Section, may_be_title: bool) {
        let is_xsb = section.plan.legend == Legend::XSB;
        self.sections.pop_if(|last| {
            self.may_be_title
                && is_xsb
                && trim(&self.text[last.span.end..section.span.start]).is_empty()
        });
        self.sections.push(section);
        self.may_be_title = may_be_title;
    }

    fn section(&mut self, rows: &[Line], marks: Marks) -> Section {
        let body = rows[0].start..rows[rows.len() - 1].end;
        let legend = paragraph::legend(rows, marks, self.reader.file_legend());
        let first_row = span_in(self.text, rows[0].content);
        let container = self.reader.container(rows, marks, legend);
        let squares = match container {
            Container::Coded => coded::squares(self.text, body.clone(), first_row.clone()),
            _ => Ok(padding(rows, body.len())),
        };
        match squares {
            Err(error) => Section::refused(body, legend, error),
            Ok(squares) if self.unwritten + squares > MAX_UNWRITTEN_SQUARES => {
                Section::refused(body, legend, FormError::too_large(first_row, TooLarge::Expansion))
            }
            Ok(squares) => {
                self.unwritten += squares;
                Section::new(body, container, legend)
            }
        }
    }
}

/// Widens a section over the sign that touches its first row or its last.
fn take_in_quotes(text: &str, Section { span, plan }: &mut Section) {
    span.start -= usize::from(follows_text(text, plan.body.start));
    span.end += usize::from(plan.body.end < line_end(text, plan.body.end));
    plan.is_in_quotes = *span != plan.body;
}

/// The number of squares in rows that are mostly padding, and 0 for any other rows.
fn padding(rows: &[Line], bytes: usize) -> u64 {
    let widest = rows.iter().map(|row| row.end - row.start).max().unwrap_or(0);
    let squares = rows.len().min(MAX_SIDE) * widest.min(MAX_SIDE);
    if squares > FREE_SQUARES_PER_BYTE * bytes { squares as u64 } else { 0 }
}

/// Whether a line has no wall, and not the pieces of a level either: `B.B.` but not `SB.T`.
fn is_no_level(line: &Line, legend: Legend) -> bool {
    !line.marks.any(Marks::WALL | Marks::BAR) && !line.has_pieces_of_a_level(legend)
}
