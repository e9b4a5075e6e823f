//! Squares and the four directions between them.

/// A place on the grid, counted from 0. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: u16,
    pub column: u16,
}

impl Square {
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row: row as u16, column: column as u16 }
    }

    /// Every square of a grid, in reading order.
    pub fn grid(width: usize, height: usize) -> impl Iterator<Item = Self> {
        (0..height).flat_map(move |row| (0..width).map(move |column| Self::new(row, column)))
    }

    /// The next square. A step off the top or the left wraps to a square that is on no board.
    pub const fn step(self, direction: Direction) -> Self {
        let (rows, columns) = [(0, -1), (-1, 0), (0, 1), (1, 0)][direction as usize];
        Self {
            row: self.row.wrapping_add_signed(rows),
            column: self.column.wrapping_add_signed(columns),
        }
    }

    /// Whether a step in this direction comes nearer to the goal, walls aside.
    pub const fn nears(self, goal: Self, direction: Direction) -> bool {
        match direction {
            Direction::Left => goal.column < self.column,
            Direction::Up => goal.row < self.row,
            Direction::Right => goal.column > self.column,
            Direction::Down => goal.row > self.row,
        }
    }

    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The number of steps to another square, walls aside.
    pub fn distance(self, other: Self) -> usize {
        usize::from(self.row.abs_diff(other.row)) + usize::from(self.column.abs_diff(other.column))
    }
}

/// Directions, clockwise in the order of LURD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The direction of a LURD letter in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'l' => Some(Self::Left),
            'u' => Some(Self::Up),
            'r' => Some(Self::Right),
            'd' => Some(Self::Down),
            _ => None,
        }
    }
}
