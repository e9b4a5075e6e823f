//! Which squares cropping takes away.

use crate::board::{Direction, Square, SquareSet, Tile};

/// The squares that lie beyond one layer of wall round the player's room, round any other room that
/// has a piece, and round each piece out in the open. The core of a thick pillar is not among them.
/// `None` if there is no player.
pub fn surroundings(
    width: usize,
    height: usize,
    tile: impl Fn(Square) -> Tile,
) -> Option<SquareSet> {
    let floor = SquareSet::of(width, height, |square| tile(square) != Tile::Wall);
    let pieces =
        SquareSet::of(width, height, |square| !matches!(tile(square), Tile::Wall | Tile::Floor));
    let player = pieces.iter().find(|&square| tile(square).has_player())?;
    let outside = floor.outside([player]);
    let mut kept = floor.connected_to(pieces.iter().filter(|&piece| !outside.contains(piece)));
    kept.extend(pieces.iter());
    let is_near_kept = |square: Square| {
        let column = [square.step(Direction::Up), square, square.step(Direction::Down)];
        let row = |at: Square| [at.step(Direction::Left), at, at.step(Direction::Right)];
        column.into_iter().flat_map(row).any(|near| kept.contains(near))
    };
    let is_kept = |at: Square| kept.contains(at) || !floor.contains(at) && is_near_kept(at);
    Some(SquareSet::of(width, height, |square| !is_kept(square)).outside([]))
}
