//! A board as text, for a client that draws it with sprites of its own.

use crate::board::{Board, Tile};
use crate::syntax::Legend;

/// S/B/T tiles, with a space for the floor outside the level.
pub fn rows(board: &Board) -> Vec<String> {
    let inside = board.room();
    let letter = |square| match board.tile(square) {
        Tile::Floor if !inside.contains(square) => ' ',
        tile => Legend::SBT.letter(tile),
    };
    board.draw(letter)
}
