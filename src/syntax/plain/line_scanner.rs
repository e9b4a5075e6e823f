//! The lines of a text, with a comment block as one.

use super::line::{Kind, Line, field};
use super::reader::Reader;
use crate::syntax::lines::{line_end, line_spans, next_line_start, trim};
use crate::syntax::span::{Span, span_in};

pub struct LineScanner<'a, R> {
    text: &'a str,
    reader: R,
    next: usize,
}

impl<'a, R: Reader> LineScanner<'a, R> {
    pub fn new(text: &'a str, span: Span, reader: R) -> Self {
        Self { text: &text[..span.end], reader, next: span.start }
    }

    /// Goes on after the line that ends at `end`.
    pub fn resume_after(&mut self, end: usize) {
        self.next = next_line_start(self.text, end);
    }

    /// Adds the plain rows of this width that come next. Their ends need no search, and most rows are
    /// as wide as the one above.
    pub fn take_rows(&mut self, width: usize, rows: &mut Vec<Line<'a>>) {
        while let Some(b'\n' | b'\r') = self.text.as_bytes().get(self.next + width)
            && let Some(row) = self.reader.plain_row(self.text, self.next..self.next + width)
        {
            self.resume_after(row.end);
            rows.push(row);
        }
    }

    /// A `Comment:` that is not closed before the next one is an ordinary field.
    fn end_of_comment_block(&self, line: &Line) -> Option<usize> {
        let starts = |line: &str, word: &str| {
            line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let opens = |line: &str| {
            starts(line, "comment")
                && field(line).is_some_and(|(key, _)| key.len() == "comment".len())
        };
        let closes = |line: &str| starts(line, "comment-end") || starts(line, "comment_end");
        if !opens(line.content) {
            return None;
        }
        // `Comment: easy` may be all there is, so it hides no board in a later paragraph.
        let is_one_line = !line.content.ends_with([':', '：']);
        let mut is_set_off = false;
        for span in line_spans(self.text, line.end..self.text.len()).skip(1) {
            let content = trim(&self.text[span.clone()]);
            is_set_off |= content.is_empty();
            let is_row = || self.reader.line(self.text, span.clone()).kind == Kind::Row;
            if opens(content) || is_one_line && is_set_off && is_row() {
                break;
            } else if closes(content) {
                return Some(span.end);
            }
        }
        None
    }
}

impl<'a, R: Reader> Iterator for LineScanner<'a, R> {
    type Item = Line<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Line<'a>> {
        if self.next >= self.text.len() {
            return None;
        }
        // A byte order mark, as joined files have before any line, is no indentation.
        let unmarked = self.text[self.next..].trim_start_matches('\u{feff}');
        let start = span_in(self.text, unmarked).start;
        let mut line = self.reader.line(self.text, start..line_end(self.text, start));
        if line.kind == Kind::Field
            && let Some(end) = self.end_of_comment_block(&line)
        {
            line = Line { end, kind: Kind::CommentBlock, ..line };
        }
        self.resume_after(line.end);
        Some(line)
    }
}
