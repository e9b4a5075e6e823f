//! Tiles to lay on a board, and squares to erase from it.

use crate::board::{Point, Square, SquareSet, Tile};
use crate::syntax::legend::Legend;

#[derive(Default)]
pub struct Patch {
    pub(super) tiles: Vec<(Point, Tile)>,
    pub(super) erased: Vec<Point>,
    /// Whether the board's own player goes.
    pub(super) brings_player: bool,
}

impl Patch {
    /// Reads rows of S/B/T tiles, in which `?` leaves a square alone and a space erases it. It fails
    /// with the first character that is none of those.
    pub fn read((top, left): Point, rows: &[String]) -> Result<Self, char> {
        let mut patch = Self::default();
        for (down, letters) in (0..).zip(rows) {
            for (right, letter) in (0..).zip(letters.chars()) {
                let point = (top.saturating_add(down), left.saturating_add(right));
                match letter {
                    '?' => {}
                    ' ' => patch.erased.push(point),
                    _ => patch.tiles.push((point, Legend::SBT.tile(letter).ok_or(letter)?)),
                }
            }
        }
        patch.brings_player = patch.tiles.iter().any(|(_, tile)| tile.has_player());
        Ok(patch)
    }

    /// Draws a tile [over](Tile::over) what is at each point. The player goes to the last one alone.
    pub(super) fn stroke(tile: Tile, points: &[Point], tile_at: impl Fn(Point) -> Tile) -> Self {
        let brings_player = tile == Tile::Player && !points.is_empty();
        let points = if brings_player { &points[points.len() - 1..] } else { points };
        let tiles = points.iter().map(|&point| (point, tile.over(tile_at(point)))).collect();
        Self { tiles, erased: Vec::new(), brings_player }
    }

    pub(super) fn erasing(squares: &SquareSet) -> Self {
        let point = |square: Square| (square.row.into(), square.column.into());
        Self { erased: squares.iter().map(point).collect(), ..Self::default() }
    }
}
