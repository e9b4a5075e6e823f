//! How far a lone box is from each goal, given which side of it the player is on.

use std::ops::Range;

use crate::solver::many_boxes::puzzle::{Bits, Cell, Course};

pub const UNREACHABLE: u16 = u16::MAX;

/// A box's cell together with the player's side: a connected part of the floor without that cell.
///
/// Only moving that box changes its spot.
pub type Spot = usize;

pub struct Distances<const N: usize> {
    pub goals: Vec<Cell>,
    /// Each goal's colour on a chessboard, 0 or 1.
    pub colours: Vec<i32>,
    /// The cells that have more than one spot.
    pub dividers: Bits<N>,
    first_spot: Vec<u16>,
    sides: Vec<Bits<N>>,
    /// A row for each spot, with a column for each goal.
    table: Vec<u16>,
}

impl<const N: usize> Distances<N> {
    /// The distances to the goals with the player ending somewhere in `finish`.
    pub fn new(course: &Course<N>, finish: Bits<N>) -> Self {
        let mut distances = Self::with_spots(course);
        let sources = distances.sources(course);
        distances.table = vec![UNREACHABLE; distances.sides.len() * distances.goals.len()];
        let mut queue = Vec::with_capacity(sources.len());
        for goal in 0..distances.goals.len() {
            distances.fill_column(goal, finish, &sources, &mut queue);
        }
        distances
    }

    fn with_spots(course: &Course<N>) -> Self {
        let grid = &*course.grid;
        let (mut first_spot, mut sides, mut dividers) = (vec![0], Vec::new(), Bits::EMPTY);
        for cell in 0..grid.frame.cells() {
            if grid.floor.contains(cell) {
                let (rest, before) = (grid.floor.without(cell), sides.len());
                if grid.may_divide(cell, &rest) {
                    sides.extend(grid.parts(rest));
                } else {
                    sides.push(rest);
                }
                if sides.len() > before + 1 {
                    dividers = dividers.with(cell);
                }
            }
            first_spot.push(sides.len() as u16);
        }
        let goals = course.goals.into_iter().collect();
        let squares = course.goals.into_iter().map(|cell| grid.frame.square(cell));
        let colours = squares.map(|square| i32::from(square.row ^ square.column) % 2).collect();
        Self { goals, colours, dividers, first_spot, sides, table: Vec::new() }
    }

    /// For each spot and direction, the spot from which a step leads to it.
    fn sources(&self, course: &Course<N>) -> Vec<[Option<u16>; 4]> {
        let mut sources = vec![[None; 4]; self.sides.len()];
        for step in course.lone_steps() {
            let source = self.spot(step.from, course.player_before(step));
            let spot = self.spot(step.to, course.player_after(step));
            sources[spot][step.direction as usize] = Some(source as u16);
        }
        sources
    }

    fn fill_column(
        &mut self,
        goal: usize,
        finish: Bits<N>,
        sources: &[[Option<u16>; 4]],
        queue: &mut Vec<Spot>,
    ) {
        let width = self.goals.len();
        queue.clear();
        queue.extend(self.spots(self.goals[goal]).filter(|&s| self.sides[s].meets(finish)));
        queue.iter().for_each(|spot| self.table[spot * width + goal] = 0);
        let mut done = 0;
        while let Some(&spot) = queue.get(done) {
            done += 1;
            for source in sources[spot].into_iter().flatten().map(usize::from) {
                if self.table[source * width + goal] == UNREACHABLE {
                    self.table[source * width + goal] = self.table[spot * width + goal] + 1;
                    queue.push(source);
                }
            }
        }
    }

    pub fn spot_count(&self) -> usize {
        self.sides.len()
    }

    #[inline]
    pub fn spots(&self, cell: Cell) -> Range<Spot> {
        self.first_spot[cell].into()..self.first_spot[cell + 1].into()
    }

    #[inline]
    pub fn spot(&self, cell: Cell, player: Cell) -> Spot {
        let Range { start: mut spot, end } = self.spots(cell);
        while spot + 1 < end && !self.sides[spot].contains(player) {
            spot += 1;
        }
        spot
    }

    /// The steps from a spot to each goal.
    #[inline]
    pub fn from(&self, spot: Spot) -> &[u16] {
        &self.table[spot * self.goals.len()..][..self.goals.len()]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.table) + self.sides.capacity() * size_of::<Bits<N>>()
    }
}
