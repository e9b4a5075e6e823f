//! How the squares of an order lie in a bitboard.

use super::Order;
use crate::board::Square;
use crate::solver::{Bitboard, Cell};

/// A search cannot cover a room that reaches across more squares than this.
const MOST_SQUARES_A_FILLED_SIDE: usize = 14;

/// The cells of the squares that may be floor, row by row. An unused cell ends each row.
pub struct Frame<const N: usize> {
    pub stride: usize,
    border: usize,
    /// The cells that may be floor, as a list and as a set.
    pub cells: Vec<Cell>,
    pub inside: Bitboard<N>,
    images: Vec<Cell>,
    /// The rows and columns that a level should reach into.
    lines: Vec<Bitboard<N>>,
    /// The first and the last row and column.
    sides: Vec<Bitboard<N>>,
}

/// The cells that the frame of an order takes.
pub fn cell_count(order: &Order) -> usize {
    (order.width - 2 * order.border() + 1) * (order.height - 2 * order.border())
}

impl<const N: usize> Frame<N> {
    pub fn new(order: &Order) -> Self {
        let border = order.border();
        let stride = order.width - 2 * border + 1;
        let squares = order.inside();
        let cell = |square: Square| square.index(stride) - border * (stride + 1);
        let cells: Vec<Cell> = squares.iter().copied().map(cell).collect();
        let mut images = vec![0; cell_count(order)];
        squares.iter().for_each(|&square| images[cell(square)] = cell(order.image(square)));
        let lines_by = |place: fn(&Square) -> u16| {
            let line = |at| squares.iter().filter(move |square| place(square) == at).copied();
            let all =
                (0..order.width.max(order.height) as u16).map(|at| line(at).map(cell).collect());
            all.filter(|line: &Bitboard<N>| !line.is_empty()).collect::<Vec<_>>()
        };
        let axes = [lines_by(|square| square.row), lines_by(|square| square.column)];
        let sides = axes.iter().flat_map(|lines| [lines[0], lines[lines.len() - 1]]).collect();
        let is_to_fill =
            |lines: &Vec<_>| order.room.is_none() && lines.len() <= MOST_SQUARES_A_FILLED_SIDE;
        let lines = axes.into_iter().filter(is_to_fill).flatten().collect();
        Self {
            stride,
            border,
            inside: cells.iter().copied().collect(),
            cells,
            images,
            lines,
            sides,
        }
    }

    pub fn square(&self, cell: Cell) -> Square {
        Square::new(cell / self.stride + self.border, cell % self.stride + self.border)
    }

    pub fn cell(&self, square: Square) -> Cell {
        square.index(self.stride) - self.border * (self.stride + 1)
    }

    /// A cell with its image, if the order has a symmetry.
    pub fn twins(&self, cell: Cell) -> Bitboard<N> {
        Bitboard::only(cell).with(self.images[cell])
    }

    pub fn beside(&self, cells: Bitboard<N>) -> Bitboard<N> {
        let along = cells.raised(1) | cells.lowered(1);
        (along | cells.raised(self.stride) | cells.lowered(self.stride)) & self.inside
    }

    /// The rows and columns inside the outer wall that this floor does not reach, and should.
    pub fn blank_lines(&self, floor: Bitboard<N>) -> usize {
        self.lines.iter().filter(|line| !line.meets(floor)).count()
    }

    pub fn is_along_one_side(&self, cells: Bitboard<N>) -> bool {
        self.sides.iter().any(|&side| cells.is_within(side))
    }

    /// The floor without the dead ends that lead to none of the `kept` cells.
    pub fn without_nooks(&self, mut floor: Bitboard<N>, kept: Bitboard<N>) -> Bitboard<N> {
        loop {
            let [left, right] = [floor.raised(1), floor.lowered(1)];
            let [above, below] = [floor.raised(self.stride), floor.lowered(self.stride)];
            let has_two_exits = left & right | above & below | (left | right) & (above | below);
            let rest = floor & (has_two_exits | kept);
            if rest == floor {
                return floor;
            }
            floor = rest;
        }
    }
}
