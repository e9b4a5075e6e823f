//! Floor and targets, and the random changes to them. Each change is made with its image.

use fastrand::Rng;

use super::Order;
use super::frame::Frame;
use crate::solver::{Bitboard, Cell};

/// The share of a first room's squares that are tried as walls.
const FIRST_WALLS: f64 = 0.35;
/// The shares of the changes that move a target, and that move a wall. The rest add or remove a wall.
const TARGET_MOVES: f64 = 0.15;
const WALL_MOVES: f64 = 0.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Room<const N: usize> {
    /// It may have parts that are cut off, which a later change can open again.
    pub floor: Bitboard<N>,
    pub targets: Bitboard<N>,
}

impl<const N: usize> Room<N> {
    /// Unless they are given, it has as few targets as can be. With a symmetry the others come in
    /// pairs, so the odd one comes first.
    pub fn first(order: &Order, frame: &Frame<N>, rng: &mut Rng) -> Self {
        let given = order.room.iter().flat_map(|room| room.targets_inside());
        let targets: Bitboard<N> = given.map(|square| frame.cell(square)).collect();
        let floor = if order.room.is_some() { frame.inside } else { patch(order, frame, rng) };
        if !targets.is_empty() {
            return Self { floor, targets };
        }
        let fits = |&cell: &Cell| frame.twins(cell).len() % 2 == order.boxes % 2;
        let fitting: Bitboard<N> = floor.into_iter().filter(fits).collect();
        let cell = any_of(if fitting.is_empty() { floor } else { fitting }, rng);
        Self { floor, targets: frame.twins(cell) }
    }

    /// The room without the floor that is cut off. `None` if a target is.
    pub fn joined(self, frame: &Frame<N>) -> Option<Self> {
        let first = Bitboard::only(self.targets.first()?) & self.floor;
        let floor = first.flood(self.floor, frame.stride);
        self.targets.is_within(floor).then_some(Self { floor, ..self })
    }

    /// The room after one random change that the order allows, which may come to nothing.
    pub fn changed(self, order: &Order, frame: &Frame<N>, rng: &mut Rng) -> Self {
        let Self { floor, targets } = self;
        let choice = rng.f64();
        let cell = frame.cells[rng.usize(..frame.cells.len())];
        if order.has_given_targets() {
            self
        } else if choice < TARGET_MOVES || order.room.is_some() {
            let from = any_of(targets, rng);
            let to = if rng.bool() { Some(cell) } else { next_to(from, frame, rng) };
            let Some(to) = to.map(|to| frame.twins(to)) else { return self };
            let moved = (targets - frame.twins(from)) | to;
            if moved.len() == targets.len() {
                Self { floor: floor | to, targets: moved }
            } else {
                self
            }
        } else if choice < TARGET_MOVES + WALL_MOVES {
            let differs = |&other: &Cell| floor.contains(other) != floor.contains(cell);
            let Some(other) = next_to(cell, frame, rng).filter(differs) else { return self };
            Self { floor: floor ^ frame.twins(cell) ^ frame.twins(other), targets }
        } else {
            Self { floor: floor ^ frame.twins(cell), targets }
        }
    }
}

/// Floor round the middle with scattered walls. It has room for the boxes, and is no larger than a
/// search can cover.
fn patch<const N: usize>(order: &Order, frame: &Frame<N>, rng: &mut Rng) -> Bitboard<N> {
    let is_in_middle = |&cell: &Cell| {
        let square = frame.square(cell);
        let is_middle_of = |at: u16, side: usize| (2 * usize::from(at) + 1).abs_diff(side) <= 1;
        is_middle_of(square.row, order.height) && is_middle_of(square.column, order.width)
    };
    let middle: Bitboard<N> = frame.cells.iter().copied().filter(is_in_middle).collect();
    let mut floor = middle;
    while floor.len() < frame.cells.len().min(48 + 4 * order.boxes) {
        floor = floor | frame.twins(any_of(frame.beside(floor) - floor, rng));
    }
    let size = floor.len();
    for _ in 0..(size as f64 * FIRST_WALLS) as usize {
        let less = (floor - frame.twins(any_of(floor, rng))) | middle;
        let is_joined = middle.flood(less, frame.stride) == less;
        if is_joined
            && less.len() >= order.boxes + 2
            && less.len() as f64 >= size as f64 * (1.0 - FIRST_WALLS)
        {
            floor = less;
        }
    }
    floor
}

/// One of the eight cells round a cell, if that is inside.
fn next_to<const N: usize>(cell: Cell, frame: &Frame<N>, rng: &mut Rng) -> Option<Cell> {
    let step = [1, frame.stride - 1, frame.stride, frame.stride + 1][rng.usize(..4)];
    let next = if rng.bool() { cell + step } else { cell.wrapping_sub(step) };
    frame.inside.contains(next).then_some(next)
}

fn any_of<const N: usize>(cells: Bitboard<N>, rng: &mut Rng) -> Cell {
    cells.into_iter().nth(rng.usize(..cells.len())).expect("there are so many")
}
