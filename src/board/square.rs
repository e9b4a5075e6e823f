//! A place on the grid, and the steps from it.

use super::{Direction, Directions};

/// A place on the grid, counted from 0. Squares sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: u16,
    pub column: u16,
}

/// A row and a column as an editor gives them, which may lie outside the board.
pub type Point = (i32, i32);

/// Rows and columns are shown from 1, as designers count them.
impl std::fmt::Display for Square {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

impl Square {
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row: row as u16, column: column as u16 }
    }

    /// `None` for a point that is on no board.
    pub fn at((row, column): Point) -> Option<Self> {
        Some(Self { row: row.try_into().ok()?, column: column.try_into().ok()? })
    }

    /// Every square of a grid, in reading order.
    pub fn grid(width: usize, height: usize) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |row| (0..width).map(move |column| Self::new(row, column)))
    }

    /// The square as `[row, column]`.
    pub const fn pair(self) -> [u16; 2] {
        [self.row, self.column]
    }

    /// The square's place in reading order on a grid of this width.
    pub const fn index(self, width: usize) -> usize {
        self.row as usize * width + self.column as usize
    }

    /// The next square. A step off the top or the left wraps to a square that is on no board.
    pub const fn step(self, direction: Direction) -> Self {
        const OFFSETS: &[(i16, i16); 4] = &[(0, -1), (-1, 0), (0, 1), (1, 0)];
        let (rows, columns) = OFFSETS[direction as usize];
        Self {
            row: self.row.wrapping_add_signed(rows),
            column: self.column.wrapping_add_signed(columns),
        }
    }

    /// The directions in which a step comes nearer to another square, walls aside.
    pub fn toward(self, other: Self) -> Directions {
        Directions::from_flags([
            other.column < self.column,
            other.row < self.row,
            other.column > self.column,
            other.row > self.row,
        ])
    }

    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The number of steps to another square, walls aside.
    pub fn distance(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row)) + usize::from(self.column.abs_diff(other.column))
    }
}
