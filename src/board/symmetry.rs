//! The eight ways to turn and flip a board.

use super::{Board, Direction, Square, SquareSet};

/// A flip about the main diagonal, then of the columns, then of the rows; each is optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    transposes: bool,
    flips_columns: bool,
    flips_rows: bool,
}

impl Symmetry {
    pub const MIRROR_LEFT_RIGHT: Self = Self::from_bits(0b010);
    pub const MIRROR_TOP_BOTTOM: Self = Self::from_bits(0b100);
    pub const ROTATE_CLOCKWISE: Self = Self::from_bits(0b011);
    pub const ROTATE_ANTICLOCKWISE: Self = Self::from_bits(0b101);
    pub const HALF_TURN: Self = Self::from_bits(0b110);

    /// The mirrors, and the half turn, that leave every tile of a board as it is.
    pub fn reflections_of(board: &Board) -> impl Iterator<Item = Self> {
        let quarter_turns = [Self::ROTATE_CLOCKWISE, Self::ROTATE_ANTICLOCKWISE];
        let reflections = Self::all().skip(1).filter(move |by| !quarter_turns.contains(by));
        reflections.filter(|by| by.board(board) == *board)
    }

    /// All eight symmetries, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::from_bits)
    }

    const fn from_bits(bits: u8) -> Self {
        Self { transposes: bits & 1 != 0, flips_columns: bits & 2 != 0, flips_rows: bits & 4 != 0 }
    }

    /// The width and height that a grid of this width and height takes.
    pub fn size(self, width: usize, height: usize) -> (usize, usize) {
        if self.transposes { (height, width) } else { (width, height) }
    }

    /// Where a square of a grid of this width and height goes.
    pub fn square(self, square: Square, width: usize, height: usize) -> Square {
        let (width, height) = self.size(width, height);
        let (column, row) = self.size(square.column.into(), square.row.into());
        Square::new(
            if self.flips_rows { height - 1 - row } else { row },
            if self.flips_columns { width - 1 - column } else { column },
        )
    }

    pub fn direction(self, direction: Direction) -> Direction {
        let turned = Direction::ALL[direction as usize ^ usize::from(self.transposes)];
        let flips = match turned {
            Direction::Left | Direction::Right => self.flips_columns,
            Direction::Up | Direction::Down => self.flips_rows,
        };
        if flips { turned.opposite() } else { turned }
    }

    pub fn board(self, board: &Board) -> Board {
        let map = |square: Square| self.square(square, board.width(), board.height());
        let (width, height) = self.size(board.width(), board.height());
        let mut floor = SquareSet::new(width, height);
        floor.extend(board.floor.iter().map(map));
        Board::new(
            floor,
            map(board.player),
            board.boxes.iter().copied().map(map).collect(),
            board.targets.iter().copied().map(map).collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::naive::board;

    #[test]
    fn named_symmetries_do_what_they_say() {
        let start = board("SBT #..");
        assert_eq!(Symmetry::ROTATE_CLOCKWISE.board(&start), board("#S .B .T"));
        assert_eq!(Symmetry::ROTATE_ANTICLOCKWISE.board(&start), board("T. B. S#"));
        assert_eq!(Symmetry::MIRROR_LEFT_RIGHT.board(&start), board("TBS ..#"));
        assert_eq!(Symmetry::MIRROR_TOP_BOTTOM.board(&start), board("#.. SBT"));
    }

    #[test]
    fn directions_follow_squares() {
        let from = Square::new(1, 2);
        for symmetry in Symmetry::all() {
            for direction in Direction::ALL {
                assert_eq!(
                    symmetry.square(from.step(direction), 5, 4),
                    symmetry.square(from, 5, 4).step(symmetry.direction(direction)),
                );
            }
        }
    }
}
