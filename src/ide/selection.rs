//! The squares of a board that a selection in the text stands for.

use std::cmp::Ordering;

use super::Placed;
use crate::board::{Board, Square, SquareSet};
use crate::syntax::Span;

#[derive(Clone, Default)]
pub struct Selection {
    pub span: Span,
    /// How far its end lies past the end of that line. A short row has no characters for its last squares.
    pub overshoot: usize,
}

impl Selection {
    /// The rectangle between its ends, or its rows if it is of whole lines. One of no more than a
    /// character stands for the whole board.
    pub(super) fn squares(&self, level: Placed, board: &Board) -> SquareSet {
        let grid = &level.parsed().grid;
        if level.document()[self.span.clone()].chars().nth(1).is_none() {
            return SquareSet::of(board.width(), board.height(), |_| true);
        }
        let letters = grid.letters(level.text);
        let mut selected = letters
            .filter(|(span, ..)| self.span.contains(&(level.start + span.start)))
            .map(|(_, square, _)| square);
        let Some(first) = selected.next() else { return board.no_squares() };
        let last = selected.last().unwrap_or(first);
        let ends_its_row = grid.span_of(Square { column: last.column + 1, ..last }).is_empty();
        let start = usize::from(first.column);
        let end = usize::from(last.column) + 1 + self.overshoot;
        let columns = match start.cmp(&end) {
            _ if start == 0 && ends_its_row && self.overshoot == 0 => 0..board.width(),
            Ordering::Less => start..end,
            Ordering::Equal => start..start + 1,
            Ordering::Greater => end..start,
        };
        let rows = first.row..=last.row;
        let is_selected =
            |at: Square| rows.contains(&at.row) && columns.contains(&at.column.into());
        SquareSet::of(board.width(), board.height(), is_selected)
    }
}
