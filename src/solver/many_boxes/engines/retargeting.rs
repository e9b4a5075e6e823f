//! A greedy search from both ends, each of which aims at the best position of the other (d-node
//! retargeting, by Politowski and Pohl).
//!
//! On a crowded board it is easier to get out of the start, or backwards out of the finish, than
//! into either. So the ends take turns to run a short leg. Each leg looks for a position that is
//! open and near the other end's, and that position is the next leg's aim. It needs no packing order,
//! so it does best where the feature-space search does worst: with scattered targets.
//!
//! A novel position, which lets the player onto new cells, goes before all others, unless an earlier
//! leg has expanded it. That keeps a leg from shuffling boxes beside a deadlock that it cannot see.

use std::mem::{replace, take};
use std::sync::Arc;

use super::Engine;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{
    CorralDeadlocks, Distances, Matching, Tables, boxes_to_move,
};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::state_space::{
    Bitboard, Cell, Key, Position, Rules, SearchDirection, Step,
};
use crate::solver::many_boxes::store::{FairQueue, NodeId, Novelty, TranspositionTable};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

/// The positions that the shortest legs expand.
const SHORTEST_LEG: usize = 1000;
/// What one less of blockage is worth in pushes: on the way, and for the next leg's aim.
const BLOCKAGE_ON_THE_WAY: i32 = 2;
const BLOCKAGE_OF_AN_AIM: i32 = 5;

pub struct Retargeting<const N: usize> {
    tables: Arc<Tables<N>>,
    /// The end that runs the present leg, and the other.
    ends: [End<N>; 2],
    leg: Option<Leg<N>>,
    legs_run: usize,
    deadlocks: CorralDeadlocks<N>,
    steps: Vec<Step>,
    children: Vec<(Step, Position<N>, usize)>,
    expanded: u64,
}

/// All that the legs from one end have found.
struct End<const N: usize> {
    search_direction: SearchDirection,
    table: TranspositionTable<N, Node>,
    /// The best position of its last leg, and its cost.
    best: NodeId,
    best_cost: i32,
    /// That cost a leg earlier.
    cost_to_beat: i32,
}

#[derive(Clone, Copy)]
struct Node {
    /// Where the box that moved last is. `None` at a start.
    moved: Option<u16>,
    /// The last leg that came here.
    leg: u16,
    is_expanded: bool,
}

struct Leg<const N: usize> {
    number: u16,
    nodes_left: usize,
    aim: Bitboard<N>,
    distances: Distances<N>,
    matching: Matching<N>,
    /// Every node is in both, and they take turns. One has a single class, and the other a class for
    /// each number of boxes that differ from the aim.
    queues: [FairQueue<u16, Priority, NodeId>; 2],
    novelty: Novelty<N, (usize, u16, i32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_stale: bool,
    cost: i32,
    remaining: u32,
}

impl<const N: usize> Retargeting<N> {
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        Self {
            ends: SearchDirection::BOTH.map(|way| End::new(tables.space.rules(way))),
            tables,
            leg: None,
            legs_run: 0,
            deadlocks: CorralDeadlocks::new(),
            steps: Vec::new(),
            children: Vec::new(),
            expanded: 0,
        }
    }

    /// Hands over to the other end, which goes on from anywhere on the way to its best position.
    fn start_leg(&mut self) -> Ticks {
        self.ends.reverse();
        self.legs_run += 1;
        let [end, other] = &mut self.ends;
        if self.leg.is_some() && other.step_back_if_stuck(self.legs_run) {
            end.cost_to_beat = i32::MAX;
        }
        let rules = self.tables.space.rules(end.search_direction);
        let aim = other.table.key(other.best).position(&rules.grid);
        let leg = self.leg.insert(Leg::new(rules, &aim, self.legs_run));
        let starts = 0..rules.starts.len() as NodeId;
        for id in starts.chain(end.table.ancestry(end.best)).collect::<Vec<_>>() {
            end.table[id] = Node { leg: leg.number, is_expanded: false, ..end.table[id] };
            let first = Priority { is_stale: false, cost: i32::MIN, remaining: 0 };
            leg.queues.iter_mut().for_each(|queue| queue.push(0, first, id));
        }
        end.best_cost = i32::MAX;
        leg.distances.ticks()
    }

    /// Takes the next node, and returns it unless it is expanded already or dead.
    fn pop(&mut self) -> Option<(NodeId, Position<N>)> {
        let (leg, end) = (self.leg.as_mut()?, &mut self.ends[0]);
        let rules = self.tables.space.rules(end.search_direction);
        let queue = &mut leg.queues[leg.nodes_left % 2];
        queue.next_turn();
        let id = std::iter::from_fn(|| queue.pop())
            .map(|(_, id)| id)
            .find(|&id| !replace(&mut end.table[id].is_expanded, true))?;
        self.expanded += 1;
        let position = end.table.key(id).position(&rules.grid);
        let is_dead = |cell: u16| self.deadlocks.is_dead(rules, &position, cell.into());
        (!end.table[id].moved.is_some_and(is_dead)).then_some((id, position))
    }

    /// Lists the positions a step away, each with about how many steps it is from the aim.
    fn list_children(&mut self, id: NodeId, position: &Position<N>) -> Option<()> {
        let (leg, end) = (self.leg.as_mut()?, &mut self.ends[0]);
        let rules = self.tables.space.rules(end.search_direction);
        leg.nodes_left -= 1;
        let remaining = leg.matching.solve(&leg.distances, position)?;
        let cost = remaining as i32 + BLOCKAGE_OF_AN_AIM * rules.grid.blockage(position.boxes);
        (end.best_cost, end.best) = (end.best_cost, end.best).min((cost, id));
        rules.list_steps(position, boxes_to_move(rules, position), &mut self.steps);
        // The last queued is the first out, so a box that is on the move keeps going.
        let moved = end.table[id].moved.map(Cell::from);
        self.steps.sort_by_key(|step| Some(step.from) == moved);
        self.children.clear();
        for &step in self.steps.iter().filter(|&&step| !rules.freezes(position.boxes, step)) {
            let state = leg.distances.state(step.to, rules.player_after(step));
            if let Some(change) = leg.matching.least_change(&leg.distances, step.from, state) {
                let child = rules.after(position, step);
                self.children.push((step, child, remaining.saturating_add_signed(change)));
            }
        }
        Some(())
    }

    /// Queues the children that are new to this leg, up to the first that the other end has.
    /// Returns its node there.
    fn add_children(&mut self, parent: NodeId) -> Option<NodeId> {
        let (leg, [end, other]) = (self.leg.as_mut()?, &mut self.ends);
        for key in self.children.iter().map(|(_, child, _)| Key::of(child)) {
            end.table.prefetch(&key);
            other.table.prefetch(&key);
        }
        for &(step, ref child, remaining) in &self.children {
            let (key, moved) = (Key::of(child), Some(step.to as u16));
            let node = Node { moved, leg: leg.number, is_expanded: false };
            let id = match end.table.find(&key) {
                Some(id) if end.table[id].leg == leg.number => continue,
                Some(id) => id,
                None => match other.table.find(&key) {
                    Some(met) => return Some(met),
                    None => end.table.add(&key, Some(parent), node),
                },
            };
            let is_old = replace(&mut end.table[id], node).is_expanded;
            leg.enqueue(id, is_old, child, remaining, self.tables.space.grid.blockage(child.boxes));
        }
        None
    }
}

impl<const N: usize> Engine for Retargeting<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        if self.leg.as_ref().is_none_or(Leg::is_over) {
            return self.start_leg();
        }
        let mut floods = 4;
        if let Some((id, position)) = self.pop()
            && self.list_children(id, &position).is_some()
        {
            floods += 3 * self.children.len() as u64;
            if let Some(met) = self.add_children(id) {
                let [end, other] = &self.ends;
                let (near, far) = (end.table.path_to_root(id), other.table.path_to_root(met));
                bounds.offer(self.tables.space.join_paths(end.search_direction, near, far));
            }
        }
        floods += take(&mut self.deadlocks.work);
        floods * flood_ticks::<N>() + self.leg.as_mut().map_or(0, |leg| leg.matching.ticks())
    }

    fn effort(&self) -> Effort {
        let tables = || self.ends.iter().map(|end| &end.table);
        let bytes = tables().map(TranspositionTable::bytes).sum::<usize>()
            + self.leg.as_ref().map_or(0, Leg::bytes)
            + self.deadlocks.bytes();
        Effort {
            nodes: self.expanded,
            positions: tables().map(TranspositionTable::len).sum(),
            bytes,
        }
    }

    /// The distances of the next leg.
    fn bytes_to_come(&self) -> usize {
        Distances::most_bytes(self.tables.space.rules(SearchDirection::Forward))
    }
}

impl<const N: usize> End<N> {
    fn new(rules: &Rules<N>) -> Self {
        let mut table = TranspositionTable::new();
        for start in &rules.starts {
            table.add(&Key::of(start), None, Node { moved: None, leg: 0, is_expanded: false });
        }
        let search_direction = rules.search_direction;
        Self { search_direction, table, best: 0, best_cost: i32::MAX, cost_to_beat: i32::MAX }
    }

    /// If its last leg got no nearer, its best position is likely to be dead. Then any earlier one
    /// on the way there takes its place.
    fn step_back_if_stuck(&mut self, seed: usize) -> bool {
        let is_stuck = self.best_cost >= replace(&mut self.cost_to_beat, self.best_cost);
        if is_stuck {
            let way: Vec<_> = self.table.ancestry(self.best).collect();
            let random = self.table.key(self.best).boxes.hash_with(seed) >> 32;
            (self.best, self.cost_to_beat) = (way[random as usize % way.len()], i32::MAX);
        }
        is_stuck
    }
}

impl<const N: usize> Leg<N> {
    fn new(rules: &Rules<N>, aim: &Position<N>, number: usize) -> Self {
        Self {
            number: number as u16,
            // Every second pair of legs is twice as long, every fourth four times, and so on.
            nodes_left: SHORTEST_LEG << (number / 2 + 1).trailing_zeros(),
            aim: aim.boxes,
            distances: Distances::new(rules, aim.boxes, aim.region),
            matching: Matching::new(aim.boxes),
            queues: [FairQueue::new(), FairQueue::new()],
            novelty: Novelty::new(),
        }
    }

    fn is_over(&self) -> bool {
        self.nodes_left == 0 || self.queues.iter().any(FairQueue::is_empty)
    }

    fn bytes(&self) -> usize {
        let queues: usize = self.queues.iter().map(FairQueue::bytes).sum();
        self.distances.bytes() + queues + self.novelty.bytes()
    }

    fn enqueue(
        &mut self,
        id: NodeId,
        is_old: bool,
        position: &Position<N>,
        remaining: usize,
        blockage: i32,
    ) {
        let astray = (position.boxes - self.aim).len() as u16;
        let is_novel = self.novelty.record((remaining, astray, blockage), position.region);
        let priority = Priority {
            is_stale: is_old || !is_novel,
            cost: remaining as i32 + BLOCKAGE_ON_THE_WAY * blockage,
            remaining: remaining as u32,
        };
        self.queues[0].push(0, priority, id);
        self.queues[1].push(astray, priority, id);
    }
}
