//! What makes a position look good: being near the aim, and being open.

use crate::board::Direction;
use crate::solver::many_boxes::state_space::{Bitboard, Rules};

/// What a step from the aim costs. All else here is in the same unit.
const STEP: i32 = 4;

/// How open a position is.
#[derive(Clone, Copy)]
pub struct Openness {
    /// See [`CellGrid::blockage`](crate::solver::many_boxes::state_space::CellGrid::blockage).
    pub blockage: i32,
    /// The boxes off the aim that have no room to move.
    stuck: i32,
    /// The steps that boxes have room for.
    mobility: i32,
}

impl Openness {
    #[inline]
    pub fn of<const N: usize>(rules: &Rules<N>, boxes: Bitboard<N>, aim: Bitboard<N>) -> Self {
        let open = rules.grid.floor - boxes;
        let mut stuck = boxes - aim;
        let mut mobility = 0;
        for direction in Direction::ALL {
            let movable = boxes & rules.movable(open, open, direction);
            stuck -= movable;
            mobility += movable.len() as i32;
        }
        Self { blockage: rules.grid.blockage(boxes), stuck: stuck.len() as i32, mobility }
    }

    /// What a position costs on the way to an aim that is so many steps away.
    #[inline]
    pub fn cost(self, remaining: usize, cell_costs: i32) -> i32 {
        STEP * remaining as i32 + cell_costs + 8 * self.blockage + 4 * self.stuck - self.mobility
    }

    /// What it costs as the next aim, with so many cells closed to the player. Here being open counts
    /// for much more than being near.
    pub fn cost_as_an_aim(self, remaining: usize, closed: usize, cell_costs: i32) -> i32 {
        let hindrance = 60 * self.blockage + 12 * (self.stuck + closed as i32) - 10 * self.mobility;
        STEP * remaining as i32 + 4 * cell_costs + hindrance
    }
}
