//! The exact search: best first from both ends (BAE*, by Sadhukhan).
//!
//! Each end ranks a position by its steps so far, plus the matching bound on the steps to come, plus
//! its detour: how far the steps so far exceed the matching bound on them. On any solution, one
//! end's cost for a position and the other's add up to twice its length. So until the ends have met
//! on a shortest solution, the mean of their lowest costs is a lower bound.

use std::sync::Arc;

use super::Engine;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{CorralDeadlocks, Matching, Tables, boxes_to_move};
use crate::solver::many_boxes::bounds::{Bounds, INFINITE};
use crate::solver::many_boxes::state_space::{
    Images, Key, Position, SearchDirection, StateSpace, Step,
};
use crate::solver::many_boxes::store::{BucketQueue, NodeId, TranspositionTable};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

pub struct Bidirectional<const N: usize> {
    tables: Arc<Tables<N>>,
    fronts: [Front<N>; 2],
    /// What this engine has proved by itself.
    lower_bound: usize,
    /// Whether a node has reached the greatest depth that can be stored, which ends the search.
    is_too_deep: bool,
}

/// The search from one end.
struct Front<const N: usize> {
    search_direction: SearchDirection,
    table: TranspositionTable<N, DepthAndFlag>,
    /// A priority here may be too low. It is put right when its node comes out.
    queue: BucketQueue<Priority, NodeId>,
    /// How many entries of the queue have each cost.
    waiting: Vec<usize>,
    /// The matching bounds to the far end and to this one.
    ahead: Matching<N>,
    behind: Matching<N>,
    deadlocks: CorralDeadlocks<N>,
    expanded: usize,
    steps: Vec<Step>,
    images: Images<N>,
    children: Vec<(Key<N>, Priority)>,
}

/// The cost in the high half, and the steps to come, which break ties, in the low half.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority(u64);

impl Priority {
    fn cost(self) -> usize {
        (self.0 >> 32) as usize
    }
}

#[derive(Clone, Copy)]
struct Estimate {
    depth: usize,
    remaining: usize,
    detour: usize,
}

impl Estimate {
    fn priority(self) -> Priority {
        let cost = self.depth + self.remaining + self.detour;
        Priority((cost as u64) << 32 | self.remaining as u64)
    }
}

/// A node's depth and whether it has been expanded, in the two bytes that a node has to spare.
#[derive(Clone, Copy)]
struct DepthAndFlag(u16);

impl DepthAndFlag {
    const EXPANDED: u16 = 1 << 15;
    const GREATEST_DEPTH: usize = Self::EXPANDED as usize - 1;

    fn depth(self) -> usize {
        (self.0 & !Self::EXPANDED).into()
    }

    fn is_expanded(self) -> bool {
        self.0 & Self::EXPANDED != 0
    }

    fn mark_expanded(&mut self) {
        self.0 |= Self::EXPANDED;
    }
}

impl<const N: usize> Bidirectional<N> {
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        Self {
            fronts: SearchDirection::BOTH
                .map(|search_direction| Front::new(&tables, search_direction)),
            lower_bound: 0,
            is_too_deep: false,
            tables,
        }
    }
}

impl<const N: usize> Engine for Bidirectional<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let [forward, backward] = &mut self.fronts;
        let (front, other) = if backward.load() < forward.load() {
            (backward, forward)
        } else {
            (forward, backward)
        };
        let mut children = 0;
        if let Some((id, position, estimate)) = front.pop(&self.tables, bounds) {
            self.is_too_deep |= estimate.depth == DepthAndFlag::GREATEST_DEPTH;
            if self.is_too_deep {
                return Ticks::from(u32::MAX);
            }
            // A better solution is shorter by 2, and on it the two ends' costs add up to twice its length.
            let both_ends = bounds.upper().saturating_sub(2).saturating_mul(2);
            let dearest = both_ends.saturating_sub(other.queue.lowest().map_or(0, Priority::cost));
            front.list_children(&self.tables, &position, estimate, bounds, dearest);
            front.add_children(&self.tables.space, id, other, bounds);
            children = (front.steps.len() + 3 * front.children.len()) as u64 / 4;
        }
        self.lower_bound = match (front.queue.lowest(), other.queue.lowest()) {
            (Some(one), Some(other)) => (one.cost() + other.cost()).div_ceil(2),
            _ => INFINITE,
        };
        // It drops what cannot beat the best solution, so its bound says nothing beyond that.
        bounds.raise(self.lower_bound.min(bounds.upper()));
        let floods = children + 10 + std::mem::take(&mut front.deadlocks.work);
        floods * flood_ticks::<N>() + front.ahead.ticks() + front.behind.ticks()
    }

    fn is_exhausted(&self) -> bool {
        self.is_too_deep
    }

    fn own_lower_bound(&self) -> usize {
        self.lower_bound
    }

    fn effort(&self) -> Effort {
        let effort = |front: &Front<N>| Effort {
            nodes: front.expanded as u64,
            positions: front.table.len(),
            bytes: front.table.bytes() + front.queue.bytes() + front.deadlocks.bytes(),
        };
        self.fronts.iter().map(effort).sum()
    }

    fn bytes_to_come(&self) -> usize {
        self.tables.bytes_to_come()
    }
}

impl<const N: usize> Front<N> {
    fn new(tables: &Tables<N>, search_direction: SearchDirection) -> Self {
        let space = &tables.space;
        let rules = space.rules(search_direction);
        let mut front = Self {
            search_direction,
            table: TranspositionTable::new(),
            queue: BucketQueue::new(),
            waiting: Vec::new(),
            ahead: Matching::new(rules.targets),
            behind: Matching::new(rules.targets),
            deadlocks: CorralDeadlocks::new(&tables.deadlocks),
            expanded: 0,
            steps: Vec::new(),
            images: Vec::new(),
            children: Vec::new(),
        };
        for key in rules.starts.iter().map(|start| space.symmetries.key(start)) {
            if front.table.find(&key).is_none() {
                let id = front.table.add(&key, None, DepthAndFlag(0));
                front.enqueue(Priority(0), id);
            }
        }
        front
    }

    /// About how many nodes it has to expand before its lowest cost rises.
    fn load(&self) -> usize {
        let lowest = self.queue.lowest().map_or(0, Priority::cost);
        let waiting = |cost| self.waiting.get(cost).copied().unwrap_or(0);
        waiting(lowest) + waiting(lowest + 2) / 4
    }

    #[inline]
    fn enqueue(&mut self, priority: Priority, id: NodeId) {
        if self.waiting.len() <= priority.cost() {
            self.waiting.resize(priority.cost() + 1, 0);
        }
        self.waiting[priority.cost()] += 1;
        self.queue.push(priority, id);
    }

    /// Takes the first node off the queue, and returns it unless it is expanded already, is dead, cannot
    /// beat the best solution, or has to be queued again at its true priority.
    fn pop(
        &mut self,
        tables: &Tables<N>,
        bounds: &Bounds,
    ) -> Option<(NodeId, Position<N>, Estimate)> {
        let (promised, id) = self.queue.pop()?;
        self.waiting[promised.cost()] -= 1;
        if self.table[id].is_expanded() {
            return None;
        }
        let position = self.table.key(id).position(&tables.space.grid);
        let depth = self.table[id].depth();
        let remaining = self.ahead.solve(tables.distances(self.search_direction), &position)?;
        if depth + remaining >= bounds.upper() {
            return None;
        }
        let direct =
            self.behind.solve(tables.distances(self.search_direction.opposite()), &position)?;
        let estimate = Estimate { depth, remaining, detour: depth - direct };
        if estimate.priority().cost() > promised.cost() {
            self.enqueue(estimate.priority(), id);
            return None;
        }
        self.table[id].mark_expanded();
        self.expanded += 1;
        (!self.is_corral_deadlock(tables, id, &position)).then_some((id, position, estimate))
    }

    fn is_corral_deadlock(
        &mut self,
        tables: &Tables<N>,
        id: NodeId,
        position: &Position<N>,
    ) -> bool {
        let rules = tables.space.rules(self.search_direction);
        // Against a mirror image of the parent this may be another box, which only weakens the test.
        self.table.moved_box(id).is_some_and(|cell| self.deadlocks.is_dead(rules, position, cell))
    }

    /// Estimates each child from the matchings of the position, without solving its own.
    fn list_children(
        &mut self,
        tables: &Tables<N>,
        position: &Position<N>,
        parent: Estimate,
        bounds: &Bounds,
        dearest: usize,
    ) {
        let rules = tables.space.rules(self.search_direction);
        let symmetries = &tables.space.symmetries;
        let ahead = tables.distances(self.search_direction);
        let behind = tables.distances(self.search_direction.opposite());
        let movers = boxes_to_move(rules, position);
        rules.list_steps(position, movers, &mut self.steps);
        symmetries.list_images(position.boxes, &mut self.images);
        self.children.clear();
        for &step in &self.steps {
            let state = ahead.state(step.to, rules.player_after(step));
            let Some(change) = self.ahead.least_change(ahead, step.from, state) else { continue };
            let gain = self.behind.most_change(behind, step.from, state);
            let estimate = Estimate {
                depth: parent.depth + 1,
                remaining: parent.remaining.saturating_add_signed(change),
                detour: parent.detour + usize::try_from(1 - gain).unwrap_or(0),
            };
            let could_improve = estimate.depth + estimate.remaining < bounds.upper()
                && estimate.priority().cost() <= dearest;
            if could_improve && !tables.deadlocks.is_fatal(rules, position.boxes, step) {
                let key = symmetries.key_after(&self.images, step, &rules.after(position, step));
                self.children.push((key, estimate.priority()));
            }
        }
    }

    /// Queues the children that are new or now nearer, and looks for them at the other end.
    fn add_children(
        &mut self,
        space: &StateSpace<N>,
        parent: NodeId,
        other: &Self,
        bounds: &mut Bounds,
    ) {
        for (key, _) in &self.children {
            self.table.prefetch(key);
            other.table.prefetch(key);
        }
        let depth = self.table[parent].depth() + 1;
        for index in 0..self.children.len() {
            let (ref key, priority) = { self.children[index] };
            let known = self.table.find(key);
            if known.is_some_and(|id| self.table[id].depth() <= depth) {
                continue;
            }
            let id = self.table.put(known, key, parent, DepthAndFlag(depth as u16));
            self.enqueue(priority, id);
            if let Some(met) = other.table.find(key)
                && depth + other.table[met].depth() < bounds.upper()
            {
                let near = self.table.path_to_root(parent);
                let far = other.table.path_to_root(met);
                bounds.offer(space.join_paths(self.search_direction, near, far));
            }
        }
    }
}
