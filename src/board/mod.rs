//! The game: tiles, positions, moves, replay and symmetry.

mod direction;
mod game;
#[cfg(test)]
pub mod naive;
mod playable;
mod score;
mod square;
mod square_set;
mod symmetry;
mod tile;
mod walk;
mod words;

use smallvec::SmallVec;

pub use direction::{Direction, Directions};
pub use game::{Blocked, Game, Move, Push};
pub use score::{Runs, Score};
pub use square::{Point, Square};
pub use square_set::SquareSet;
pub use symmetry::Symmetry;
pub use tile::Tile;
pub use walk::Walker;
pub use words::counted;

/// The most squares that a board has on a side.
pub const MAX_SIDE: usize = 2048;

/// Squares in reading order. A few of them need no allocation.
pub type Squares = SmallVec<[Square; 4]>;

/// A well-formed position: one player, and as many boxes as targets, all on the floor.
///
/// The edge of the grid blocks like a wall.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    floor: SquareSet,
    player: Square,
    boxes: Squares,
    targets: Squares,
}

impl Board {
    pub fn new(floor: SquareSet, player: Square, mut boxes: Squares, mut targets: Squares) -> Self {
        debug_assert_eq!(boxes.len(), targets.len());
        debug_assert!(
            boxes.iter().chain(&targets).chain([&player]).all(|&square| floor.contains(square))
        );
        boxes.sort_unstable();
        targets.sort_unstable();
        Self { floor, player, boxes, targets }
    }

    /// The board that has these tiles, unless they are not well formed.
    pub fn from_tiles(
        width: usize,
        height: usize,
        mut tile_at: impl FnMut(Square) -> Tile,
    ) -> Option<Self> {
        let mut floor = SquareSet::new(width, height);
        let mut players = Squares::new();
        let mut boxes = Squares::new();
        let mut targets = Squares::new();
        for square in Square::grid(width, height) {
            let tile = tile_at(square);
            if tile != Tile::Wall {
                floor.insert(square);
            }
            if tile.has_player() {
                players.push(square);
            }
            if tile.has_box() {
                boxes.push(square);
            }
            if tile.has_target() {
                targets.push(square);
            }
        }
        let &[player] = players.as_slice() else { return None };
        (boxes.len() == targets.len()).then(|| Self::new(floor, player, boxes, targets))
    }

    /// The board that has these rows, unless they are ragged, too large or not well formed, or have
    /// a letter that is no tile.
    pub fn from_rows(
        rows: &[impl AsRef<str>],
        tile_of: impl Fn(char) -> Option<Tile>,
    ) -> Option<Self> {
        let tiles = rows.iter().map(|row| row.as_ref().chars().map(&tile_of).collect());
        let tiles: Vec<Vec<Tile>> = tiles.collect::<Option<_>>()?;
        let width = tiles.first()?.len();
        let height = tiles.len();
        if tiles.iter().any(|row| row.len() != width) || width.max(height) > MAX_SIDE {
            return None;
        }
        Self::from_tiles(width, height, |square| {
            tiles[usize::from(square.row)][usize::from(square.column)]
        })
    }

    /// This board with walls on these squares, which hold no piece.
    pub fn with_walls(&self, walls: impl IntoIterator<Item = Square>) -> Self {
        let mut walled = self.clone();
        walls.into_iter().for_each(|square| walled.floor.remove(square));
        walled
    }

    pub fn width(&self) -> usize {
        self.floor.width()
    }

    pub fn height(&self) -> usize {
        self.floor.height()
    }

    pub fn area(&self) -> usize {
        self.width() * self.height()
    }

    /// A square's place in reading order.
    pub fn index(&self, square: Square) -> usize {
        square.index(self.width())
    }

    /// Every square that is not a wall.
    pub fn floor(&self) -> &SquareSet {
        &self.floor
    }

    pub fn player(&self) -> Square {
        self.player
    }

    pub fn boxes(&self) -> &[Square] {
        &self.boxes
    }

    pub fn targets(&self) -> &[Square] {
        &self.targets
    }

    pub fn has_box(&self, square: Square) -> bool {
        self.boxes.binary_search(&square).is_ok()
    }

    pub fn has_target(&self, square: Square) -> bool {
        self.targets.binary_search(&square).is_ok()
    }

    /// The boxes that are off target.
    pub fn loose_boxes(&self) -> impl Iterator<Item = Square> {
        self.boxes.iter().copied().filter(|&square| !self.has_target(square))
    }

    /// The targets that have no box.
    pub fn empty_targets(&self) -> impl Iterator<Item = Square> {
        self.targets.iter().copied().filter(|&square| !self.has_box(square))
    }

    pub fn is_solved(&self) -> bool {
        self.boxes == self.targets
    }

    pub fn tile(&self, square: Square) -> Tile {
        if !self.floor.contains(square) {
            return Tile::Wall;
        }
        match (square == self.player, self.has_box(square), self.has_target(square)) {
            (true, _, false) => Tile::Player,
            (true, _, true) => Tile::PlayerOnTarget,
            (_, true, false) => Tile::Box,
            (_, true, true) => Tile::BoxOnTarget,
            (_, _, true) => Tile::Target,
            _ => Tile::Floor,
        }
    }

    /// The rows, with this letter for each square.
    pub fn draw(&self, letter: impl Fn(Square) -> char) -> Vec<String> {
        let row = |row| (0..self.width()).map(|column| letter(Square::new(row, column))).collect();
        (0..self.height()).map(row).collect()
    }

    /// An empty set of this board's size.
    pub fn no_squares(&self) -> SquareSet {
        SquareSet::new(self.width(), self.height())
    }

    pub fn box_set(&self) -> SquareSet {
        let mut boxes = self.no_squares();
        boxes.extend(self.boxes.iter().copied());
        boxes
    }

    /// The floor that is joined to the player's square, boxes aside.
    pub fn room(&self) -> SquareSet {
        self.floor.connected_to([self.player])
    }

    /// The floor that is joined to the edge of the grid, and not to the player's square.
    pub fn outside(&self) -> SquareSet {
        self.floor.outside([self.player])
    }

    /// The squares that the player can walk to without a push.
    pub fn walkable(&self) -> SquareSet {
        self.floor.without(&self.boxes).connected_to([self.player])
    }
}
