//! An order in which to fill the targets so that no box stands in the way of a later one.
//!
//! A plan is advice, and proves nothing.

use crate::solver::many_boxes::insight::{Distances, Knowledge, UNREACHABLE};
use crate::solver::many_boxes::puzzle::{Arrival, Bits, Cell, Course, Journeys, Position, Way};
use crate::solver::many_boxes::store::{Key, NodeId, Rota, Tree};

const MOST_POSITIONS: usize = 2000;
const MOST_PARKING_PLACES: usize = 64;

pub struct Plan<const N: usize> {
    /// The last stage first.
    stages: Vec<Stage<N>>,
    /// Every cell that some stage wants a box on.
    pub cells: Bits<N>,
}

struct Stage<const N: usize> {
    /// The boxes that are in place when it starts.
    base: Bits<N>,
    /// The cells that it fills, in any order.
    next: Bits<N>,
    /// The cells that it and all later stages fill.
    to_fill: usize,
    /// Where a box is still of use once it is over.
    basin: Bits<N>,
}

impl<const N: usize> Plan<N> {
    /// From the sets of boxes in place, the finished one first and the empty one last.
    fn through(course: &Course<N>, milestones: &[Bits<N>]) -> Self {
        let floor = course.grid.floor;
        let (mut stages, mut cells, mut later, mut to_fill) =
            (Vec::new(), Bits::EMPTY, Bits::EMPTY, 0);
        for (&after, &base) in milestones.iter().zip(&milestones[1..]) {
            let onward = course.reaching(later - after, floor - after);
            let basin = if later.is_empty() { floor } else { after | base | onward };
            let next = after - base;
            to_fill += next.len();
            later |= next;
            cells |= after;
            stages.push(Stage { base, next, to_fill, basin });
        }
        Self { stages, cells }
    }

    /// How many cells remain to be filled, and where boxes are still of use.
    #[inline]
    pub fn progress(&self, boxes: Bits<N>) -> (usize, &Bits<N>) {
        let stage = self.stages.iter().find(|stage| stage.base.is_within(boxes));
        let stage = stage.expect("the first stage needs no box");
        (stage.to_fill - (stage.next & boxes).len(), &stage.basin)
    }
}

/// Makes a plan by taking the finished position apart.
///
/// Boxes that can be pulled back to the start are taken away, and so are the last to be packed. When
/// none can, it searches for boxes to park out of the way.
pub struct Planner<const N: usize> {
    /// The way that the plan is for. The planner goes the other.
    way: Way,
    /// Whether to take away only the boxes with the most direct ways back.
    is_thrifty: bool,
    /// Each position with the cost of the parking since a box was last taken away.
    tree: Tree<N, usize>,
    /// The positions to look at before any more parking.
    pending: Vec<(Position<N>, Option<NodeId>)>,
    /// In classes by the boxes left and how many are still in place, and then by cost and length.
    parkings: Rota<(usize, usize), (usize, u16), Parking>,
    /// The fewest boxes left so far.
    best: (usize, NodeId),
}

#[derive(Clone, Copy)]
struct Parking {
    parent: NodeId,
    from: Cell,
    to: Cell,
    player: Cell,
}

impl<const N: usize> Planner<N> {
    pub fn new(undoing: &Course<N>, is_thrifty: bool) -> Self {
        let mut pending: Vec<_> = undoing.starts.iter().map(|&start| (start, None)).collect();
        pending.sort_by_key(|(start, _)| (start.region & undoing.goals).len());
        Self {
            way: undoing.way.opposite(),
            is_thrifty,
            tree: Tree::new(),
            pending,
            parkings: Rota::new(),
            best: (usize::MAX, 0),
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.parkings.bytes()
    }

    /// Looks at one more position, and returns the plan when there is no better to be had.
    pub fn step(
        &mut self,
        knowledge: &Knowledge<N>,
        journeys: &mut Journeys<N>,
    ) -> Option<Plan<N>> {
        let is_open = self.best.0 > 0 && self.tree.len() < MOST_POSITIONS;
        let next = self.next(knowledge.puzzle.course(self.way.opposite())).filter(|_| is_open);
        let Some((position, parent, cost)) = next else {
            let mut milestones = vec![Bits::EMPTY];
            milestones.extend(self.tree.lineage(self.best.1).map(|key| key.boxes));
            milestones.reverse();
            milestones.dedup();
            // An empty last stage, since the one before may have a parked box in its base.
            milestones.insert(0, milestones[0]);
            return Some(Plan::through(knowledge.puzzle.course(self.way), &milestones));
        };
        if self.tree.find(&Key::of(&position)).is_none() {
            let id = self.tree.add(&Key::of(&position), parent, cost);
            self.best = self.best.min((position.boxes.len(), id));
            self.expand(knowledge, journeys, &position, id);
        }
        None
    }

    fn next(&mut self, undoing: &Course<N>) -> Option<(Position<N>, Option<NodeId>, usize)> {
        if let Some((position, parent)) = self.pending.pop() {
            return Some((position, parent, 0));
        }
        self.parkings.rotate();
        let ((cost, _), Parking { parent, from, to, player }) = self.parkings.pop()?;
        let boxes = self.tree.key(parent).boxes.without(from).with(to);
        Some((Key { boxes, player }.position(&undoing.grid), Some(parent), cost))
    }

    fn expand(
        &mut self,
        knowledge: &Knowledge<N>,
        journeys: &mut Journeys<N>,
        position: &Position<N>,
        id: NodeId,
    ) {
        let back = self.way.opposite();
        let (undoing, distances) = (knowledge.puzzle.course(back), knowledge.distances(back));
        let (mut leaving, mut least_excess, mut parkings) = (Bits::EMPTY, usize::MAX, Vec::new());
        for from in position.boxes & undoing.grid.around(position.region) {
            let arrivals = journeys.explore(undoing, position, from, |_| true);
            if let Some(excess) = excess_to_start(undoing, distances, arrivals) {
                let excess = if self.is_thrifty { excess } else { 0 };
                if excess < least_excess {
                    (leaving, least_excess) = (Bits::EMPTY, excess);
                }
                leaving = if excess == least_excess { leaving.with(from) } else { leaving };
            }
            parkings.extend(arrivals[1..].iter().take(MOST_PARKING_PLACES).map(|&end| (from, end)));
        }
        if !leaving.is_empty() {
            self.pending
                .push((position.keeping(&undoing.grid, position.boxes - leaving), Some(id)));
            return;
        }
        let class = (position.boxes.len(), (position.boxes & undoing.starts[0].boxes).len());
        for (from, Arrival { cell: to, player, length, regions, .. }) in parkings {
            if !undoing.is_frozen_dead(position.boxes.without(from).with(to), to) {
                let cost = self.tree[id] + 1 + usize::from(regions > 1);
                self.parkings.push(class, (cost, length), Parking { parent: id, from, to, player });
            }
        }
    }
}

/// By how many half steps the other boxes lengthen a box's ways back to the start, on average.
///
/// `None`: they bar most of those ways.
fn excess_to_start<const N: usize>(
    undoing: &Course<N>,
    distances: &Distances<N>,
    arrivals: &[Arrival],
) -> Option<usize> {
    let direct = distances.from(distances.spot(arrivals[0].cell, arrivals[0].player));
    let (mut unreached, mut reached, mut excess) = (undoing.goals, 0, 0);
    for arrival in arrivals {
        if unreached.contains(arrival.cell)
            && let Ok(goal) = distances.goals.binary_search(&arrival.cell)
            && direct[goal] != UNREACHABLE
        {
            unreached = unreached.without(arrival.cell);
            reached += 1;
            excess += usize::from(arrival.length.saturating_sub(direct[goal]));
        }
    }
    let possible = direct.iter().filter(|&&distance| distance != UNREACHABLE).count();
    (2 * excess).checked_div(reached).filter(|_| 2 * reached >= possible)
}
