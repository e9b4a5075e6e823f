//! A state of the search, and the compact key by which it is stored.

use super::{Bitboard, Cell, CellGrid};

/// The boxes, and everywhere the player can walk among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const N: usize> {
    pub boxes: Bitboard<N>,
    pub region: Bitboard<N>,
}

impl<const N: usize> Position<N> {
    /// The cell that stands for the whole region.
    #[inline]
    pub fn player(&self) -> Cell {
        self.region.first().expect("the player stands somewhere")
    }

    /// The free floor that the player cannot walk to.
    #[inline]
    pub fn closed(&self, grid: &CellGrid<N>) -> Bitboard<N> {
        grid.floor - self.boxes - self.region
    }

    /// How many corrals there are: connected parts of the [closed](Self::closed) floor.
    #[inline]
    pub fn corrals(&self, grid: &CellGrid<N>) -> usize {
        grid.parts(self.closed(grid)).count()
    }

    /// The position with all but these boxes taken away.
    #[inline]
    pub fn keeping(&self, grid: &CellGrid<N>, boxes: Bitboard<N>) -> Self {
        Self { boxes, region: grid.flood(self.region, grid.floor - boxes) }
    }
}

/// A position, exactly: its boxes and the first cell of the player's region. Where moves count, the
/// cell is the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<const N: usize> {
    pub boxes: Bitboard<N>,
    pub player: Cell,
}

impl<const N: usize> Key<N> {
    #[inline]
    pub fn of(position: &Position<N>) -> Self {
        Self { boxes: position.boxes, player: position.player() }
    }

    #[inline]
    pub fn position(&self, grid: &CellGrid<N>) -> Position<N> {
        Position { boxes: self.boxes, region: grid.region(self.player, self.boxes) }
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.boxes.hash_with(self.player)
    }
}
