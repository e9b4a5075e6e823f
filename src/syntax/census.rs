//! How many there are of each piece in some tiles.

use crate::board::Tile;

#[derive(Default)]
pub struct Census {
    pub walls: usize,
    players: usize,
    boxes: usize,
    targets: usize,
}

impl Census {
    pub fn add(&mut self, tile: Tile) {
        self.walls += usize::from(tile == Tile::Wall);
        self.players += usize::from(tile.has_player());
        self.boxes += usize::from(tile.has_box());
        self.targets += usize::from(tile.has_target());
    }

    /// Whether there is one player, and as many targets as boxes, or one for a box that is missing.
    pub fn is_level(&self) -> bool {
        self.players == 1 && self.boxes.max(1) == self.targets
    }

    /// How many of player, box and target there are at all.
    pub fn kinds_of_piece(&self) -> usize {
        [self.players, self.boxes, self.targets].into_iter().filter(|&count| count > 0).count()
    }
}

impl FromIterator<Tile> for Census {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut census = Self::default();
        tiles.into_iter().for_each(|tile| census.add(tile));
        census
    }
}
