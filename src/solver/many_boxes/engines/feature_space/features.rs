//! The features by which positions are sorted into classes, and the advisors that choose moves by them.

use super::Context;
use super::packing_order::PackingOrder;
use crate::solver::many_boxes::state_space::{Bitboard, Position};

/// The two features that positions are sorted by. With more, there are too many classes to take turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    to_fill: u16,
    regions: u16,
}

impl Class {
    pub const WORST: Self = Self { to_fill: u16::MAX, regions: 0 };
}

/// How a position looks. Less is better.
#[derive(Clone, Copy)]
pub struct Features {
    /// The cells that the packing order has yet to fill.
    pub to_fill: u16,
    /// The separate regions of floor.
    pub regions: u16,
    /// The boxes that the packing order is about to cut off from the targets left.
    pub out_of_plan: u16,
    /// See [`CellGrid::blockage`](crate::solver::many_boxes::state_space::CellGrid::blockage).
    pub blockage: i16,
}

impl Features {
    pub fn of<const N: usize>(
        Context { rules, order, .. }: Context<N>,
        position: &Position<N>,
    ) -> Self {
        let regions = 1 + position.corrals(&rules.grid) as u16;
        let blockage = rules.grid.blockage(position.boxes) as i16;
        Self { regions, blockage, to_fill: 0, out_of_plan: 0 }.with_packing(order, position.boxes)
    }

    pub fn class(self) -> Class {
        Class { to_fill: self.to_fill, regions: self.regions }
    }

    pub fn with_packing<const N: usize>(self, order: &PackingOrder<N>, boxes: Bitboard<N>) -> Self {
        let (to_fill, basin) = order.progress(boxes);
        Self { to_fill: to_fill as u16, out_of_plan: (boxes - *basin).len() as u16, ..self }
    }
}

/// Whether a move from a position with the first features to one with the second is worth a try.
pub type Advisor = fn(Features, Features) -> bool;

/// The first fills a cell. The second joins regions or saves a box. The third opens another way round.
pub const ADVISORS: [Advisor; 3] = [
    |before, after| after.to_fill < before.to_fill,
    |before, after| {
        after.to_fill <= before.to_fill
            && (after.regions, after.out_of_plan) < (before.regions, before.out_of_plan)
    },
    |before, after| {
        after.to_fill <= before.to_fill
            && after.regions <= before.regions
            && after.out_of_plan <= before.out_of_plan
            && after.blockage < before.blockage
    },
];
