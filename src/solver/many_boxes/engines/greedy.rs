//! A greedy search for some solution, a step at a time from both ends until they meet.
//!
//! It needs no packing order, so it does best where the feature-space search does worst: with
//! scattered targets. A novel position, which lets the player onto new cells, goes before all others.
//! That keeps the search from shuffling boxes about beside a deadlock that it cannot see. It drops
//! only positions that no solution needs, so an end that runs out proves that there is none.

use std::sync::Arc;

use super::{Engine, Ticks, flood_ticks};
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{CorralDeadlocks, Matching, Tables, boxes_to_move};
use crate::solver::many_boxes::bounds::{Bounds, INFINITE};
use crate::solver::many_boxes::state_space::{Cell, Key, Position, Rules, SearchDirection, Step};
use crate::solver::many_boxes::store::{NodeId, Novelty, RoundRobin, TranspositionTable};

/// Joining two regions of floor is worth this many pushes.
const COST_OF_A_REGION: usize = 4;

pub struct Greedy<const N: usize> {
    tables: Arc<Tables<N>>,
    fronts: [Front<N>; 2],
}

/// The search from one end.
struct Front<const N: usize> {
    search_direction: SearchDirection,
    table: TranspositionTable<N, NodeState>,
    /// Every node is in both, and they take turns. One has a class for each number of boxes off
    /// the targets, and the other a single class.
    queues: [RoundRobin<u16, Priority, NodeId>; 2],
    novelty: Novelty<N, NoveltyClass>,
    matching: Matching<N>,
    deadlocks: CorralDeadlocks<N>,
    steps: Vec<Step>,
    children: Vec<(Step, Position<N>, usize)>,
    expanded: u64,
    ticks: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeState {
    Start,
    /// Waits to be expanded, after a box moved to this cell.
    Moved(u16),
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NoveltyClass {
    remaining: u32,
    loose: u16,
    corrals: u16,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_stale: bool,
    cost: u32,
    remaining: u32,
}

impl<const N: usize> Greedy<N> {
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        Self {
            fronts: SearchDirection::BOTH
                .map(|search_direction| Front::new(tables.space.rules(search_direction))),
            tables,
        }
    }
}

impl<const N: usize> Engine for Greedy<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let [forward, backward] = &mut self.fronts;
        let (front, other) =
            if backward.ticks < forward.ticks { (backward, forward) } else { (forward, backward) };
        let (space, mut floods) = (&self.tables.space, 4);
        if let Some((id, position, moved)) = front.pop(space.rules(front.search_direction)) {
            front.list_children(&self.tables, &position, moved);
            floods += 3 * front.steps.len() as u64;
            if let Some(met) = front.add_children(space.rules(front.search_direction), id, other) {
                let (near, far) = (front.table.path_to_root(id), other.table.path_to_root(met));
                bounds.offer(space.join_paths(front.search_direction, near, far));
            }
        }
        if front.queues.iter().any(RoundRobin::is_empty) && bounds.solution().is_none() {
            bounds.raise(INFINITE);
        }
        floods += std::mem::take(&mut front.deadlocks.work);
        let ticks = floods * flood_ticks::<N>() + front.matching.ticks();
        front.ticks += ticks;
        ticks
    }

    fn effort(&self) -> Effort {
        let effort = |front: &Front<N>| Effort {
            nodes: front.expanded,
            positions: front.table.len(),
            bytes: front.table.bytes()
                + front.queues.iter().map(RoundRobin::bytes).sum::<usize>()
                + front.novelty.bytes()
                + front.deadlocks.bytes(),
        };
        self.fronts.iter().map(effort).sum()
    }
}

impl<const N: usize> Front<N> {
    fn new(rules: &Rules<N>) -> Self {
        let (mut table, mut queues) =
            (TranspositionTable::new(), [RoundRobin::new(), RoundRobin::new()]);
        for start in &rules.starts {
            let id = table.add(&Key::of(start), None, NodeState::Start);
            queues.iter_mut().for_each(|queue| queue.push(0, Priority::default(), id));
        }
        Self {
            search_direction: rules.search_direction,
            table,
            queues,
            novelty: Novelty::new(),
            matching: Matching::new(rules.targets),
            deadlocks: CorralDeadlocks::new(),
            steps: Vec::new(),
            children: Vec::new(),
            expanded: 0,
            ticks: 0,
        }
    }

    /// Takes the next node, and returns it with the box that moved last unless it is done or dead.
    fn pop(&mut self, rules: &Rules<N>) -> Option<(NodeId, Position<N>, Option<Cell>)> {
        let queue = &mut self.queues[self.expanded as usize % 2];
        let (_, id) = queue.pop().or_else(|| {
            queue.rotate();
            queue.pop()
        })?;
        let moved = match std::mem::replace(&mut self.table[id], NodeState::Done) {
            NodeState::Start => None,
            NodeState::Moved(cell) => Some(cell.into()),
            NodeState::Done => return None,
        };
        let position = self.table.key(id).position(&rules.grid);
        // Backwards the test costs more than it saves: a trapped player soon runs out of pulls.
        let is_dead = |cell| self.deadlocks.is_dead(rules, &position, cell);
        if self.search_direction == SearchDirection::Forward && moved.is_some_and(is_dead) {
            return None;
        }
        queue.rotate();
        self.expanded += 1;
        Some((id, position, moved))
    }

    /// Lists the positions a step away, each with about how many steps remain from it.
    fn list_children(&mut self, tables: &Tables<N>, position: &Position<N>, moved: Option<Cell>) {
        let (rules, distances) =
            (tables.space.rules(self.search_direction), tables.distances(self.search_direction));
        self.children.clear();
        let Some(remaining) = self.matching.solve(distances, position) else { return };
        let movers = boxes_to_move(rules, position);
        rules.list_steps(position, movers, &mut self.steps);
        // The last queued is the first out, so a box that is on the move keeps going.
        self.steps.sort_by_key(|step| Some(step.from) == moved);
        for &step in self.steps.iter().filter(|&&step| !rules.freezes(position.boxes, step)) {
            let state = distances.state(step.to, rules.player_after(step));
            if let Some(change) = self.matching.least_change(distances, step.from, state) {
                let child = rules.after(position, step);
                self.children.push((step, child, remaining.saturating_add_signed(change)));
            }
        }
    }

    /// Queues the new children, up to the first that the other end has. Returns its node there.
    fn add_children(&mut self, rules: &Rules<N>, parent: NodeId, other: &Self) -> Option<NodeId> {
        for key in self.children.iter().map(|(_, child, _)| Key::of(child)) {
            self.table.prefetch(&key);
            other.table.prefetch(&key);
        }
        for &(step, ref child, remaining) in &self.children {
            let key = Key::of(child);
            if self.table.find(&key).is_some() {
                continue;
            }
            if let Some(met) = other.table.find(&key) {
                return Some(met);
            }
            let id = self.table.add(&key, Some(parent), NodeState::Moved(step.to as u16));
            let (loose, corrals) =
                ((child.boxes - rules.targets).len(), child.corrals(&rules.grid));
            let class = NoveltyClass {
                remaining: remaining as u32,
                loose: loose as u16,
                corrals: corrals as u16,
            };
            let priority = Priority {
                is_stale: !self.novelty.record(class, child.region),
                cost: (remaining + COST_OF_A_REGION * corrals) as u32,
                remaining: class.remaining,
            };
            self.queues[0].push(0, priority, id);
            self.queues[1].push(class.loose, priority, id);
        }
        None
    }
}
