//! A board as rows of letters.

use crate::board::{Board, Square, Tile};
use crate::syntax::Notation;

/// The XSB floor that shows where a space would be lost: at the edges, and in run-length code.
pub(super) const VISIBLE_FLOOR: char = '-';

/// Every square of the board, with this letter for floor.
pub(super) fn full_rows(board: &Board, notation: Notation, floor: char) -> Vec<String> {
    let letter = |tile| if tile == Tile::Floor { floor } else { notation.letter(tile) };
    board.draw(|square| letter(board.tile(square)))
}

/// Rows that read back as the same puzzle when each is a line. `floor` is for XSB.
pub(super) fn lines(board: &Board, notation: Notation, floor: char) -> Vec<String> {
    if notation == Notation::Sbt {
        return full_rows(board, notation, notation.letter(Tile::Floor));
    }
    let is_bare =
        |row: &String| row.chars().all(|letter| notation.tile(letter) == Some(Tile::Floor));
    if is_open(board) {
        // All the floor counts here, and a bare first or last row would be taken for a ruler.
        let rows = full_rows(board, notation, VISIBLE_FLOOR);
        let is_safe = !rows.first().into_iter().chain(rows.last()).any(is_bare);
        return if is_safe { rows } else { lines(&enclosed(board), notation, floor) };
    }
    let mut rows = full_rows(board, notation, floor);
    rows.truncate(rows.iter().rposition(|row| !is_bare(row)).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|row| is_bare(row)).count());
    for row in &mut rows {
        row.truncate(row.trim_end_matches(floor).len());
        if row.is_empty() {
            row.push(VISIBLE_FLOOR);
        }
    }
    rows
}

/// The board with a wall round it, unless it has one.
pub(super) fn enclosed(board: &Board) -> Board {
    if !is_open(board) {
        return board.clone();
    }
    let tile_at = |square: Square| {
        // Off the old grid, which is where the steps wrap to, every square is a wall.
        board
            .tile(Square { row: square.row.wrapping_sub(1), column: square.column.wrapping_sub(1) })
    };
    Board::from_tiles(board.width() + 2, board.height() + 2, tile_at)
        .unwrap_or_else(|| board.clone())
}

fn is_open(board: &Board) -> bool {
    let inside = board.floor().connected_to([board.player()]);
    inside.iter().any(|square| square.neighbours().iter().any(|&next| !inside.is_on_grid(next)))
}
