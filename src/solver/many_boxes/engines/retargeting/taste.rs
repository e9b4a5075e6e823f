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
}

/// What each part of [`Openness`] counts for.
pub struct Taste {
    blockage: i32,
    stuck: i32,
    mobility: i32,
}

impl Taste {
    pub const ON_THE_WAY: Self = Self { blockage: 8, stuck: 4, mobility: 1 };
    /// An aim is the most open position, almost however far away that is.
    pub const FOR_AN_AIM: Self = Self { blockage: 200, stuck: 20, mobility: 40 };

    /// For a position that is so many steps from the aim.
    #[inline]
    pub fn cost(&self, remaining: usize, openness: Openness) -> i32 {
        STEP * remaining as i32 + self.blockage * openness.blockage + self.stuck * openness.stuck
            - self.mobility * openness.mobility
    }
}
