//! A position's moves, each a whole journey of one box, and which of them look good.

use super::Guide;
use super::plan::Plan;
use crate::solver::many_boxes::insight::{Matching, boxes_to_move};
use crate::solver::many_boxes::puzzle::{Bits, Course, Journeys, Position};

/// A position with more moves than this keeps the shortest of each box.
const MOST_MOVES: usize = 8192;

/// How a position looks. Less is better, and the first counts most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    /// The cells that the plan has yet to fill.
    pub to_fill: u16,
    /// The separate regions of floor.
    pub regions: u16,
    /// The boxes that the plan is about to shut out.
    pub strays: u16,
}

impl Features {
    pub const WORST: Self = Self { to_fill: u16::MAX, regions: u16::MAX, strays: u16::MAX };

    pub fn of<const N: usize>(plan: &Plan<N>, boxes: Bits<N>, regions: u16) -> Self {
        let (to_fill, basin) = plan.progress(boxes);
        Self { to_fill: to_fill as u16, regions, strays: (boxes - *basin).len() as u16 }
    }
}

/// Whether a move from a position with the first features to one with the second is worth a try.
pub type Advisor = fn(Features, Features) -> bool;

/// One packs a box, and the other clears the way.
pub const ADVISORS: [Advisor; 2] = [
    |before, after| after.to_fill < before.to_fill,
    |before, after| {
        after.to_fill <= before.to_fill
            && (after.regions, after.strays) < (before.regions, before.strays)
    },
];

#[derive(Clone, Copy)]
pub struct Move {
    pub from: u16,
    pub to: u16,
    pub player: u16,
    pub length: u16,
}

impl Move {
    /// The position afterwards. `None`: the move freezes a box off the goals.
    pub fn made<const N: usize>(self, course: &Course<N>, boxes: Bits<N>) -> Option<Position<N>> {
        let boxes = boxes.without(self.from.into()).with(self.to.into());
        let position = || Position { boxes, region: course.grid.region(self.player.into(), boxes) };
        (!course.is_frozen_dead(boxes, self.to.into())).then(position)
    }
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub journey: Move,
    pub features: Features,
    /// A lower bound on the pushes that remain afterwards.
    pub remaining: u32,
}

pub struct Moves<const N: usize> {
    pub candidates: Vec<Candidate>,
    pub journeys: Journeys<N>,
    pub matching: Matching<N>,
}

impl<const N: usize> Moves<N> {
    pub fn new(course: &Course<N>) -> Self {
        let (journeys, matching) = (Journeys::new(&course.grid), Matching::new(course.goals));
        Self { candidates: Vec::new(), journeys, matching }
    }

    /// Lists the moves to features that are `wanted`, and returns a lower bound on the steps that
    /// remain. `None`: the position is seen to be dead.
    pub fn list(
        &mut self,
        Guide { course, distances, plan, .. }: Guide<N>,
        (position, here): (&Position<N>, Features),
        wanted: impl Fn(Features) -> bool,
    ) -> Option<usize> {
        let remaining = self.matching.solve(distances, position)?;
        let movers = boxes_to_move(course, position)
            & course.movable_any_way(course.grid.floor - position.boxes, position.region);
        let allowance = MOST_MOVES.checked_div(movers.len())?;
        self.candidates.clear();
        for from in movers {
            let mut steps = 0..allowance;
            let arrivals =
                self.journeys.explore(course, position, from, |_| steps.next().is_some());
            let others = position.boxes.without(from);
            let lifted = Features::of(plan, others, here.regions - u16::from(arrivals[0].regions));
            let (_, basin) = plan.progress(others);
            for end in &arrivals[1..] {
                let regions = lifted.regions + u16::from(end.regions);
                let features = if plan.cells.contains(end.cell) {
                    Features::of(plan, others.with(end.cell), regions)
                } else {
                    let strays = lifted.strays + u16::from(!basin.contains(end.cell));
                    Features { regions, strays, ..lifted }
                };
                let spot = || distances.spot(end.cell, end.player);
                if wanted(features)
                    && let Some(change) = self.matching.least_change(distances, from, spot())
                {
                    let (to, player) = (end.cell as u16, end.player as u16);
                    let journey = Move { from: from as u16, to, player, length: end.length };
                    let remaining = remaining.saturating_add_signed(change) as u32;
                    self.candidates.push(Candidate { journey, features, remaining });
                }
            }
        }
        Some(remaining)
    }
}
