//! The squares of a board that a selection in the text stands for.

use std::cmp::Ordering;

use super::Placed;
use crate::board::{Board, Square, SquareSet};
use crate::syntax::Span;

/// The rectangle between the selection's ends, or its rows if it is of whole lines. A selection with
/// no more than one square in it stands for the whole board.
pub(super) fn selected_squares(level: Placed, board: &Board, selection: &Span) -> SquareSet {
    let grid = &level.parsed().grid;
    let letters = grid.letters(level.text).map(|(span, square, _)| (level.locate(&span), square));
    let mut selected = letters.filter(|(span, _)| selection.contains(&span.start));
    let ends = selected.next().zip(selected.last());
    let mut squares = board.no_squares();
    let all = Square::grid(board.width(), board.height());
    let Some(((_, first), (_, last))) = ends else {
        squares.extend(all);
        return squares;
    };
    let end = Square { column: last.column + 1, ..last };
    let is_whole_lines = first.column == 0 && grid.span_of(end).is_empty();
    let columns = match first.column.cmp(&end.column) {
        _ if is_whole_lines => 0..u16::MAX,
        Ordering::Less => first.column..end.column,
        Ordering::Equal => first.column..first.column + 1,
        Ordering::Greater => end.column..first.column,
    };
    let rows = first.row..=last.row;
    squares.extend(all.filter(|at| rows.contains(&at.row) && columns.contains(&at.column)));
    squares
}
