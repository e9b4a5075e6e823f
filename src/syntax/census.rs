//! How many there are of each piece in some tiles.

use crate::board::Tile;

#[derive(Default)]
pub struct Census {
    tiles: usize,
    walls: usize,
    players: usize,
    boxes: usize,
    targets: usize,
}

impl Census {
    pub fn add(&mut self, tile: Tile) {
        self.tiles += 1;
        self.walls += usize::from(tile == Tile::Wall);
        self.players += usize::from(tile.has_player());
        self.boxes += usize::from(tile.has_box());
        self.targets += usize::from(tile.has_target());
    }

    /// Whether there is one player, and as many targets as boxes, or one for a box that is missing.
    pub fn is_level(&self) -> bool {
        self.players == 1 && self.boxes.max(1) == self.targets
    }

    /// Whether digits are a board, given how many squares and rows they make. A program's places,
    /// steps, frames and glyphs are written in the same few digits.
    pub fn is_more_than_numbers(&self, squares: usize, height: usize) -> bool {
        let width = squares / height.max(1);
        let pieces = [self.players, self.boxes, self.targets];
        let kinds = pieces.into_iter().filter(|&count| count > 0).count();
        let are_all_tiles = self.tiles == squares;
        let has_room = 2 * pieces.iter().sum::<usize>() < squares;
        let is_whole =
            self.is_level() && kinds == 3 && are_all_tiles && (width >= 3 || squares != 4);
        let is_begun = width >= 4 && kinds >= 2 && has_room && (height >= 3 || are_all_tiles);
        let is_walled = (width >= 4 || width == 3 && kinds > 0)
            && self.walls + 4 >= 2 * (width + height)
            && height >= 3;
        is_whole || is_begun || is_walled
    }
}

impl FromIterator<Tile> for Census {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut census = Self::default();
        tiles.into_iter().for_each(|tile| census.add(tile));
        census
    }
}
