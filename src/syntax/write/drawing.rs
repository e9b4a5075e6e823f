//! A board as rows of letters.

use super::error::WriteError;
use crate::board::{Board, MAX_SIDE, Square, Tile};
use crate::syntax::legend::Legend;
use crate::syntax::spelling::VISIBLE_FLOOR;

/// Every square of the board, with this letter for floor.
pub fn full_rows(board: &Board, legend: Legend, floor: char) -> Vec<Vec<char>> {
    let letter = |tile| if tile == Tile::Floor { floor } else { legend.letter(tile) };
    let row = |row| {
        (0..board.width()).map(|column| letter(board.tile(Square::new(row, column)))).collect()
    };
    (0..board.height()).map(row).collect()
}

/// Rows that read back as the same puzzle when each is a line. An open board needs XSB or S/B/T.
pub fn lines(board: &Board, legend: Legend, floor: char) -> Vec<Vec<char>> {
    if !legend.pads_rows() {
        return full_rows(board, legend, floor);
    }
    let is_bare =
        |row: &Vec<char>| row.iter().all(|&letter| legend.tile(letter) == Some(Tile::Floor));
    if is_open(board) {
        // All the floor counts here, and a bare first or last row would be taken for a ruler.
        let rows = full_rows(board, legend, VISIBLE_FLOOR);
        let is_safe = !rows.first().into_iter().chain(rows.last()).any(is_bare);
        return (!is_safe)
            .then(|| enclosed(board))
            .flatten()
            .map_or(rows, |board| lines(&board, legend, floor));
    }
    let mut rows = full_rows(board, legend, floor);
    rows.truncate(rows.iter().rposition(|row| !is_bare(row)).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|row| is_bare(row)).count());
    let margin = rows.iter().filter_map(|row| row.iter().position(|&letter| letter != ' ')).min();
    for row in &mut rows {
        row.drain(..margin.unwrap_or(0));
        row.truncate(row.iter().rposition(|&letter| letter != floor).map_or(0, |last| last + 1));
        if row.is_empty() {
            row.push(VISIBLE_FLOOR);
        }
    }
    rows
}

/// The text of a row, with `gap` between its tiles. A word that is no tile cannot be written again.
pub fn spelled(letters: &[char], legend: Legend, gap: &str) -> Result<String, WriteError> {
    let mut text = String::new();
    for (column, &letter) in letters.iter().enumerate() {
        text += if column == 0 { "" } else { gap };
        text += &legend.written(letter).ok_or(WriteError::Malformed)?;
    }
    Ok(text)
}

/// What parts the tiles of a new board, where no other shows it.
pub fn usual_gap(legend: Legend) -> &'static str {
    if legend.has_words() { "," } else { "" }
}

/// The board as a change to this legend gives it: XSB gets a wall round it where there is room.
pub fn respelled(board: &Board, legend: Legend) -> Board {
    let needs_wall = legend.pads_rows() && is_open(board);
    needs_wall.then(|| enclosed(board)).flatten().unwrap_or_else(|| board.clone())
}

/// The board in XSB, as lines that are all as wide and read back as the same puzzle.
pub fn xsb(board: &Board) -> String {
    let board = respelled(board, Legend::XSB);
    let floor = if is_open(&board) { VISIBLE_FLOOR } else { ' ' };
    let mut text = String::new();
    for mut row in full_rows(&board, Legend::XSB, floor) {
        if row.iter().all(|&letter| letter == ' ') {
            row.fill(VISIBLE_FLOOR);
        }
        text.extend(row.into_iter().chain(['\n']));
    }
    text
}

fn enclosed(board: &Board) -> Option<Board> {
    let width = board.width() + 2;
    let height = board.height() + 2;
    // Off the old grid, which is where the steps wrap to, every square is a wall.
    let tile_at = |square: Square| {
        board
            .tile(Square { row: square.row.wrapping_sub(1), column: square.column.wrapping_sub(1) })
    };
    (width.max(height) <= MAX_SIDE).then(|| Board::from_tiles(width, height, tile_at)).flatten()
}

fn is_open(board: &Board) -> bool {
    board.room().touches_edge()
}
