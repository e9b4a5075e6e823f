//! The floor as numbered cells, and how they connect.

use super::{Bitboard, Cell};
use crate::board::{Direction, Square, SquareSet};

/// Numbers the squares of the floor's bounding box line by line, with a wall between lines.
#[derive(Clone, Copy)]
pub struct Layout {
    corner: Square,
    pub width: usize,
    pub height: usize,
    /// Whether the lines are columns.
    transposed: bool,
    stride: usize,
}

impl Layout {
    /// `None` when a line would not fit in a word whichever way it ran.
    pub fn around(floor: &SquareSet) -> Option<Self> {
        let (mut low, mut high) = (floor.iter().next()?, Square::new(0, 0));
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
        let (row, column) = (usize::from(square.row), usize::from(square.column));
        if self.transposed { column * self.stride + row } else { row * self.stride + column }
    }

    pub fn square_within(&self, cell: Cell) -> Square {
        let (line, place) = (cell / self.stride, cell % self.stride);
        if self.transposed { Square::new(place, line) } else { Square::new(line, place) }
    }

    fn offsets(&self) -> [isize; 4] {
        let stride = self.stride as isize;
        if self.transposed { [-stride, -1, stride, 1] } else { [-1, -stride, 1, stride] }
    }
}

/// The floor of a board that fits in `N` words.
pub struct CellGrid<const N: usize> {
    pub layout: Layout,
    pub floor: Bitboard<N>,
    offsets: [isize; 4],
}

impl<const N: usize> CellGrid<N> {
    pub fn new(layout: Layout, floor: Bitboard<N>) -> Self {
        Self { layout, floor, offsets: layout.offsets() }
    }

    /// The cell of a square, unless that is a wall.
    pub fn floor_cell(&self, square: Square) -> Option<Cell> {
        let Layout { corner, width, height, .. } = self.layout;
        let (row, column) =
            (square.row.checked_sub(corner.row)?, square.column.checked_sub(corner.column)?);
        let is_within = usize::from(row) < height && usize::from(column) < width;
        Some(self.layout.cell(square)).filter(|&cell| is_within && self.floor.contains(cell))
    }

    /// The next cell, which is in no set if it is off the grid.
    #[inline]
    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        cell.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// The offsets of the eight cells round a cell, in turn from its left.
    pub fn ring(&self) -> [isize; 8] {
        std::array::from_fn(|i| {
            self.offsets[i / 2] + (i % 2) as isize * self.offsets[(i / 2 + 1) % 4]
        })
    }

    /// The cells whose next cell in this direction is in the set.
    #[inline(always)]
    pub fn before(&self, cells: Bitboard<N>, direction: Direction) -> Bitboard<N> {
        let by = self.offsets[direction as usize].unsigned_abs();
        match direction {
            Direction::Left | Direction::Up => cells.raised(by),
            Direction::Right | Direction::Down => cells.lowered(by),
        }
    }

    /// The cells next to any of these, walls included.
    #[inline]
    pub fn around(&self, cells: Bitboard<N>) -> Bitboard<N> {
        let stride = self.layout.stride;
        cells.raised(1) | cells.lowered(1) | cells.raised(stride) | cells.lowered(stride)
    }

    /// The part of `open` that is connected to the seeds, which lie in it.
    #[inline]
    pub fn flood(&self, seeds: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        seeds.flood(open, self.layout.stride)
    }

    /// Where a player on this cell can walk.
    #[inline]
    pub fn region(&self, player: Cell, boxes: Bitboard<N>) -> Bitboard<N> {
        self.flood(Bitboard::only(player), self.floor - boxes)
    }

    /// The connected parts of a set.
    pub fn parts(&self, mut cells: Bitboard<N>) -> impl Iterator<Item = Bitboard<N>> {
        std::iter::from_fn(move || {
            let part = self.flood(Bitboard::only(cells.first()?), cells);
            cells -= part;
            Some(part)
        })
    }

    /// How much these boxes hinder the player: the regions of free floor, less the loops in it. This
    /// Euler number can be counted from neighbouring cells alone.
    ///
    /// ```text
    /// .....    The box closes one of three ways from top to bottom. That cuts no floor off, but
    /// .#B#.    it takes away a loop.
    /// .....
    /// ```
    #[inline]
    pub fn blockage(&self, boxes: Bitboard<N>) -> i32 {
        let (free, stride) = (self.floor - boxes, self.layout.stride);
        let runs = |cells: Bitboard<N>| (cells - cells.lowered(1)).len() as i32;
        // Each run along a line is a region, until a run of contact joins it to one on the next.
        runs(free) - runs(free & free.lowered(stride))
    }

    /// Whether the eight cells round this one leave doubt that its open neighbours are connected.
    #[inline]
    pub fn may_divide(&self, cell: Cell, open: &Bitboard<N>) -> bool {
        let (mut sides, mut corners) = (0u8, 0u8);
        for turn in 0..4 {
            let side = cell.wrapping_add_signed(self.offsets[turn]);
            let corner = side.wrapping_add_signed(self.offsets[(turn + 1) % 4]);
            sides |= u8::from(open.contains(side)) << turn;
            corners |= u8::from(open.contains(corner)) << turn;
        }
        let joined_to_next = corners & (sides >> 1 | sides << 3);
        let ends_of_arcs = sides & !joined_to_next;
        ends_of_arcs & ends_of_arcs.wrapping_sub(1) != 0
    }
}
