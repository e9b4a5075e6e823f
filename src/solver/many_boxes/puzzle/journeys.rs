//! Everywhere that one box can be taken while the others stay put.

use super::islands::{Islands, Sides};
use super::{Cell, Course, Grid, Position, Step, Way};
use crate::board::Direction;

/// The end of a shortest journey to a cell, with the player on a given side.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub cell: Cell,
    pub player: Cell,
    pub length: u16,
    /// How many separate regions of floor the box touches here.
    pub regions: u8,
    sides: Sides,
    previous: u16,
    direction: Direction,
}

/// A breadth-first search over one box's moves, with buffers that are kept between uses.
pub struct Journeys<const N: usize> {
    islands: Islands<N>,
    arrivals: Vec<Arrival>,
    /// For each cell, the sides that the player has been on with the box there.
    seen: Vec<Sides>,
    /// Arrivals found so far, as a measure of time.
    pub work: u64,
}

impl<const N: usize> Journeys<N> {
    pub fn new(grid: &Grid<N>) -> Self {
        let seen = vec![0; grid.frame.cells()];
        Self { islands: Islands::new(grid), arrivals: Vec::new(), seen, work: 0 }
    }

    /// Finds the journeys of the box on a cell, shortest first, by the steps that `allows` lets pass.
    ///
    /// The first arrival is the box where it stands. There is none if the player cannot touch it.
    #[inline]
    pub fn explore(
        &mut self,
        course: &Course<N>,
        position: &Position<N>,
        cell: Cell,
        mut allows: impl FnMut(Step) -> bool,
    ) -> &[Arrival] {
        self.arrivals.drain(..).for_each(|arrival| self.seen[arrival.cell] = 0);
        let grid = &*course.grid;
        let is_near = |&side: &Direction| position.region.contains(grid.next(cell, side));
        let Some(side) = Direction::ALL.into_iter().find(is_near) else { return &[] };
        self.islands.place(position.boxes, cell);
        let (sides, regions) = self.islands.sides(cell, side);
        let player = grid.next(cell, side);
        self.note(Arrival {
            cell,
            player,
            length: 0,
            regions,
            sides,
            previous: 0,
            direction: side,
        });
        let mut previous = 0;
        while let Some(&from) = self.arrivals.get(usize::from(previous)) {
            for direction in Direction::ALL {
                let step = course.step(from.cell, direction);
                let side =
                    if course.way == Way::Forward { direction.opposite() } else { direction };
                let (cell, player) = (step.to, course.player_after(step));
                let is_new = from.sides >> side as u8 & 1 != 0
                    && course.live.contains(cell)
                    && self.seen[cell] >> side as u8 & 1 == 0;
                let has_room = || self.islands.is_open(cell) && self.islands.is_open(player);
                if is_new && has_room() && allows(step) {
                    let ((sides, regions), length) =
                        (self.islands.sides(cell, side), from.length + 1);
                    self.note(Arrival {
                        cell,
                        player,
                        length,
                        regions,
                        sides,
                        previous,
                        direction,
                    });
                }
            }
            previous += 1;
        }
        self.work += (self.arrivals.len() + position.boxes.len() / 2) as u64;
        &self.arrivals
    }

    #[inline]
    fn note(&mut self, arrival: Arrival) {
        self.seen[arrival.cell] |= arrival.sides;
        self.arrivals.push(arrival);
    }

    /// The steps of a shortest journey of the box on a cell between two positions, last first.
    pub fn steps_back(
        &mut self,
        course: &Course<N>,
        (before, after): (&Position<N>, &Position<N>),
        cell: Cell,
    ) -> Vec<Step> {
        let end = (after.boxes - before.boxes).first().unwrap_or(cell);
        let arrivals = self.explore(course, before, cell, |_| true);
        let is_end =
            |arrival: &&Arrival| arrival.cell == end && after.region.contains(arrival.player);
        let mut arrival = arrivals.iter().find(is_end).expect("the positions are a journey apart");
        let mut steps = Vec::new();
        while arrival.length > 0 {
            let direction = arrival.direction;
            arrival = &arrivals[usize::from(arrival.previous)];
            steps.push(course.step(arrival.cell, direction));
        }
        steps
    }
}
