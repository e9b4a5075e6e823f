//! From byte offsets to lines and columns.

use memchr::memchr_iter;

use super::lines::line_start;

/// A place in a text. A move costs only the distance, so places taken in order need no index and
/// a very long line is counted through once.
pub struct Cursor {
    /// The columns that a piece of a line takes.
    width_of: fn(&str) -> usize,
    offset: usize,
    line: usize,
    column: usize,
}

/// The default cursor counts columns in characters.
impl Default for Cursor {
    fn default() -> Self {
        Self::counting(|text| text.chars().count())
    }
}

impl Cursor {
    pub fn counting(width_of: fn(&str) -> usize) -> Self {
        Self { width_of, offset: 0, line: 0, column: 0 }
    }

    /// Moves to an offset, and gives its line and the column, both from 1.
    pub fn locate(&mut self, text: &str, offset: usize) -> (usize, usize) {
        let start = self.offset.min(offset);
        let end = self.offset.max(offset);
        let moved = |count: usize, by: usize| if offset == end { count + by } else { count - by };
        let line_ends = count_line_ends(text.as_bytes(), start, end);
        self.line = moved(self.line, line_ends);
        self.column = if line_ends == 0 {
            moved(self.column, (self.width_of)(&text[start..end]))
        } else {
            (self.width_of)(&text[line_start(text, offset)..offset])
        };
        self.offset = offset;
        (self.line + 1, self.column + 1)
    }
}

/// A CRLF is one line end, which counts at its LF.
fn count_line_ends(text: &[u8], start: usize, end: usize) -> usize {
    let is_lone = |&place: &usize| text.get(start + place + 1) != Some(&b'\n');
    let part = &text[start..end];
    memchr_iter(b'\n', part).count() + memchr_iter(b'\r', part).filter(is_lone).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_right_whichever_way_the_cursor_moves() {
        let text = "é日x\r\n日y\rz\n";
        let places =
            [(0, 1, 1), (2, 1, 2), (6, 1, 4), (8, 2, 1), (11, 2, 2), (14, 3, 2), (15, 4, 1)];
        for (first, ..) in places {
            for (offset, line, column) in places {
                let mut cursor = Cursor::default();
                cursor.locate(text, first);
                assert_eq!(cursor.locate(text, offset), (line, column));
            }
        }
    }
}
