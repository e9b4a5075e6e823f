//! A greedy search for some solution, a step at a time from both ends until they meet.
//!
//! It needs no packing order, so it does best where the scouts do worst: with scattered targets.
//! A position that lets the player onto new ground goes before all others. That keeps the search
//! from shuffling boxes about beside a deadlock that it cannot see. It drops only positions that
//! no solution needs, so an end that runs out proves that there is none.

use std::sync::Arc;

use super::{Engine, Polisher, Ticks, flood_ticks};
use crate::solver::many_boxes::Effort;
use crate::solver::many_boxes::bounds::{Bounds, ENDLESS};
use crate::solver::many_boxes::insight::{Deadlocks, Knowledge, Matching, boxes_to_move};
use crate::solver::many_boxes::puzzle::{Cell, Course, Position, Step, Way};
use crate::solver::many_boxes::store::{Footprints, Key, NodeId, Rota, Tree};

/// The pushes that it is worth to join two regions of floor.
const COST_OF_A_REGION: usize = 4;

pub struct Seeker<const N: usize> {
    knowledge: Arc<Knowledge<N>>,
    fronts: [Front<N>; 2],
}

/// The search from one end.
struct Front<const N: usize> {
    way: Way,
    tree: Tree<N, State>,
    /// Every node is in both, and they take turns. One has a class for each number of boxes off
    /// the goals, and the other a single class.
    rotas: [Rota<u16, Priority, NodeId>; 2],
    footprints: Footprints<N, Looks>,
    matching: Matching<N>,
    deadlocks: Deadlocks<N>,
    steps: Vec<Step>,
    children: Vec<(Step, Position<N>, usize)>,
    expanded: u64,
    ticks: Ticks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Start,
    /// Waits to be expanded, after a box moved to this cell.
    Moved(u16),
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Looks {
    remaining: u32,
    loose: u16,
    corrals: u16,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_old_ground: bool,
    cost: u32,
    remaining: u32,
}

impl<const N: usize> Seeker<N> {
    pub fn new(knowledge: Arc<Knowledge<N>>) -> Self {
        Self { fronts: Way::BOTH.map(|way| Front::new(knowledge.puzzle.course(way))), knowledge }
    }
}

impl<const N: usize> Engine for Seeker<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let [forward, backward] = &mut self.fronts;
        let (front, other) =
            if backward.ticks < forward.ticks { (backward, forward) } else { (forward, backward) };
        let (puzzle, mut floods) = (&self.knowledge.puzzle, 4);
        if let Some((id, position, moved)) = front.pop(puzzle.course(front.way)) {
            front.list_children(&self.knowledge, &position, moved);
            floods += 3 * front.steps.len() as u64;
            if let Some(met) = front.add_children(puzzle.course(front.way), id, other) {
                bounds.offer(puzzle.pushes_joining(
                    front.way,
                    (&front.tree, id),
                    (&other.tree, met),
                ));
            }
        }
        if front.rotas.iter().any(Rota::is_empty) && bounds.solution().is_none() {
            bounds.raise(ENDLESS);
        }
        floods += std::mem::take(&mut front.deadlocks.work);
        let ticks = floods * flood_ticks::<N>() + front.matching.ticks();
        front.ticks += ticks;
        ticks
    }

    fn share(&self, bounds: &Bounds) -> u64 {
        if bounds.solution().is_some() { 0 } else { 8 }
    }

    fn successor(&self) -> Option<Box<dyn Engine>> {
        Some(Box::new(Polisher::new(Arc::clone(&self.knowledge))))
    }

    fn effort(&self) -> Effort {
        let effort = |front: &Front<N>| Effort {
            nodes: front.expanded,
            positions: front.tree.len(),
            bytes: front.tree.bytes()
                + front.rotas.iter().map(Rota::bytes).sum::<usize>()
                + front.footprints.bytes()
                + front.deadlocks.bytes(),
        };
        self.fronts.iter().map(effort).sum()
    }
}

impl<const N: usize> Front<N> {
    fn new(course: &Course<N>) -> Self {
        let (mut tree, mut rotas) = (Tree::new(), [Rota::new(), Rota::new()]);
        for start in &course.starts {
            let id = tree.add(&Key::of(start), None, State::Start);
            rotas.iter_mut().for_each(|rota| rota.push(0, Priority::default(), id));
        }
        Self {
            way: course.way,
            tree,
            rotas,
            footprints: Footprints::new(),
            matching: Matching::new(course.goals),
            deadlocks: Deadlocks::new(),
            steps: Vec::new(),
            children: Vec::new(),
            expanded: 0,
            ticks: 0,
        }
    }

    /// Takes the next node, and returns it with the box that moved last unless it is done or dead.
    fn pop(&mut self, course: &Course<N>) -> Option<(NodeId, Position<N>, Option<Cell>)> {
        let rota = &mut self.rotas[self.expanded as usize % 2];
        let (_, id) = rota.pop().or_else(|| {
            rota.rotate();
            rota.pop()
        })?;
        let moved = match std::mem::replace(&mut self.tree[id], State::Done) {
            State::Start => None,
            State::Moved(cell) => Some(cell.into()),
            State::Done => return None,
        };
        let position = self.tree.key(id).position(&course.grid);
        // Backwards the test costs more than it saves: a trapped player soon runs out of pulls.
        let is_dead = |cell| self.deadlocks.is_dead(course, &position, cell);
        if self.way == Way::Forward && moved.is_some_and(is_dead) {
            return None;
        }
        rota.rotate();
        self.expanded += 1;
        Some((id, position, moved))
    }

    /// Lists the positions a step away, each with about how many steps remain from it.
    fn list_children(
        &mut self,
        knowledge: &Knowledge<N>,
        position: &Position<N>,
        moved: Option<Cell>,
    ) {
        let (course, distances) =
            (knowledge.puzzle.course(self.way), knowledge.distances(self.way));
        self.children.clear();
        let Some(remaining) = self.matching.solve(distances, position) else { return };
        let movers = boxes_to_move(course, position);
        course.list_steps(position, movers, &mut self.steps);
        // The last filed is the first out, so a box that is on the move keeps going.
        self.steps.sort_by_key(|step| Some(step.from) == moved);
        for &step in self.steps.iter().filter(|&&step| !course.freezes(position.boxes, step)) {
            let spot = distances.spot(step.to, course.player_after(step));
            if let Some(change) = self.matching.least_change(distances, step.from, spot) {
                let child = course.after(position, step);
                self.children.push((step, child, remaining.saturating_add_signed(change)));
            }
        }
    }

    /// Files the new children, up to the first that the other end has. Returns its node there.
    fn add_children(&mut self, course: &Course<N>, parent: NodeId, other: &Self) -> Option<NodeId> {
        for key in self.children.iter().map(|(_, child, _)| Key::of(child)) {
            self.tree.warm(&key);
            other.tree.warm(&key);
        }
        for &(step, ref child, remaining) in &self.children {
            let key = Key::of(child);
            if self.tree.find(&key).is_some() {
                continue;
            }
            if let Some(met) = other.tree.find(&key) {
                return Some(met);
            }
            let id = self.tree.add(&key, Some(parent), State::Moved(step.to as u16));
            let (loose, corrals) =
                ((child.boxes - course.goals).len(), child.corrals(&course.grid));
            let looks =
                Looks { remaining: remaining as u32, loose: loose as u16, corrals: corrals as u16 };
            let priority = Priority {
                is_old_ground: !self.footprints.cover(looks, child.region),
                cost: (remaining + COST_OF_A_REGION * corrals) as u32,
                remaining: looks.remaining,
            };
            self.rotas[0].push(0, priority, id);
            self.rotas[1].push(looks.loose, priority, id);
        }
        None
    }
}
