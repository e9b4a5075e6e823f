//! The signs that an e-mail or a comment puts before every row of a board.

use super::lines::{line_spans, trim};
use super::marks::Marks;

/// The signs that a line starts with, such as `>` or `;;`.
fn prefix(line: &str) -> &str {
    let line = trim(line);
    trim(&line[..line.len() - line.trim_start_matches(['>', ';', '/', '%', ' ']).len()])
}

/// The signs that all of several rows start with.
pub fn shared_by<'a>(mut rows: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let first = prefix(rows.next()?);
    let mut others = rows.peekable();
    (!first.is_empty() && others.peek().is_some() && others.all(|row| prefix(row) == first))
        .then_some(first)
}

/// The signs before the first lines that would be a level without them.
pub fn of_hidden_board(text: &str) -> Option<&str> {
    let mut run = ("", Marks::default());
    for line in line_spans(text, 0..text.len()).map(|line| trim(&text[line])) {
        let signs = prefix(line);
        let marks: Marks = line[signs.len()..].chars().map(Marks::of_char).collect();
        let is_row = !signs.is_empty() && marks.only(Marks::TILE);
        run = match (is_row, signs == run.0) {
            (true, true) => (signs, run.1 | marks),
            (true, false) => (signs, marks),
            (false, _) => ("", Marks::default()),
        };
        if run.1.has_player_and_box() && run.1.make_a_board() {
            return Some(signs);
        }
    }
    None
}
