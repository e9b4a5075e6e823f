//! Finds a packing order by taking the finished position apart.
//!
//! Boxes that can be pulled back to the start are taken away, and so are the last to be packed. When
//! none can, it searches for boxes to park, in classes as the main search does.

use super::packing_order::PackingOrder;
use crate::solver::many_boxes::analysis::{Distances, Tables, UNREACHABLE};
use crate::solver::many_boxes::state_space::{
    Bitboard, Cell, Destination, Key, MacroMoves, Position, Rules, SearchDirection,
};
use crate::solver::many_boxes::store::{FairQueue, NodeId, TranspositionTable};

const MOST_POSITIONS: usize = 1500;
const MOST_PARKING_PLACES: usize = 64;

pub struct PackingPlanner<const N: usize> {
    /// The direction that the order is for. The planner searches in the other.
    search_direction: SearchDirection,
    /// Whether to take away only the boxes with the most direct ways back.
    takes_most_direct: bool,
    table: TranspositionTable<N, Visit>,
    /// The positions to look at before any more parking.
    pending: Vec<(Position<N>, Option<NodeId>)>,
    /// By the deviations, and then the parking's own rank.
    parkings: FairQueue<Class, (u16, Rank), Parking>,
    /// The first node with the fewest boxes left so far, and how many they are.
    best: NodeId,
    fewest_boxes: usize,
}

#[derive(Clone, Copy)]
struct Visit {
    /// The parkings that made nothing better, since a box was last taken away.
    deviations: u16,
    /// The best on the way here.
    class: Class,
}

/// The boxes left, the corrals, and the boxes that are still in their finished places.
type Class = [u16; 3];

/// What a parking adds to the regions, to the blockage and to the boxes in place, and its length.
type Rank = ([i8; 3], u16);

#[derive(Clone, Copy)]
struct Parking {
    parent: NodeId,
    from: Cell,
    to: Cell,
    player: Cell,
}

impl<const N: usize> PackingPlanner<N> {
    pub fn new(reverse: &Rules<N>, takes_most_direct: bool) -> Self {
        let mut pending: Vec<_> = reverse.starts.iter().map(|&start| (start, None)).collect();
        pending.sort_by_key(|(start, _)| (start.region & reverse.targets).len());
        Self {
            search_direction: reverse.search_direction.opposite(),
            takes_most_direct,
            table: TranspositionTable::new(),
            pending,
            parkings: FairQueue::new(),
            best: 0,
            fewest_boxes: usize::MAX,
        }
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.parkings.bytes()
    }

    pub fn has_placed_all(&self) -> bool {
        self.fewest_boxes == 0
    }

    /// Looks at one more position, and returns the order when there is no better to be had.
    pub fn step(
        &mut self,
        tables: &Tables<N>,
        macro_moves: &mut MacroMoves<N>,
    ) -> Option<PackingOrder<N>> {
        let is_open = self.fewest_boxes > 0 && self.table.len() < MOST_POSITIONS;
        let reverse = tables.space.rules(self.search_direction.opposite());
        let next = self.next(reverse).filter(|_| is_open);
        let Some((position, parent, deviations)) = next else {
            return Some(self.best_order(tables.space.rules(self.search_direction)));
        };
        if self.table.find(&Key::of(&position)).is_none() {
            let in_place = position.boxes & reverse.starts[0].boxes;
            let counts = [position.boxes.len(), position.corrals(&reverse.grid), in_place.len()];
            let counts = counts.map(|count| count as u16);
            let class = parent.map_or(counts, |parent| counts.min(self.table[parent].class));
            let id = self.table.add(&Key::of(&position), parent, Visit { deviations, class });
            if position.boxes.len() < self.fewest_boxes {
                (self.best, self.fewest_boxes) = (id, position.boxes.len());
            }
            self.expand(tables, macro_moves, &position, id);
        }
        None
    }

    /// The order that undoes the way to the best node.
    fn best_order(&self, rules: &Rules<N>) -> PackingOrder<N> {
        let path = self.table.path_to_root(self.best);
        let mut snapshots: Vec<_> = path.iter().rev().map(|key| key.boxes).collect();
        snapshots.push(Bitboard::EMPTY);
        snapshots.dedup();
        // An empty last stage, since the one before may have a parked box in its base.
        snapshots.insert(0, snapshots[0]);
        PackingOrder::through(rules, &snapshots)
    }

    /// The next position to look at, with its parent and its deviations.
    fn next(&mut self, reverse: &Rules<N>) -> Option<(Position<N>, Option<NodeId>, u16)> {
        if let Some((position, parent)) = self.pending.pop() {
            return Some((position, parent, 0));
        }
        self.parkings.next_turn();
        let ((deviations, _), Parking { parent, from, to, player }) = self.parkings.pop()?;
        let boxes = self.table.key(parent).boxes.without(from).with(to);
        Some((Key { boxes, player }.position(&reverse.grid), Some(parent), deviations))
    }

    /// Takes away the boxes that can go back to the start, or else queues the ways to park one.
    fn expand(
        &mut self,
        tables: &Tables<N>,
        macro_moves: &mut MacroMoves<N>,
        position: &Position<N>,
        id: NodeId,
    ) {
        let back = self.search_direction.opposite();
        let reverse = tables.space.rules(back);
        let distances = tables.distances(back);
        let mut leaving = Bitboard::EMPTY;
        let mut least_excess = usize::MAX;
        let mut parkings = Vec::new();
        for from in position.boxes & reverse.grid.around(position.region) {
            let destinations = macro_moves.explore(reverse, position, from, |_| true);
            if let Some(excess) = excess_to_start(reverse, distances, destinations) {
                let excess = if self.takes_most_direct { excess } else { 0 };
                if excess < least_excess {
                    (leaving, least_excess) = (Bitboard::EMPTY, excess);
                }
                leaving = if excess == least_excess { leaving.with(from) } else { leaving };
            }
            let places = destinations[1..].iter().take(MOST_PARKING_PLACES);
            parkings.extend(places.map(|&place| (destinations[0], place)));
        }
        if !leaving.is_empty() {
            let rest = position.keeping(&reverse.grid, position.boxes - leaving);
            self.pending.push((rest, Some(id)));
        } else {
            self.queue_parkings(reverse, position, id, parkings);
        }
    }

    fn queue_parkings(
        &mut self,
        reverse: &Rules<N>,
        position: &Position<N>,
        id: NodeId,
        parkings: Vec<(Destination, Destination)>,
    ) {
        let Visit { deviations, class } = self.table[id];
        let counts = |place: Destination| {
            let is_in_place = reverse.starts[0].boxes.contains(place.cell);
            [place.around.regions, place.around.arcs, is_in_place.into()].map(|count| count as i8)
        };
        for (start, end) in parkings {
            let from = start.cell;
            let to = end.cell;
            let player = end.player;
            if !reverse.is_freeze_deadlock(position.boxes.without(from).with(to), to) {
                let added: [i8; 3] = std::array::from_fn(|at| counts(end)[at] - counts(start)[at]);
                let priority = (deviations + u16::from(added >= [0; 3]), (added, end.length));
                self.parkings.push(class, priority, Parking { parent: id, from, to, player });
            }
        }
    }
}

/// By how many half steps the other boxes lengthen a box's ways back to the start, on average.
///
/// `None`: they bar most of those ways.
fn excess_to_start<const N: usize>(
    reverse: &Rules<N>,
    distances: &Distances<N>,
    destinations: &[Destination],
) -> Option<usize> {
    let direct = distances.row(distances.state(destinations[0].cell, destinations[0].player));
    let mut unreached = reverse.targets;
    let mut reached = 0;
    let mut excess = 0;
    for destination in destinations {
        if unreached.contains(destination.cell)
            && let Ok(target) = distances.targets.binary_search(&destination.cell)
            && direct[target] != UNREACHABLE
        {
            unreached = unreached.without(destination.cell);
            reached += 1;
            excess += usize::from(destination.length.saturating_sub(direct[target]));
        }
    }
    let possible = direct.iter().filter(|&&distance| distance != UNREACHABLE).count();
    (2 * excess).checked_div(reached).filter(|_| 2 * reached >= possible)
}
