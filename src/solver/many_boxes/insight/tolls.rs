//! Splits a solution's length into a part that the position fixes, and waste.

use super::{Distances, Matching, Waste};
use crate::board::Direction;
use crate::solver::many_boxes::puzzle::{Bits, Course, Position, Step};

/// What each step wastes, at the prices of the starting position's matching.
///
/// With the prices fixed, each spot has a cost: its least sum of distance and price. A step lowers
/// its box's cost by 1 at best, and wastes whatever it falls short of that. Unlike a matching, this
/// is a sum over the boxes, so the waste of separate groups of boxes adds up.
pub struct Tolls<const N: usize> {
    /// The length of a solution from the start that wastes nothing.
    pub shortest: usize,
    /// For each direction, the cells from which a step wastes nothing.
    free: [Bits<N>; 4],
    /// The goals on which a box has no better goal to go to.
    pub ends: Bits<N>,
    /// For each cell and direction.
    waste: Vec<[Option<u16>; 4]>,
    costs: Vec<Option<i32>>,
    total_price: i32,
}

impl<const N: usize> Tolls<N> {
    pub fn new(course: &Course<N>, distances: &Distances<N>) -> Option<Self> {
        let mut matching = Matching::new(course.goals);
        let shortest = matching.solve(distances, &course.starts[0])?;
        let costs: Vec<_> =
            (0..distances.spot_count()).map(|spot| matching.least_cost(distances, spot)).collect();
        let is_end = |&(&cell, &price): &(&usize, &i32)| {
            distances.spots(cell).any(|spot| costs[spot] == Some(price))
        };
        let ends = distances.goals.iter().zip(matching.prices()).filter(is_end);
        let mut tolls = Self {
            shortest,
            free: [Bits::EMPTY; 4],
            ends: ends.map(|(&cell, _)| cell).collect(),
            waste: vec![[None; 4]; course.grid.frame.cells()],
            costs,
            total_price: matching.prices().iter().sum(),
        };
        course.lone_steps().for_each(|step| tolls.set(course, distances, step));
        Some(tolls)
    }

    fn set(&mut self, course: &Course<N>, distances: &Distances<N>, step: Step) {
        let before = self.costs[distances.spot(step.from, course.player_before(step))];
        let after = self.costs[distances.spot(step.to, course.player_after(step))];
        let Some(waste) = before.zip(after).map(|(before, after)| 1 + after - before) else {
            return;
        };
        self.waste[step.from][step.direction as usize] = Some(waste.try_into().unwrap_or(u16::MAX));
        if waste == 0 {
            self.free[step.direction as usize] |= Bits::only(step.from);
        }
    }

    /// `None`: the box could reach no goal afterwards.
    #[inline]
    pub fn waste(&self, step: Step) -> Option<Waste> {
        self.waste[step.from][step.direction as usize].map(Waste::from)
    }

    /// The boxes that have a step that wastes nothing, or can rest where they are, within reach.
    pub fn unhindered(&self, course: &Course<N>, position: &Position<N>) -> Bits<N> {
        let open = course.grid.floor - position.boxes;
        let mut cells = self.ends & course.grid.around(position.region);
        for direction in Direction::ALL {
            cells |=
                self.free[direction as usize] & course.movable(open, position.region, direction);
        }
        cells & position.boxes
    }

    /// Every solution from this position is at least this long, plus the waste of its steps.
    ///
    /// `None`: there is no solution.
    pub fn fixed_part(&self, distances: &Distances<N>, position: &Position<N>) -> Option<i64> {
        let player = position.player();
        let costs = position.boxes.into_iter().map(|cell| self.costs[distances.spot(cell, player)]);
        Some((costs.sum::<Option<i32>>()? - self.total_price).into())
    }
}
