//! Boards alone, in a game's own tiles.

use super::{Converted, Omission};
use crate::board::{Board, Square, Tile};
use crate::syntax::dialect::{Dialect, FileKind};
use crate::syntax::legend::Legend;
use crate::syntax::pack::Pack;
use crate::syntax::write::drawing;
use crate::syntax::write::error::WriteError;
use crate::syntax::write::read_back::{meaning_at, read_back};

/// Writes the boards of levels from any packs, with a blank line between them.
pub fn bare_boards(legend: Legend, levels: &[(&Pack, usize)]) -> Converted {
    let mut paragraphs = Vec::new();
    let mut omissions = Vec::new();
    for (place, &(pack, index)) in levels.iter().enumerate() {
        let board = pack.level(index).0.board.map_err(|_| WriteError::Malformed);
        match board.and_then(|board| paragraph(&board, legend)) {
            Ok(paragraph) => paragraphs.push(paragraph),
            Err(error) => omissions.push((place, Omission::Level(error))),
        }
    }
    Converted { text: paragraphs.join("\n"), omissions }
}

fn paragraph(board: &Board, legend: Legend) -> Result<String, WriteError> {
    let board = drawing::respelled(board, legend);
    let mut tiles = Square::grid(board.width(), board.height()).map(|square| board.tile(square));
    if let Some(lacking) = tiles.find(|&tile| legend.spellings(tile).is_empty()) {
        return Err(WriteError::LacksTile(lacking.key()));
    }
    let rows = drawing::lines(&board, legend, legend.letter(Tile::Floor));
    let line =
        |row: &Vec<char>| Ok(drawing::spelled(row, legend, drawing::usual_gap(legend))? + "\n");
    let text = rows.iter().map(line).collect::<Result<String, WriteError>>()?;
    let is_intended = |pack: &Pack, index| {
        let found = meaning_at(pack, index);
        found.rows == rows && found.is_well_formed
    };
    let dialect = Dialect { file_legend: legend, kind: FileKind::Text, ..Dialect::default() };
    let read = read_back(text, dialect, 1, is_intended).map_err(|_| WriteError::UnfitTiles)?;
    Ok(read.text().to_owned())
}
