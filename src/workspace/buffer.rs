//! Between byte offsets and an editor's lines and UTF-16 columns.

use ropey::Rope;

use crate::syntax::{Cursor, Span};

/// Both count from 0, and a character is a UTF-16 unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

impl Position {
    pub fn new(line: u32, character: u32) -> Self {
        Self { line, character }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

pub struct TextChange {
    /// `None` stands for the whole text.
    pub range: Option<Range>,
    pub text: String,
}

/// A document's text. A copy is cheap.
#[derive(Clone)]
pub struct Buffer(Rope);

impl Buffer {
    pub fn new(text: &str) -> Self {
        Self(Rope::from_str(text))
    }

    pub fn text(&self) -> String {
        String::from(&self.0)
    }

    /// Gives the offset after the new text, if the change could be typing: a line at most.
    pub fn apply(&mut self, change: &TextChange) -> Option<usize> {
        let Some(range) = change.range else {
            *self = Self::new(&change.text);
            return None;
        };
        let span = self.span(range);
        let start = self.0.byte_to_char(span.start);
        self.0.remove(start..self.0.byte_to_char(span.end));
        self.0.insert(start, &change.text);
        (!change.text.trim().contains(['\n', '\r'])).then_some(span.start + change.text.len())
    }

    /// A position past the end of its line or of the text means that end.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line);
        let text = self.0.byte_slice(line.clone());
        let column = (position.character as usize).min(text.len_utf16_cu());
        line.start + text.char_to_byte(text.utf16_cu_to_char(column))
    }

    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        let end = self.offset(range.end);
        start.min(end)..start.max(end)
    }

    /// How many columns a position lies past the end of its line.
    pub fn overshoot(&self, position: Position) -> usize {
        let end = self.position(self.line(position.line).end);
        position.character.saturating_sub(end.character) as usize
    }

    /// A line without its line end.
    pub fn line(&self, line: u32) -> Span {
        let Some(text) = self.0.get_line(line as usize) else {
            return self.0.len_bytes()..self.0.len_bytes();
        };
        let backwards = text.bytes_at(text.len_bytes()).reversed();
        let line_end = backwards.take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        let start = self.0.line_to_byte(line as usize);
        start..start + text.len_bytes() - line_end
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.0.byte_to_line(offset);
        let units_before = |character| self.0.char_to_utf16_cu(character);
        let column =
            units_before(self.0.byte_to_char(offset)) - units_before(self.0.line_to_char(line));
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: &Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }
}

/// Gives the positions of very many offsets. Each costs only its distance from the one before.
pub fn nearby_positions(text: &str) -> impl FnMut(usize) -> Position {
    let mut cursor = Cursor::counting(|piece| piece.encode_utf16().count());
    move |offset| {
        let (line, column) = cursor.locate(text, offset);
        Position::new(line as u32 - 1, column as u32 - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "a📦é\r\nb\u{2028}c\rd\n";

    #[test]
    fn columns_are_utf16_and_only_lf_and_cr_end_lines() {
        let buffer = Buffer::new(TEXT);
        let mut in_one_pass = nearby_positions(TEXT);
        for (character, line, column) in
            [('📦', 0, 1), ('é', 0, 3), ('b', 1, 0), ('c', 1, 2), ('d', 2, 0)]
        {
            let offset = TEXT.find(character).unwrap();
            let position = Position::new(line, column);
            assert_eq!(buffer.position(offset), position);
            assert_eq!(in_one_pass(offset), position);
            assert_eq!(buffer.offset(position), offset);
        }
    }

    #[test]
    fn impossible_positions_are_clamped() {
        let buffer = Buffer::new(TEXT);
        assert_eq!(buffer.offset(Position::new(0, 99)), TEXT.find('\r').unwrap());
        assert_eq!(buffer.offset(Position::new(0, 2)), 1);
        assert_eq!(buffer.offset(Position::new(99, 0)), TEXT.len());
    }
}
