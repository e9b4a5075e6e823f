//! Walks over a text's lines and sorts each by the [`rule`].

use super::line_index::{line_spans, next_line_start};
use super::notation::Marks;
use super::rule::{self, Kind};
use super::{Span, span_in};

/// A line, or all the lines from `Comment:` to `Comment-End:`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub start: usize,
    /// Before the line end.
    pub end: usize,
    /// Without the blanks round it, and for a row without its remark.
    pub content: &'a str,
    pub kind: Kind,
    /// The sorts of character in the content.
    pub marks: Marks,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        let mut content = trim(&text[span.clone()]);
        let kind = rule::kind(content);
        if kind.is_drawn() {
            content = rule::without_remark(content);
        }
        Self { start: span.start, end: span.end, content, kind, marks: Marks::of_text(content) }
    }

    /// Where the content lies in the text that the line is from.
    pub fn content_span(&self, text: &str) -> Span {
        span_in(text, self.content)
    }

    pub fn width(&self) -> usize {
        self.content.chars().count()
    }
}

/// Whitespace, and the invisible marks that joined files and old DOS editors leave behind.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}' | '\0')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    next: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        Self { text: &text[..span.end], next: span.start }
    }

    /// Goes on after the line that ends at `end`.
    pub fn resume_after(&mut self, end: usize) {
        self.next = next_line_start(self.text, end);
    }

    fn sorted(&self, span: Span) -> Line<'a> {
        // A byte order mark, as joined files have before any line, is no indentation.
        let unmarked = self.text[span].trim_start_matches('\u{feff}');
        let line = Line::new(self.text, span_in(self.text, unmarked));
        match self.end_of_comment_block(&line) {
            Some(end) => Line { end, kind: Kind::CommentBlock, ..line },
            None => line,
        }
    }

    /// A `Comment:` that is not closed before the next one is an ordinary field.
    fn end_of_comment_block(&self, line: &Line) -> Option<usize> {
        if line.kind != Kind::Field || !rule::opens_comment(line.content) {
            return None;
        }
        line_spans(self.text, line.end..self.text.len())
            .map(|span| (span.end, trim(&self.text[span])))
            .take_while(|(_, content)| !rule::opens_comment(content))
            .find_map(|(end, content)| rule::closes_comment(content).then_some(end))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let start = self.next;
        let rest = self.text.as_bytes().get(start..).filter(|rest| !rest.is_empty())?;
        let (length, marks) = first_line(rest);
        let end = start + length;
        let content = &self.text[start..end];
        // Most lines are empty or all tiles, which their marks tell without a second look.
        let line = if length == 0 {
            Line { start, end, content, kind: Kind::Blank, marks }
        } else if marks.only(Marks::SOLID) {
            Line { start, end, content, kind: Kind::Row, marks }
        } else {
            self.sorted(start..end)
        };
        self.resume_after(line.end);
        Some(line)
    }
}

/// The length and the marks of the first line.
fn first_line(bytes: &[u8]) -> (usize, Marks) {
    let mut marks = Marks::default();
    for (length, &byte) in bytes.iter().enumerate() {
        let mark = Marks::of_byte(byte);
        if mark == Marks::LINE_END {
            return (length, marks);
        }
        marks |= mark;
    }
    (bytes.len(), marks)
}
