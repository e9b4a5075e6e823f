//! The tiles of a level with the place where each is written. An unfinished level has them too.

use std::ops::Range;

use super::form_error::TooLarge;
use super::legend::Legend;
use super::size::Size;
use super::span::Span;
use crate::board::{MAX_SIDE, Square, Tile};

/// The map between a level's squares and its text.
#[derive(Clone, Debug)]
pub struct Grid {
    pub legend: Legend,
    pub(super) board: Span,
    pub(super) first_row: Span,
    /// Whether the blanks between its tiles could be squares too, so that no row may be short.
    pub(super) may_hide_squares: bool,
    rows: Vec<Row>,
    /// The span of every written square. `None` when each is one byte of a plain row.
    cells: Option<Vec<Range<u32>>>,
    /// The letter of every cell of a map, where the text at a cell does not tell it alone.
    letters: Option<Box<[char]>>,
}

#[derive(Clone, Debug)]
struct Row {
    /// Indexes into the cells, or bytes of the text where there are none.
    cells: Range<u32>,
    /// Where the row ends in the text.
    end: u32,
}

fn narrow(span: Span) -> Range<u32> {
    span.start as u32..span.end as u32
}

fn widen(span: &Range<u32>) -> Span {
    span.start as usize..span.end as usize
}

impl Grid {
    /// An empty grid, whose rows are added by [`Self::push_bytes`].
    pub(super) fn of_bytes(legend: Legend, board: Span, height: usize) -> Self {
        let rows = Vec::with_capacity(height.min(MAX_SIDE));
        Self {
            legend,
            first_row: board.clone(),
            board,
            may_hide_squares: false,
            rows,
            cells: None,
            letters: None,
        }
    }

    /// An empty grid, whose rows are added by [`Self::push_cell`] and [`Self::end_row`].
    pub(super) fn of_cells(legend: Legend, board: Span) -> Self {
        Self { cells: Some(Vec::new()), ..Self::of_bytes(legend, board, 0) }
    }

    pub(super) fn push_bytes(&mut self, row: Span) -> Result<(), TooLarge> {
        self.push_row(Row { end: row.end as u32, cells: narrow(row) })
    }

    pub(super) fn push_cell(&mut self, cell: Span) -> Result<(), TooLarge> {
        let is_full = self.open_row().len() >= MAX_SIDE;
        self.cells.get_or_insert_default().push(narrow(cell));
        if is_full { Err(TooLarge::Side) } else { Ok(()) }
    }

    /// Adds a cell for each character of a span.
    pub(super) fn push_letters(&mut self, text: &str, span: Span) -> Result<(), TooLarge> {
        let mut letters = text[span.clone()].char_indices().map(|(at, c)| (span.start + at, c));
        letters.try_for_each(|(at, letter)| self.push_cell(at..at + letter.len_utf8()))
    }

    pub(super) fn end_row(&mut self, end: usize) -> Result<(), TooLarge> {
        self.push_row(Row { cells: self.open_row(), end: end as u32 })
    }

    /// Gives each cell its letter. The caller reports those that are no tiles.
    pub(super) fn set_letters(&mut self, letters: Vec<char>) {
        self.letters = Some(letters.into());
    }

    pub(super) fn has_set_letters(&self) -> bool {
        self.letters.is_some()
    }

    /// The cells that were pushed since the last row ended.
    fn open_row(&self) -> Range<u32> {
        let start = self.rows.last().map_or(0, |row| row.cells.end);
        start..self.cells.as_ref().map_or(start, |cells| cells.len() as u32)
    }

    fn push_row(&mut self, row: Row) -> Result<(), TooLarge> {
        if self.rows.len() == MAX_SIDE || row.cells.len() > MAX_SIDE {
            return Err(TooLarge::Side);
        }
        self.rows.push(row);
        Ok(())
    }

    /// The span from the first row to the last, with the brackets or tags round them.
    pub fn board(&self) -> Span {
        self.board.clone()
    }

    /// The first row that has a tile. The hint sits at its end.
    pub fn first_row(&self) -> Span {
        self.first_row.clone()
    }

    /// The span of the square's character. For padding it is the empty span at the end of the row.
    pub fn span_of(&self, square: Square) -> Span {
        let Some(row) = self.rows.get(usize::from(square.row)) else { return self.first_row() };
        let index = row.cells.start + u32::from(square.column);
        if index < row.cells.end { self.cell(index) } else { widen(&(row.end..row.end)) }
    }

    /// The square that is written here; in run-length code, the first of them.
    pub fn square_at(&self, offset: usize) -> Option<Square> {
        let mut rows = (0..self.height()).filter(|&row| offset < self.rows[row].end as usize);
        rows.find_map(|row| {
            // An empty string may be a tile.
            let is_here = |cell: Span| cell.contains(&offset) || cell.start == offset;
            let column = self.cells_of(row).position(is_here)?;
            Some(Square::new(row, column))
        })
    }

    /// Each written tile once, in text order.
    pub fn tiles(&self, text: &str) -> impl Iterator<Item = (Span, Square, Tile)> {
        let mut seen_to = 0;
        self.letters(text).filter_map(move |(span, square, letter)| {
            // Run-length code comes back to the same characters.
            if span.start < seen_to {
                return None;
            }
            seen_to = span.end;
            Some((span, square, self.legend.tile(letter)?))
        })
    }

    /// The last row, unless the board could not be read at all.
    pub fn last_row(&self) -> Option<Span> {
        Some(self.row_span(self.height().checked_sub(1)?))
    }

    /// Every square that is not padding, with its letter, in reading order.
    pub fn letters(&self, text: &str) -> impl Iterator<Item = (Span, Square, char)> {
        (0..self.height()).flat_map(move |row| {
            let squares = self.cells_of(row).zip(self.letters_of(text, row)).enumerate();
            squares.map(move |(column, (cell, letter))| (cell, Square::new(row, column), letter))
        })
    }

    pub(super) fn letters_of(&self, text: &str, row: usize) -> impl Iterator<Item = char> {
        self.rows[row].cells.clone().map(|index| match &self.letters {
            Some(letters) => letters[index as usize],
            None => self.legend.letter_of(&text[self.cell(index)]),
        })
    }

    /// The letters of each row, without padding.
    pub(super) fn rows(&self, text: &str) -> Vec<Vec<char>> {
        (0..self.height()).map(|row| self.letters_of(text, row).collect()).collect()
    }

    pub fn width(&self) -> usize {
        self.widths().max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn size(&self) -> Size {
        Size { width: self.width(), height: self.height() }
    }

    /// The width of each row, without padding.
    pub(super) fn widths(&self) -> impl Iterator<Item = usize> + Clone {
        self.rows.iter().map(|row| row.cells.len())
    }

    pub(super) fn cells_of(&self, row: usize) -> impl Iterator<Item = Span> {
        self.rows[row].cells.clone().map(|index| self.cell(index))
    }

    /// The span from the row's first square to its end.
    pub(super) fn row_span(&self, row: usize) -> Span {
        self.span_of(Square::new(row, 0)).start..self.rows[row].end as usize
    }

    /// The row's span, if each of its bytes is a square.
    pub(super) fn row_bytes(&self, row: usize) -> Option<Span> {
        self.cells.is_none().then(|| widen(&self.rows[row].cells))
    }

    fn cell(&self, index: u32) -> Span {
        match &self.cells {
            Some(cells) => widen(&cells[index as usize]),
            None => widen(&(index..index + 1)),
        }
    }
}
