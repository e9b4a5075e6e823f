//! The floor as numbered cells, and how they connect.

use super::{Bitboard, Cell, Layout};
use crate::board::{Direction, Square};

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
        let cell = self.layout.covers(square).then(|| self.layout.cell(square));
        cell.filter(|&cell| self.floor.contains(cell))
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

    /// The floor within so many steps of these cells, boxes aside.
    pub fn near(&self, cells: Bitboard<N>, steps: usize) -> Bitboard<N> {
        (0..steps).fold(cells, |cells, _| cells | (self.around(cells) & self.floor))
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
        let free = self.floor - boxes;
        let stride = self.layout.stride;
        let runs = |cells: Bitboard<N>| (cells - cells.lowered(1)).len() as i32;
        // Each run along a line is a region, until a run of contact joins it to one on the next.
        runs(free) - runs(free & free.lowered(stride))
    }

    /// Whether the eight cells round this one leave doubt that its open neighbours are connected.
    #[inline]
    pub fn may_divide(&self, cell: Cell, open: &Bitboard<N>) -> bool {
        let mut sides = 0u8;
        let mut corners = 0u8;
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
