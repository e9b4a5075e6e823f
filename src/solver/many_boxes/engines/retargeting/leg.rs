//! One short greedy search towards an aim.
//!
//! A move is queued by an estimate, and its position is made only when it comes out. A novel position,
//! which puts the player or a box somewhere new, goes before all others, unless an earlier leg has expanded
//! it. That keeps a leg from shuffling boxes beside a deadlock that it cannot see.

use std::mem::{replace, take};

use super::end::{End, Node};
use super::openness::Openness;
use crate::solver::many_boxes::analysis::{DeadlockStore, Distances, Matching, boxes_to_move};
use crate::solver::many_boxes::random::Random;
use crate::solver::many_boxes::state_space::{
    Bitboard, Cell, Key, MacroMove, MacroMoves, Position, Rules,
};
use crate::solver::many_boxes::store::{ChunkedVec, FairQueue, NodeId, Novelty};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

/// The patience of a run's first legs. After every so many legs it grows by as much again.
const LEAST_PATIENCE: usize = 150;
const LEGS_FOR_MORE_PATIENCE: usize = 6;
/// A position with more moves than this keeps the shortest of each box.
const MOST_MOVES: usize = 2048;

pub struct Leg<const N: usize> {
    number: u16,
    /// Whether a move takes a box any distance, or one step.
    has_long_moves: bool,
    /// It ends when it has expanded so many positions without coming nearer.
    patience: usize,
    nodes_left: usize,
    pub aim: Bitboard<N>,
    /// The position that has cost least so far.
    pub nearest: NodeId,
    least_cost: i32,
    pub distances: Distances<N>,
    matching: Matching<N>,
    entries: ChunkedVec<Entry>,
    /// It has a class for each number of boxes that differ from the aim.
    queue: FairQueue<u16, Priority, u32>,
    /// For the player's region and for the boxes, and for both again by the last move.
    novelty: [Novelty<N, NoveltyClass>; 4],
    moves: Vec<MacroMove>,
    floods: u64,
}

/// The steps from the aim, the blockage, and perhaps the cell that a box has just moved to.
type NoveltyClass = (u16, i16, Option<u16>);

#[derive(Clone, Copy)]
struct Entry {
    state: EntryState,
    /// `None` where the leg starts.
    made: Option<MacroMove>,
    astray: u16,
    blockage: i16,
}

#[derive(Clone, Copy)]
enum EntryState {
    Unborn { parent: NodeId },
    Born(NodeId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Freshness {
    Novel,
    NovelForItsMove,
    Stale,
}

/// The freshness, the cost and the steps from the aim, packed so that they compare at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority(u64);

impl Priority {
    fn novel(cost: i32, remaining: usize) -> Self {
        Self(u64::from(cost.abs_diff(i32::MIN)) << 16 | u64::from(remaining as u16))
    }

    fn remaining(self) -> u16 {
        self.0 as u16
    }

    /// Puts a priority that was made by [`Self::novel`] further back.
    fn demoted_to(self, freshness: Freshness) -> Self {
        Self((freshness as u64) << 48 | self.0)
    }
}

#[derive(Clone, Copy)]
pub enum Popped<const N: usize> {
    Nothing,
    /// A position to expand, and where its last box has moved to.
    New {
        node: NodeId,
        position: Position<N>,
        moved: Option<Cell>,
    },
    /// A position that the other end has too, by its node at each.
    Met([NodeId; 2]),
}

impl<const N: usize> Leg<N> {
    /// It goes on from the end's starts, and from anywhere on the way to its best position.
    pub fn new(
        rules: &Rules<N>,
        end: &mut End<N>,
        aim: &Position<N>,
        number: usize,
        random: &mut Random,
    ) -> Self {
        let patience = LEAST_PATIENCE * (1 + number / LEGS_FOR_MORE_PATIENCE);
        let mut leg = Self {
            number: number as u16,
            has_long_moves: random.one_in(2),
            patience,
            nodes_left: patience,
            aim: aim.boxes,
            nearest: 0,
            least_cost: i32::MAX,
            distances: Distances::new(rules, aim.boxes, aim.region),
            matching: Matching::new(aim.boxes),
            entries: ChunkedVec::new(),
            queue: FairQueue::new(),
            novelty: std::array::from_fn(|_| Novelty::new()),
            moves: Vec::new(),
            floods: 0,
        };
        let starts = 0..rules.starts.len() as NodeId;
        for node in starts.chain(end.table.ancestry(end.best)).collect::<Vec<_>>() {
            end.table[node] = Node { leg: leg.number, is_expanded: false, ..end.table[node] };
            let state = EntryState::Born(node);
            leg.enqueue(Entry { state, made: None, astray: 0, blockage: 0 }, i32::MIN, 0);
            leg.nodes_left += 1;
        }
        end.best_cost = i32::MAX;
        leg
    }

    pub fn is_over(&self) -> bool {
        self.nodes_left == 0
    }

    /// Takes the next entry. One that turns out not to be novel is queued again, further back.
    pub fn pop(
        &mut self,
        deadlocks: &DeadlockStore<N>,
        rules: &Rules<N>,
        end: &mut End<N>,
        other: &End<N>,
    ) -> Popped<N> {
        self.queue.next_turn();
        if self.queue.is_empty() {
            self.nodes_left = 0;
        }
        while let Some((priority, index)) = self.queue.pop() {
            self.floods += 1;
            let entry = self.entries[index];
            let moved = entry.made.map(|made| made.to.into());
            let parent = match entry.state {
                EntryState::Unborn { parent } => parent,
                EntryState::Born(node) => {
                    let position = end.table.key(node).position(&rules.grid);
                    return Popped::New { node, position, moved };
                }
            };
            let made = entry.made.expect("a leg's starts are born");
            let Some(position) = deadlocks.after(rules, end.table.key(parent).boxes, made) else {
                continue;
            };
            self.floods += 3;
            let key = Key::of(&position);
            let new = Node { from: made.from, ..Node::default() };
            let node =
                end.table.find(&key).unwrap_or_else(|| end.table.add(&key, Some(parent), new));
            if replace(&mut end.table[node].leg, self.number) == self.number {
                continue;
            }
            if let Some(met) = other.table.find(&key) {
                return Popped::Met([node, met]);
            }
            let freshness = self.freshness(&position, entry, priority);
            let was_expanded = take(&mut end.table[node].is_expanded);
            let freshness = if was_expanded { Freshness::Stale } else { freshness };
            if freshness == Freshness::Novel {
                return Popped::New { node, position, moved };
            }
            self.entries[index].state = EntryState::Born(node);
            self.queue.push(entry.astray, priority.demoted_to(freshness), index);
        }
        Popped::Nothing
    }

    /// Notes where a new position has the player and the boxes, and tells how novel that is.
    fn freshness(&mut self, position: &Position<N>, entry: Entry, priority: Priority) -> Freshness {
        let [regions, boxes, regions_by_move, boxes_by_move] = &mut self.novelty;
        let class = (priority.remaining(), entry.blockage, None);
        let by_move = (priority.remaining(), entry.blockage, entry.made.map(|made| made.to));
        let is_novel = regions.record(class, position.region) | boxes.record(class, position.boxes);
        let is_novel_for_its_move = regions_by_move.record(by_move, position.region)
            | boxes_by_move.record(by_move, position.boxes);
        match (is_novel, is_novel_for_its_move) {
            (true, _) => Freshness::Novel,
            (false, true) => Freshness::NovelForItsMove,
            (false, false) => Freshness::Stale,
        }
    }

    /// Judges a position, and queues its moves.
    pub fn expand(
        &mut self,
        rules: &Rules<N>,
        end: &mut End<N>,
        (node, position, moved): (NodeId, &Position<N>, Option<Cell>),
        macro_moves: &mut MacroMoves<N>,
    ) {
        self.nodes_left -= 1;
        end.table[node].is_expanded = true;
        let Some(remaining) = self.matching.solve(&self.distances, position) else { return };
        let openness = Openness::of(rules, position.boxes, self.aim);
        let cell_costs: i32 = position.boxes.into_iter().map(|cell| end.cost_of(cell)).sum();
        let cost = openness.cost(remaining, cell_costs);
        if cost < self.least_cost {
            self.least_cost = cost;
            self.nearest = node;
            self.nodes_left = self.nodes_left.max(self.patience);
        }
        let closed = position.closed(&rules.grid).len();
        let as_an_aim = openness.cost_as_an_aim(remaining, closed, cell_costs);
        if as_an_aim < end.best_cost {
            end.best_cost = as_an_aim;
            end.best = node;
        }
        self.list_moves(rules, position, moved, macro_moves);
        self.floods += 4 + 3 * self.moves.len() as u64 / 2;
        while let Some(made) = self.moves.pop() {
            let from = Cell::from(made.from);
            let to = Cell::from(made.to);
            let state = self.distances.state(to, made.player.into());
            let Some(change) = self.matching.least_change(&self.distances, from, state) else {
                continue;
            };
            let remaining = remaining.saturating_add_signed(change);
            let boxes = position.boxes.without(from).with(to);
            let openness = Openness::of(rules, boxes, self.aim);
            let entry = Entry {
                state: EntryState::Unborn { parent: node },
                made: Some(made),
                astray: (boxes - self.aim).len() as u16,
                blockage: openness.blockage as i16,
            };
            let cell_costs = cell_costs + end.cost_of(to) - end.cost_of(from);
            self.enqueue(entry, openness.cost(remaining, cell_costs), remaining);
        }
    }

    /// Among equals, the first of the list comes out of the queue first.
    fn list_moves(
        &mut self,
        rules: &Rules<N>,
        position: &Position<N>,
        moved: Option<Cell>,
        macro_moves: &mut MacroMoves<N>,
    ) {
        let open = rules.grid.floor - position.boxes;
        let movers = boxes_to_move(rules, position) & rules.movable_any_way(open, position.region);
        if !self.has_long_moves {
            let mut steps = Vec::new();
            rules.list_steps(position, movers, &mut steps);
            // A box that is on the move keeps going.
            steps.sort_by_key(|step| Some(step.from) != moved);
            self.moves.extend(steps.into_iter().map(|step| MacroMove {
                from: step.from as u16,
                to: step.to as u16,
                player: rules.player_after(step) as u16,
                length: 1,
            }));
            return;
        }
        // Wherever the box that has just moved can go, it could have gone at once.
        for from in movers.into_iter().filter(|&from| Some(from) != moved) {
            let mut allowance = 0..MOST_MOVES / movers.len();
            let ends = macro_moves.explore(rules, position, from, |_| allowance.next().is_some());
            self.moves.extend(ends[1..].iter().map(|end| end.as_move_from(from)));
        }
    }

    fn enqueue(&mut self, entry: Entry, cost: i32, remaining: usize) {
        let index = self.entries.push(entry);
        let priority = Priority::novel(cost, remaining);
        self.queue.push(entry.astray, priority, index);
    }

    /// How long it has worked since it was last asked.
    pub fn ticks(&mut self) -> Ticks {
        (1 + take(&mut self.floods)) * flood_ticks::<N>() + self.matching.ticks()
    }

    pub fn bytes(&self) -> usize {
        let novelty = self.novelty.iter().map(Novelty::bytes);
        self.distances.bytes() + self.entries.bytes() + self.queue.bytes() + novelty.sum::<usize>()
    }
}
