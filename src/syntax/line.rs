//! Walks over a text's lines and sorts each by the [`rule`].

use super::line_index::{line_end, line_spans, next_line_start};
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

/// A byte order mark, as joined files have before any line, is no indentation.
pub(super) fn without_byte_order_mark(line: &str) -> &str {
    line.trim_start_matches('\u{feff}')
}

pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(is_blank),
    }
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

    /// The next line, if it is a row of nothing but tiles. Most lines are, so this is kept quick.
    #[inline]
    pub fn next_if_tiles(&mut self) -> Option<Line<'a>> {
        let (start, bytes) = (self.next, self.text.as_bytes());
        let (mut end, mut marks) = (start, Marks::default());
        while let Some(&byte) = bytes.get(end)
            && let mark = Marks::of_byte(byte)
            && mark.any(Marks::TILE)
        {
            (end, marks) = (end + 1, marks | mark);
        }
        if !marks.any(Marks::SOLID) || !matches!(bytes.get(end), None | Some(b'\n' | b'\r')) {
            return None;
        }
        let mut content = &self.text[start..end];
        if marks.any(Marks::SPACE) {
            content = content.trim_ascii();
            if content.len() < end - start && !content.contains(' ') {
                marks = marks.without(Marks::SPACE);
            }
        }
        self.resume_after(end);
        Some(Line { start, end, content, kind: Kind::Row, marks })
    }

    fn sorted(&self, span: Span) -> Line<'a> {
        let unmarked = without_byte_order_mark(&self.text[span]);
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

    fn next(&mut self) -> Option<Line<'a>> {
        let start = self.next;
        let line = match self.text.as_bytes().get(start)? {
            b'\n' | b'\r' => {
                let content = &self.text[start..start];
                Line { start, end: start, content, kind: Kind::Blank, marks: Marks::default() }
            }
            _ => self.sorted(start..line_end(self.text, start)),
        };
        self.resume_after(line.end);
        Some(line)
    }
}
