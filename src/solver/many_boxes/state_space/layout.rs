//! Which cell of a bitboard each square gets, and which boards fit in one at all.

use super::{Bitboard, Cell};
use crate::board::{Board, Square, SquareSet};

/// With more boxes than this, one matching takes too long to wait for.
pub const MOST_BOXES: usize = 200;
/// The words of the largest bitboard.
pub const MOST_WORDS: usize = 40;
pub const MOST_CELLS: usize = Bitboard::<MOST_WORDS>::CAPACITY;

/// Numbers the squares of the floor's bounding box line by line, with a wall between lines.
#[derive(Clone, Copy)]
pub struct Layout {
    corner: Square,
    pub width: usize,
    pub height: usize,
    /// Whether the lines are columns.
    transposed: bool,
    /// The cells from one line to the next.
    pub(super) stride: usize,
}

impl Layout {
    /// `None`: the board has too many boxes, or too much floor for the largest bitboard.
    pub fn of(board: &Board) -> Option<Self> {
        let may_fit = board.boxes().len() <= MOST_BOXES && board.floor().count() <= MOST_CELLS;
        may_fit.then(|| Self::around(board.floor()))?.filter(|layout| layout.cells() <= MOST_CELLS)
    }

    /// `None` when a line would not fit in a word whichever way it ran.
    pub fn around(floor: &SquareSet) -> Option<Self> {
        let mut low = floor.iter().next()?;
        let mut high = Square::new(0, 0);
        for square in floor.iter() {
            low.column = low.column.min(square.column);
            high = Square { row: square.row, column: high.column.max(square.column) };
        }
        let width = usize::from(high.column - low.column) + 1;
        let height = usize::from(high.row - low.row) + 1;
        // Long lines need fewer walls between them, and flood faster.
        let (transposed, length) = [(false, width), (true, height)]
            .into_iter()
            .filter(|&(_, length)| length < 63)
            .max_by_key(|&(transposed, length)| (length, !transposed))?;
        Some(Self { corner: low, width, height, transposed, stride: length + 1 })
    }

    pub fn cells(&self) -> usize {
        self.stride * (if self.transposed { self.width } else { self.height }) - 1
    }

    /// The words that a bitboard needs to hold the cells.
    pub fn words(&self) -> usize {
        self.cells().div_ceil(64)
    }

    /// Whether the square lies in the bounding box, and so has a cell.
    pub fn covers(&self, square: Square) -> bool {
        let is_within =
            |at: u16, first: u16, length| at >= first && usize::from(at - first) < length;
        is_within(square.row, self.corner.row, self.height)
            && is_within(square.column, self.corner.column, self.width)
    }

    pub fn cell(&self, square: Square) -> Cell {
        self.cell_within(Square {
            row: square.row - self.corner.row,
            column: square.column - self.corner.column,
        })
    }

    pub fn square(&self, cell: Cell) -> Square {
        let Square { row, column } = self.square_within(cell);
        Square { row: row + self.corner.row, column: column + self.corner.column }
    }

    /// The cell of a square that is counted from the layout's corner.
    pub fn cell_within(&self, square: Square) -> Cell {
        let row = usize::from(square.row);
        let column = usize::from(square.column);
        if self.transposed { column * self.stride + row } else { row * self.stride + column }
    }

    pub fn square_within(&self, cell: Cell) -> Square {
        let line = cell / self.stride;
        let place = cell % self.stride;
        if self.transposed { Square::new(place, line) } else { Square::new(line, place) }
    }

    /// From a cell to the next, for each direction.
    pub(super) fn offsets(&self) -> [isize; 4] {
        let stride = self.stride as isize;
        if self.transposed { [-stride, -1, stride, 1] } else { [-1, -stride, 1, stride] }
    }
}
