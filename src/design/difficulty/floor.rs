//! A board as a naive player sees it: which pushes can be made, and how they look.
//!
//! It does not borrow the solver's flood or freeze test. This flood counts steps and effort, this
//! player sees only short freezes, and a stronger solver must not move an estimate.

use std::collections::VecDeque;

use super::APPEAL_OF_PROGRESS;
use crate::board::{Board, Square};

/// A square's place in reading order, on the board with a wall added round it.
pub type Cell = u32;

const UNREACHABLE: u32 = u32::MAX;

/// A push that can be made.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The box's place among those that were given.
    pub index: usize,
    pub from: Cell,
    pub to: Cell,
    pub appeal: u32,
}

#[derive(Clone, Copy)]
struct Spot {
    is_floor: bool,
    has_box: bool,
    /// The pushes that a lone box needs from here to the nearest target.
    distance: u32,
    /// The number of the last flood that came here.
    flood: u32,
    /// The steps that it took to come here.
    steps: u32,
}

pub struct Floor {
    stride: u32,
    spots: Vec<Spot>,
    floods: u32,
    pending: VecDeque<Cell>,
    /// The squares and boxes that have been looked at. It is the same for a board that is turned.
    pub effort: usize,
}

impl Floor {
    /// The board's floor, with no box on it yet.
    pub fn new(board: &Board) -> Self {
        let wall =
            Spot { is_floor: false, has_box: false, distance: UNREACHABLE, flood: 0, steps: 0 };
        let mut floor = Self {
            stride: board.width() as u32 + 2,
            spots: vec![wall; (board.width() + 2) * (board.height() + 2)],
            floods: 0,
            pending: VecDeque::new(),
            effort: 0,
        };
        for square in board.floor().iter() {
            floor.spot_mut(floor.cell(square)).is_floor = true;
        }
        floor.measure_distances(board.targets());
        floor
    }

    pub fn cell(&self, square: Square) -> Cell {
        (u32::from(square.row) + 1) * self.stride + u32::from(square.column) + 1
    }

    pub fn set_boxes(&mut self, cells: &[Cell], has_box: bool) {
        cells.iter().for_each(|&cell| self.spot_mut(cell).has_box = has_box);
    }

    pub fn move_box(&mut self, from: Cell, to: Cell) {
        self.spot_mut(from).has_box = false;
        self.spot_mut(to).has_box = true;
    }

    pub fn is_target(&self, cell: Cell) -> bool {
        self.spot(cell).distance == 0
    }

    /// Lists the pushes of these boxes that the player can walk to.
    pub fn choices(&mut self, boxes: &[Cell], player: Cell) -> Vec<Choice> {
        self.flood(player);
        self.effort += boxes.len();
        let mut choices = Vec::new();
        for (index, &from) in boxes.iter().enumerate() {
            for step in self.offsets() {
                let to = from.wrapping_add(step);
                if self.spot(from.wrapping_sub(step)).flood == self.floods && self.is_free(to) {
                    let is_progress = self.spot(to).distance < self.spot(from).distance;
                    let appeal = if is_progress { APPEAL_OF_PROGRESS } else { 1 };
                    choices.push(Choice { index, from, to, appeal });
                }
            }
        }
        choices
    }

    /// Marks where the player can walk, and gives the first of those cells.
    pub fn flood(&mut self, player: Cell) -> Cell {
        self.floods += 1;
        self.spot_mut(player).flood = self.floods;
        self.spot_mut(player).steps = 0;
        self.pending.push_back(player);
        let mut first = player;
        while let Some(cell) = self.pending.pop_front() {
            self.effort += 1;
            first = first.min(cell);
            for next in self.offsets().map(|step| cell.wrapping_add(step)) {
                if self.is_free(next) && self.spot(next).flood != self.floods {
                    self.spot_mut(next).flood = self.floods;
                    self.spot_mut(next).steps = self.spot(cell).steps + 1;
                    self.pending.push_back(next);
                }
            }
        }
        first
    }

    /// The length of the walk to a cell that the last flood has come to.
    pub fn steps_to(&self, cell: Cell) -> u32 {
        self.spot(cell).steps
    }

    /// Whether anyone can see that the box on a cell has lost the game: it is on a dead square, or it
    /// is frozen together with a box that is off target.
    pub fn is_obvious_deadlock(&mut self, cell: Cell) -> bool {
        self.is_dead(cell) || self.frozen(cell, MOST_BOXES_SEEN_FROZEN) == Some(Frozen::OffTarget)
    }

    /// `None` if the box might yet move. While its neighbours are judged, it stands as a wall.
    fn frozen(&mut self, cell: Cell, depth: u32) -> Option<Frozen> {
        let depth = depth.checked_sub(1)?;
        self.spot_mut(cell).is_floor = false;
        let along = self.held(cell - 1, cell + 1, depth);
        let across = along.and_then(|_| self.held(cell - self.stride, cell + self.stride, depth));
        self.spot_mut(cell).is_floor = true;
        let place = if self.is_target(cell) { Frozen::OnTargets } else { Frozen::OffTarget };
        Some(place.max(along?).max(across?))
    }

    /// `None` if a box between these two cells might yet be pushed to one of them.
    fn held(&mut self, one: Cell, other: Cell, depth: u32) -> Option<Frozen> {
        let is_walled = !self.spot(one).is_floor || !self.spot(other).is_floor;
        if is_walled || self.is_dead(one) && self.is_dead(other) {
            return Some(Frozen::OnTargets);
        }
        let mut by = |cell| self.spot(cell).has_box.then(|| self.frozen(cell, depth)).flatten();
        by(one).max(by(other))
    }

    /// Pulls a lone box away from all the targets at once.
    fn measure_distances(&mut self, targets: &[Square]) {
        let mut pending: VecDeque<Cell> = targets.iter().map(|&at| self.cell(at)).collect();
        pending.iter().for_each(|&target| self.spot_mut(target).distance = 0);
        while let Some(cell) = pending.pop_front() {
            for step in self.offsets() {
                let next = cell.wrapping_add(step);
                if self.is_free(next) && self.is_dead(next) && self.is_free(next.wrapping_add(step))
                {
                    self.spot_mut(next).distance = self.spot(cell).distance + 1;
                    pending.push_back(next);
                }
            }
        }
    }

    fn offsets(&self) -> [u32; 4] {
        [1, self.stride, 1u32.wrapping_neg(), self.stride.wrapping_neg()]
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.spot(cell).is_floor && !self.spot(cell).has_box
    }

    fn is_dead(&self, cell: Cell) -> bool {
        self.spot(cell).distance == UNREACHABLE
    }

    fn spot(&self, cell: Cell) -> Spot {
        self.spots[cell as usize]
    }

    fn spot_mut(&mut self, cell: Cell) -> &mut Spot {
        &mut self.spots[cell as usize]
    }
}

/// A longer chain of boxes that hold each other is not obvious.
const MOST_BOXES_SEEN_FROZEN: u32 = 4;

/// Where a box that can never move again stands, with those that hold it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Frozen {
    OnTargets,
    OffTarget,
}
