//! Edits to a board's tiles that keep its container and its layout.

use super::drawing::{self, VISIBLE_FLOOR};
use crate::board::{Board, MAX_SIDE, Square, Tile};
use crate::syntax::containers::{Container, letter_of, plain, slc, uva};
use crate::syntax::line::trim;
use crate::syntax::{Edit, Level, Notation, run_length};

impl Level {
    /// Puts a tile on one square, which may be padding. `text` is the section's.
    pub fn set_tile(&self, text: &str, square: Square, tile: Tile) -> Option<Edit> {
        let (row, column) = (usize::from(square.row), usize::from(square.column));
        let width = self.places.widths().nth(row)?;
        let span = self.places.span_of(square);
        let floor = self.floor_letter(text);
        let letter = match (tile, self.notation) {
            (Tile::Floor, Notation::Xsb) if self.would_lose_the_row(text, square) => return None,
            (Tile::Floor, Notation::Xsb) if self.would_lose_a_space(text, square) => VISIBLE_FLOOR,
            (Tile::Floor, _) => floor,
            _ => self.notation.letter(tile),
        };
        let is_only_square =
            || self.places.letters(text).filter(|(cell, ..)| *cell == span).count() == 1;
        if self.container == Container::Coded && !is_only_square() {
            let mut rows = self.written_rows(text);
            let letters = &mut rows[row];
            letters.resize(width.max(column + 1), floor);
            letters[column] = letter;
            let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
            return Some(self.rewrite_lines(text, &[coded(&rows)]));
        }
        if column < width {
            return Some(Edit::replace(span, letter));
        }
        self.append(text, row, std::iter::repeat_n(floor, column - width).chain([letter]))
    }

    /// Draws another board in this one's place.
    pub fn redraw(&self, text: &str, board: &Board, notation: Notation) -> Option<Vec<Edit>> {
        let is_respelled = notation != self.notation;
        let enclosed =
            (is_respelled && notation == Notation::Xsb).then(|| drawing::enclosed(board));
        let board = enclosed.as_ref().unwrap_or(board);
        let (width, height) = (board.width(), board.height());
        let floor = match (self.container, notation) {
            (Container::Coded, Notation::Xsb) => VISIBLE_FLOOR,
            _ if is_respelled => notation.letter(Tile::Floor),
            _ => self.floor_letter(text),
        };
        let lines = || drawing::lines(board, notation, floor);
        let items = || self.rewrite_items(text, &drawing::full_rows(board, notation, floor));
        Some(match self.container {
            _ if width.max(height) > MAX_SIDE => return None,
            Container::Uva(_) | Container::Slc if is_respelled => return None,
            Container::Refused => return None,
            // Rows of one tile each would read as one row of a list of tiles.
            Container::RowList if width == 1 => return None,
            // Above an S/B/T board, a title of two numbers would be its size line.
            Container::Plain(_)
                if is_respelled && uva::size_line_above(text, self.body.start).is_some() =>
            {
                return None;
            }
            Container::Plain(_) => vec![self.rewrite_lines(text, &lines())],
            Container::Coded => vec![self.rewrite_lines(text, &[coded(&lines())])],
            Container::RowList | Container::TileList => vec![items()?],
            Container::Uva(_) => {
                let size = uva::size_line(text, self.body.start);
                vec![
                    Edit::replace(size, format!("{height} {width}")),
                    self.rewrite_lines(text, &lines()),
                ]
            }
            Container::Slc => {
                let sizes = [("Width", width), ("Height", height)].into_iter().filter_map(
                    |(name, size)| {
                        Some(Edit::replace(slc::attribute(text, name)?, size.to_string()))
                    },
                );
                let mut edits: Vec<Edit> = sizes.chain([items()?]).collect();
                edits.sort_by_key(|edit| edit.span.start);
                edits
            }
        })
    }

    /// Adds squares to the end of a row.
    pub(super) fn append(
        &self,
        text: &str,
        row: usize,
        letters: impl Iterator<Item = char>,
    ) -> Option<Edit> {
        let span = self.places.row_span(row);
        // An empty `[]` or `<L/>` has nowhere to write.
        let has_room = match self.container {
            Container::TileList => !span.is_empty(),
            Container::Slc => text[span.end..].starts_with("</"),
            container => container != Container::Coded,
        };
        let gap = self.cell_gap(text);
        let added: String = letters.map(|letter| format!("{gap}{letter}")).collect();
        has_room.then(|| Edit::insert(span.end, added))
    }

    /// The letter that this board writes most of its floor with.
    pub(super) fn floor_letter(&self, text: &str) -> char {
        let uses =
            |floor: &char| self.places.letters(text).filter(|(.., letter)| letter == floor).count();
        match (self.notation, self.container) {
            (Notation::Sbt, _) => self.notation.letter(Tile::Floor),
            (Notation::Xsb, Container::Coded) => VISIBLE_FLOOR,
            (Notation::Xsb, _) => ['_', '-', ' '].into_iter().max_by_key(uses).unwrap_or(' '),
        }
    }

    /// A space at either end of a line is not read as a square.
    fn would_lose_a_space(&self, text: &str, square: Square) -> bool {
        let (row, cell) = (self.places.row_span(square.row.into()), self.places.span_of(square));
        matches!(self.container, Container::Plain(_))
            && (trim(&text[row.start..cell.start]).is_empty() || cell.end == row.end)
    }

    /// A first or last line of nothing but floor is not read as a row.
    fn would_lose_the_row(&self, text: &str, square: Square) -> bool {
        let (row, cell) = (usize::from(square.row), self.places.span_of(square));
        let is_floor = |cell| self.notation.tile(letter_of(&text[cell])) == Some(Tile::Floor);
        matches!(self.container, Container::Plain(_))
            && [0, self.places.height() - 1].contains(&row)
            && self.places.cells_of(row).filter(|other| *other != cell).all(is_floor)
    }

    fn written_rows(&self, text: &str) -> Vec<Vec<char>> {
        let row = |row| self.places.cells_of(row).map(|cell| letter_of(&text[cell])).collect();
        (0..self.places.height()).map(row).collect()
    }

    /// Each line keeps its remark. Those of lines that go join the last one's.
    fn rewrite_lines(&self, text: &str, lines: &[String]) -> Edit {
        let board = self.places.board();
        let indent = plain::indentation(text, board.clone());
        let mut remarks = plain::remarks(text, board.clone());
        let mut drawn = String::new();
        for line in lines {
            let separator = if drawn.is_empty() { "" } else { self.line_end };
            drawn.extend([separator, indent, line, remarks.next().unwrap_or_default()]);
        }
        drawn.extend(remarks);
        Edit::replace(board, drawn)
    }

    /// Writes the rows of a list or of XML with the text that parts the present ones.
    fn rewrite_items(&self, text: &str, rows: &[String]) -> Option<Edit> {
        let first = self.places.row_span(0);
        let last = self.places.row_span(self.places.height() - 1);
        let (cell_gap, row_gap) = (self.cell_gap(text), self.row_gap(text)?);
        let spread =
            |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(&cell_gap);
        let rows: Vec<String> = rows.iter().map(spread).collect();
        Some(Edit::replace(first.start..last.end, rows.join(&row_gap)))
    }

    /// What stands between two tiles of a row.
    fn cell_gap(&self, text: &str) -> String {
        if self.container != Container::TileList {
            return String::new();
        }
        let mut cells = self.places.cells_of(0);
        match (cells.next(), cells.next()) {
            (Some(first), Some(second)) if !text[first.end..second.start].contains(['/', '#']) => {
                text[first.end..second.start].to_owned()
            }
            _ => format!("{0},{0}", self.quote(text)),
        }
    }

    /// What stands between two rows. `None` if that differs, as it does with comments.
    fn row_gap(&self, text: &str) -> Option<String> {
        let gap =
            |row: usize| &text[self.places.row_span(row - 1).end..self.places.row_span(row).start];
        let signs = |row| gap(row).chars().filter(|sign| !sign.is_whitespace());
        let height = self.places.height();
        if self.places.widths().any(|width| width == 0) && self.container != Container::RowList {
            return None;
        }
        if height > 1 {
            return (2..height).all(|row| signs(row).eq(signs(1))).then(|| gap(1).to_owned());
        }
        let (quote, row) = (self.quote(text), self.places.row_span(0));
        Some(match self.container {
            Container::Slc => "</L><L>".to_owned(),
            Container::TileList => {
                let open = trim(&text[self.body.start + 1..row.start]);
                format!("{}, {open}", &text[row.end..self.places.first_row.end])
            }
            _ => format!("{quote}, {quote}"),
        })
    }

    fn quote(&self, text: &str) -> char {
        text[..self.places.row_span(0).start].chars().next_back().unwrap_or('"')
    }
}

/// The rows as one line of run-length code.
fn coded(rows: &[String]) -> String {
    let rows: Vec<String> =
        rows.iter().map(|row| run_length::encode(&row.replace(' ', "-"))).collect();
    // Without a `|`, the counts of a single row could be taken for slips.
    rows.join("|") + if rows.len() == 1 { "|" } else { "" }
}
