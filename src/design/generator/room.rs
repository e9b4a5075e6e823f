//! Floor and targets, and the random changes to them.

use fastrand::Rng;

use crate::board::Square;
use crate::solver::{Bitboard, Cell};

/// The share of a first room's squares that are tried as walls.
const FIRST_WALLS: f64 = 0.35;
/// The shares of the changes that move a target, and that move a wall. The rest add or remove a wall.
const TARGET_MOVES: f64 = 0.15;
const WALL_MOVES: f64 = 0.6;

/// The inside of the outer wall. An unused cell ends each row.
pub struct Frame<const N: usize> {
    pub stride: usize,
    cells: Vec<Cell>,
    inside: Bitboard<N>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Room<const N: usize> {
    /// It may have parts that are cut off, which a later change can open again.
    pub floor: Bitboard<N>,
    pub targets: Bitboard<N>,
}

impl<const N: usize> Frame<N> {
    pub fn new(width: usize, height: usize) -> Self {
        let stride = width - 1;
        let cells: Vec<Cell> =
            Square::grid(width - 2, height - 2).map(|square| square.index(stride)).collect();
        Self { stride, inside: cells.iter().copied().collect(), cells }
    }

    pub fn square(&self, cell: Cell) -> Square {
        Square::new(cell / self.stride + 1, cell % self.stride + 1)
    }

    pub fn cell(&self, square: Square) -> Cell {
        square.index(self.stride) - self.stride - 1
    }

    pub fn beside(&self, cells: Bitboard<N>) -> Bitboard<N> {
        let along = cells.raised(1) | cells.lowered(1);
        (along | cells.raised(self.stride) | cells.lowered(self.stride)) & self.inside
    }

    /// The room without the floor that is cut off. `None` if a target is.
    pub fn joined(&self, room: Room<N>) -> Option<Room<N>> {
        let first = Bitboard::only(room.targets.first()?) & room.floor;
        let floor = first.flood(room.floor, self.stride);
        room.targets.is_within(floor).then_some(Room { floor, ..room })
    }

    /// A patch of floor with scattered walls, no larger than a search can cover. It has one
    /// target, and room for so many boxes.
    pub fn first_room(&self, boxes: usize, rng: &mut Rng) -> Room<N> {
        let mut floor = Bitboard::only(self.cells[self.cells.len() / 2]);
        while floor.len() < self.cells.len().min(48 + 4 * boxes) {
            floor = floor.with(any_of(self.beside(floor) - floor, rng));
        }
        for _ in 0..(floor.len() as f64 * FIRST_WALLS) as usize {
            let less = floor.without(any_of(floor, rng));
            let is_joined = Bitboard::only(any_of(less, rng)).flood(less, self.stride) == less;
            if is_joined && less.len() >= boxes + 2 {
                floor = less;
            }
        }
        Room { floor, targets: Bitboard::only(any_of(floor, rng)) }
    }

    /// The room after one random change, which may come to nothing.
    pub fn changed(&self, room: Room<N>, rng: &mut Rng) -> Room<N> {
        let (Room { floor, targets }, choice) = (room, rng.f64());
        let cell = self.cells[rng.usize(..self.cells.len())];
        if choice < TARGET_MOVES {
            let from = any_of(targets, rng);
            let to = if rng.bool() { Some(cell) } else { self.next_to(from, rng) };
            let Some(to) = to.filter(|&to| !targets.contains(to)) else { return room };
            Room { floor: floor.with(to), targets: targets.without(from).with(to) }
        } else if choice < TARGET_MOVES + WALL_MOVES {
            let differs = |&other: &Cell| floor.contains(other) != floor.contains(cell);
            let Some(other) = self.next_to(cell, rng).filter(differs) else { return room };
            Room { floor: floor ^ Bitboard::only(cell).with(other), targets }
        } else {
            Room { floor: floor ^ Bitboard::only(cell), targets }
        }
    }

    /// One of the eight cells round a cell, if that is inside.
    fn next_to(&self, cell: Cell, rng: &mut Rng) -> Option<Cell> {
        let step = [1, self.stride - 1, self.stride, self.stride + 1][rng.usize(..4)];
        let next = if rng.bool() { cell + step } else { cell.wrapping_sub(step) };
        self.inside.contains(next).then_some(next)
    }
}

fn any_of<const N: usize>(cells: Bitboard<N>, rng: &mut Rng) -> Cell {
    cells.into_iter().nth(rng.usize(..cells.len())).expect("there are so many")
}
