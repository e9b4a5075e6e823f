//! A designer's own room, whose walls and targets the generator keeps.

use crate::board::{Square, SquareSet, Symmetry, Tile};

pub struct GivenRoom {
    pub(super) floor: SquareSet,
    /// The part of the floor to play on.
    pub(super) inside: SquareSet,
    /// A target that is not `inside` is decoration, and gets a box on it.
    pub(super) targets: Vec<Square>,
}

impl GivenRoom {
    /// The room to play in is the player's, or else the largest that is closed, or else the largest.
    /// A square without a tile is floor.
    pub fn new(width: usize, height: usize, tiles: &[(Square, Tile)]) -> Self {
        let with = |is_wanted: fn(Tile) -> bool| {
            tiles.iter().filter(move |&&(_, tile)| is_wanted(tile)).map(|&(square, _)| square)
        };
        let mut floor = SquareSet::of(width, height, |_| true);
        with(|tile| tile == Tile::Wall).for_each(|wall| floor.remove(wall));
        let inside = match with(Tile::has_player).next() {
            Some(player) => floor.connected_to([player]),
            None => largest_room(&floor),
        };
        Self { floor, inside, targets: with(Tile::has_target).collect() }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.floor.width(), self.floor.height())
    }

    /// How many boxes its targets call for, if it has any to play for.
    pub fn boxes(&self) -> Option<usize> {
        Some(self.targets_inside().count()).filter(|&count| count > 0)
    }

    pub(super) fn targets_inside(&self) -> impl Iterator<Item = Square> {
        self.targets.iter().copied().filter(|&target| self.inside.contains(target))
    }

    pub(super) fn decoration(&self) -> impl Iterator<Item = Square> {
        self.targets.iter().copied().filter(|&target| !self.inside.contains(target))
    }

    pub(super) fn has(&self, symmetry: Symmetry) -> bool {
        let image = |square| symmetry.square(square, self.floor.width(), self.floor.height());
        [&self.floor, &self.inside].iter().all(|set| set.iter().all(|at| set.contains(image(at))))
            && self.targets.iter().all(|&target| self.targets.contains(&image(target)))
    }
}

fn largest_room(floor: &SquareSet) -> SquareSet {
    let mut unseen = floor.clone();
    let next_room = || {
        let room = floor.connected_to([unseen.iter().next()?]);
        room.iter().for_each(|square| unseen.remove(square));
        Some(room)
    };
    let rooms = std::iter::from_fn(next_room);
    rooms.max_by_key(|room| (!room.touches_edge(), room.count())).unwrap_or_else(|| floor.clone())
}
