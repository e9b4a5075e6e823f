//! The exact search: best first from both ends (BAE*, by Sadhukhan).
//!
//! Each end ranks a position by its steps so far, plus the matching bound on the steps to come, plus
//! its detour: how far the steps so far exceed the matching bound on them. On any solution, one
//! end's cost for a position and the other's add up to twice its length. So until the ends have met
//! on a shortest solution, the mean of their lowest costs is a lower bound.

use std::sync::Arc;

use super::{Engine, Ticks, flood_ticks};
use crate::solver::many_boxes::Effort;
use crate::solver::many_boxes::bounds::{Bounds, ENDLESS};
use crate::solver::many_boxes::insight::{Knowledge, Matching, boxes_to_move};
use crate::solver::many_boxes::puzzle::{Position, Puzzle, Reflections, Step, Way};
use crate::solver::many_boxes::store::{Agenda, Key, NodeId, Tree};

pub struct Prover<const N: usize> {
    knowledge: Arc<Knowledge<N>>,
    fronts: [Front<N>; 2],
    /// What this engine has proved by itself.
    lower_bound: usize,
    /// The logarithm of the number of ways to place the boxes.
    size: f64,
    is_too_deep: bool,
}

/// The search from one end.
struct Front<const N: usize> {
    way: Way,
    tree: Tree<N, Progress>,
    /// A priority here may be too low. It is put right when its node comes out.
    agenda: Agenda<Priority, NodeId>,
    ahead: Matching<N>,
    behind: Matching<N>,
    expanded: usize,
    steps: Vec<Step>,
    reflections: Reflections<N>,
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
struct Progress(u16);

impl Progress {
    const EXPANDED: u16 = 1 << 15;
    const GREATEST_DEPTH: usize = Self::EXPANDED as usize - 1;

    fn depth(self) -> usize {
        (self.0 & !Self::EXPANDED).into()
    }
}

impl<const N: usize> Prover<N> {
    pub fn new(knowledge: Arc<Knowledge<N>>) -> Self {
        let course = knowledge.puzzle.course(Way::Forward);
        let (cells, boxes) = (course.live.len(), course.goals.len());
        let choices = |placed| cells.saturating_sub(placed).max(1) as f64 / (placed + 1) as f64;
        Self {
            fronts: Way::BOTH.map(|way| Front::new(&knowledge.puzzle, way)),
            lower_bound: 0,
            size: (0..boxes).map(choices).product::<f64>().log2(),
            is_too_deep: false,
            knowledge,
        }
    }
}

impl<const N: usize> Engine for Prover<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let [forward, backward] = &mut self.fronts;
        let (front, other) = if backward.waiting() < forward.waiting() {
            (backward, forward)
        } else {
            (forward, backward)
        };
        let mut children = 0;
        if let Some((id, position, estimate)) = front.pop(&self.knowledge, bounds) {
            self.is_too_deep |= estimate.depth == Progress::GREATEST_DEPTH;
            if self.is_too_deep {
                return Ticks::from(u32::MAX);
            }
            front.list_children(&self.knowledge, &position, estimate, bounds);
            front.add_children(&self.knowledge.puzzle, id, other, bounds);
            children = front.steps.len() as u64;
        }
        self.lower_bound = match (front.agenda.lowest(), other.agenda.lowest()) {
            (Some(one), Some(other)) => (one.cost() + other.cost()).div_ceil(2),
            _ => ENDLESS,
        };
        bounds.raise(self.lower_bound);
        (children + 10) * flood_ticks::<N>() + front.ahead.ticks() + front.behind.ticks()
    }

    /// The fewer the positions, the likelier it is to finish; least so once another is ahead.
    /// Until there is a solution, the engines that look for one need the time more.
    fn share(&self, bounds: &Bounds) -> u64 {
        let share = match self.size {
            _ if self.is_too_deep => 0,
            ..40.0 => 48,
            _ if self.lower_bound + 1 < bounds.lower() => 2,
            ..60.0 => 24,
            _ => 6,
        };
        if bounds.solution().is_some() { share } else { share / 2 }
    }

    fn effort(&self) -> Effort {
        let effort = |front: &Front<N>| Effort {
            nodes: front.expanded as u64,
            positions: front.tree.len(),
            bytes: front.tree.bytes() + front.agenda.bytes(),
        };
        self.fronts.iter().map(effort).sum()
    }

    fn shared_bytes(&self) -> usize {
        self.knowledge.bytes()
    }

    fn appetite(&self) -> usize {
        self.knowledge.bytes_to_come()
    }
}

impl<const N: usize> Front<N> {
    fn new(puzzle: &Puzzle<N>, way: Way) -> Self {
        let course = puzzle.course(way);
        let (mut tree, mut agenda) = (Tree::new(), Agenda::new());
        for key in course.starts.iter().map(|start| puzzle.mirrors.key(start)) {
            if tree.find(&key).is_none() {
                agenda.push(Priority(0), tree.add(&key, None, Progress(0)));
            }
        }
        Self {
            way,
            tree,
            agenda,
            ahead: Matching::new(course.goals),
            behind: Matching::new(course.goals),
            expanded: 0,
            steps: Vec::new(),
            reflections: Vec::new(),
            children: Vec::new(),
        }
    }

    fn waiting(&self) -> usize {
        self.tree.len().saturating_sub(self.expanded)
    }

    /// Takes the first node off the agenda, and returns it if it is really the one to expand.
    fn pop(
        &mut self,
        knowledge: &Knowledge<N>,
        bounds: &Bounds,
    ) -> Option<(NodeId, Position<N>, Estimate)> {
        let (promised, id) = self.agenda.pop()?;
        if self.tree[id].0 & Progress::EXPANDED != 0 {
            return None;
        }
        let (position, depth) =
            (self.tree.key(id).position(&knowledge.puzzle.grid), self.tree[id].depth());
        let remaining = self.ahead.solve(knowledge.distances(self.way), &position)?;
        if depth + remaining >= bounds.upper() {
            return None;
        }
        let detour =
            depth - self.behind.solve(knowledge.distances(self.way.opposite()), &position)?;
        let estimate = Estimate { depth, remaining, detour };
        if estimate.priority().cost() > promised.cost() {
            self.agenda.push(estimate.priority(), id);
            return None;
        }
        self.tree[id].0 |= Progress::EXPANDED;
        self.expanded += 1;
        Some((id, position, estimate))
    }

    /// Estimates each child from the matchings of the position, without solving its own.
    fn list_children(
        &mut self,
        knowledge: &Knowledge<N>,
        position: &Position<N>,
        parent: Estimate,
        bounds: &Bounds,
    ) {
        let (course, mirrors) = (knowledge.puzzle.course(self.way), &knowledge.puzzle.mirrors);
        let [ahead, behind] = [self.way, self.way.opposite()].map(|way| knowledge.distances(way));
        let movers = boxes_to_move(course, position);
        course.list_steps(position, movers, &mut self.steps);
        mirrors.reflect(position.boxes, &mut self.reflections);
        self.children.clear();
        for &step in &self.steps {
            let spot = ahead.spot(step.to, course.player_after(step));
            let Some(change) = self.ahead.least_change(ahead, step.from, spot) else { continue };
            let gain = self.behind.most_change(behind, step.from, spot);
            let estimate = Estimate {
                depth: parent.depth + 1,
                remaining: parent.remaining.saturating_add_signed(change),
                detour: parent.detour + usize::try_from(1 - gain).unwrap_or(0),
            };
            let could_improve = estimate.depth + estimate.remaining < bounds.upper();
            if could_improve && !course.freezes(position.boxes, step) {
                let key = mirrors.key_after(&self.reflections, step, &course.after(position, step));
                self.children.push((key, estimate.priority()));
            }
        }
    }

    /// Files the children that are new or now nearer, and looks for them at the other end.
    fn add_children(
        &mut self,
        puzzle: &Puzzle<N>,
        parent: NodeId,
        other: &Self,
        bounds: &mut Bounds,
    ) {
        for (key, _) in &self.children {
            self.tree.warm(key);
            other.tree.warm(key);
        }
        let depth = self.tree[parent].depth() + 1;
        for (key, priority) in &self.children {
            let known = self.tree.find(key);
            if known.is_some_and(|id| self.tree[id].depth() <= depth) {
                continue;
            }
            self.agenda.push(*priority, self.tree.put(known, key, parent, Progress(depth as u16)));
            if let Some(met) = other.tree.find(key)
                && depth + other.tree[met].depth() < bounds.upper()
            {
                bounds.offer(puzzle.pushes_joining(
                    self.way,
                    (&self.tree, parent),
                    (&other.tree, met),
                ));
            }
        }
    }
}
