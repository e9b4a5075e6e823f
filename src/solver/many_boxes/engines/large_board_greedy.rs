//! Bounds for a board that is too large for bitboards, in time and memory linear in its area.
//!
//! The lower bound is the sum of each box's distance to its nearest target. For a solution, the
//! player makes the nearest push that brings a box nearer, again and again, and never takes one back.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::Engine;
use crate::board::{Board, Direction, Push, Square, SquareSet};
use crate::solver::Effort;
use crate::solver::many_boxes::bounds::{Bounds, INFINITE};
use crate::solver::many_boxes::ticks::Ticks;

/// The most squares to spend on measuring the distances afresh after every box that gets home.
const MOST_SQUARES_TO_REMEASURE: usize = 1 << 25;
const TICKS_A_SQUARE: Ticks = 25;

pub struct LargeBoardGreedy {
    board: Arc<Board>,
    phase: Phase,
    /// For each square, 1 more than the pushes to the nearest open target, or 0 if it reaches none.
    ranks: Vec<u32>,
    queue: VecDeque<Square>,
    boxes: SquareSet,
    player: Square,
    walked: SquareSet,
    walked_rows: Range<usize>,
    pushes: Vec<Push>,
    /// The boxes off the targets now, and when the distances were last measured.
    loose: usize,
    loose_at_measuring: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Clearing,
    /// Ranks the targets from this one on.
    Seeding(usize),
    Measuring,
    /// Adds up the distances of the boxes from this one on.
    Summing {
        next: usize,
        sum: usize,
    },
    Walking,
    /// It has a solution, or no push brings a box nearer.
    Done,
}

impl LargeBoardGreedy {
    pub fn new(board: Arc<Board>) -> Self {
        Self {
            phase: Phase::Clearing,
            ranks: Vec::new(),
            queue: VecDeque::new(),
            boxes: board.box_set(),
            player: board.player(),
            walked: board.no_squares(),
            walked_rows: 0..0,
            pushes: Vec::new(),
            loose: board.boxes().len(),
            loose_at_measuring: None,
            board,
        }
    }

    /// Whether the distances may pass over a square. After the first time, placed boxes are walls.
    fn is_open(&self, square: Square) -> bool {
        let is_placed = || self.boxes.contains(square) && self.board.has_target(square);
        self.board.floor().contains(square) && !(self.loose_at_measuring.is_some() && is_placed())
    }

    fn clear(&mut self) -> Phase {
        self.queue.clear();
        // The old table is freed first, so that two are never held at once.
        self.ranks = Vec::new();
        self.ranks = vec![0; self.board.area()];
        Phase::Seeding(0)
    }

    fn seed(&mut self, next: usize) -> Phase {
        let Some(&target) = self.board.targets().get(next) else { return Phase::Measuring };
        if self.is_open(target) {
            self.rank(target, 1);
        }
        Phase::Seeding(next + 1)
    }

    fn rank(&mut self, square: Square, rank: u32) {
        let index = self.board.index(square);
        self.ranks[index] = rank;
        self.queue.push_back(square);
    }

    fn measure(&mut self) -> Phase {
        let Some(square) = self.queue.pop_front() else {
            let is_first = self.loose_at_measuring.is_none();
            return if is_first { Phase::Summing { next: 0, sum: 0 } } else { self.set_out() };
        };
        for direction in Direction::ALL {
            let from = square.step(direction);
            if self.is_open(from)
                && self.ranks[self.board.index(from)] == 0
                && self.is_open(from.step(direction))
            {
                self.rank(from, self.ranks[self.board.index(square)] + 1);
            }
        }
        Phase::Measuring
    }

    fn sum(&mut self, next: usize, sum: usize, bounds: &mut Bounds) -> Phase {
        let Some(&square) = self.board.boxes().get(next) else {
            bounds.raise(sum);
            return self.set_out();
        };
        let Some(distance) = self.ranks[self.board.index(square)].checked_sub(1) else {
            bounds.raise(INFINITE);
            return Phase::Done;
        };
        self.loose -= usize::from(distance == 0);
        Phase::Summing { next: next + 1, sum: sum + distance as usize }
    }

    fn set_out(&mut self) -> Phase {
        self.loose_at_measuring = Some(self.loose);
        self.start_walk()
    }

    fn start_walk(&mut self) -> Phase {
        let row = usize::from(self.player.row);
        for row in std::mem::replace(&mut self.walked_rows, row..row) {
            self.walked.row_mut(row).fill(0);
        }
        self.queue.clear();
        self.walk_to(self.player);
        Phase::Walking
    }

    fn walk_to(&mut self, square: Square) {
        if self.walked.insert(square) {
            let row = usize::from(square.row);
            let rows = &self.walked_rows;
            self.walked_rows = rows.start.min(row)..rows.end.max(row + 1);
            self.queue.push_back(square);
        }
    }

    fn walk(&mut self, bounds: &mut Bounds) -> Phase {
        let Some(square) = self.queue.pop_front() else {
            let has_gained = Some(self.loose) < self.loose_at_measuring;
            return if has_gained { Phase::Clearing } else { Phase::Done };
        };
        for direction in Direction::ALL {
            let push = Push { from: square.step(direction), direction };
            if self.is_free(push.from) {
                self.walk_to(push.from);
            } else if self.boxes.contains(push.from) && self.is_free(push.to()) {
                let [from, to] =
                    [push.from, push.to()].map(|end| self.ranks[self.board.index(end)]);
                if (1..from).contains(&to) {
                    return self.push(push, bounds);
                }
            }
        }
        Phase::Walking
    }

    fn is_free(&self, square: Square) -> bool {
        self.board.floor().contains(square) && !self.boxes.contains(square)
    }

    fn push(&mut self, push: Push, bounds: &mut Bounds) -> Phase {
        self.boxes.remove(push.from);
        self.boxes.insert(push.to());
        self.player = push.from;
        self.pushes.push(push);
        let is_home = self.board.has_target(push.to());
        self.loose -= usize::from(is_home);
        if self.loose == 0 {
            bounds.offer(std::mem::take(&mut self.pushes));
            Phase::Done
        } else if is_home && self.loose * self.board.area() <= MOST_SQUARES_TO_REMEASURE {
            Phase::Clearing
        } else {
            self.start_walk()
        }
    }

    fn list_bytes(&self) -> usize {
        self.queue.capacity() * size_of::<Square>() + self.pushes.capacity() * size_of::<Push>()
    }
}

impl Engine for LargeBoardGreedy {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        self.phase = match self.phase {
            Phase::Clearing => self.clear(),
            Phase::Seeding(next) => self.seed(next),
            Phase::Measuring => self.measure(),
            Phase::Summing { next, sum } => self.sum(next, sum, bounds),
            Phase::Walking => self.walk(bounds),
            Phase::Done => Phase::Done,
        };
        TICKS_A_SQUARE
    }

    fn is_exhausted(&self) -> bool {
        self.phase == Phase::Done
    }

    fn effort(&self) -> Effort {
        let board = self.board.area() / 2 + 2 * size_of_val(self.board.boxes());
        let bytes = board + self.list_bytes() + size_of_val(&*self.ranks);
        Effort { nodes: self.pushes.len() as u64, positions: 1, bytes }
    }

    /// The ranks are still to be allocated, and either list may double.
    fn bytes_to_come(&self) -> usize {
        (self.board.area() - self.ranks.len()) * size_of::<u32>() + 2 * self.list_bytes()
    }
}
