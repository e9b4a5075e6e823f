//! Breadth-first search from both ends, a whole layer at a time.

use std::ops::Range;
use std::sync::Arc;

use super::{Engine, Ticks};
use crate::solver::many_boxes::Effort;
use crate::solver::many_boxes::bounds::{Bounds, ENDLESS};
use crate::solver::many_boxes::puzzle::{Puzzle, Reflections, Step, Way};
use crate::solver::many_boxes::store::{Key, NodeId, Tree};

/// It knows nothing of distances, and so is the cheapest by the position.
pub struct Layers<const N: usize> {
    puzzle: Arc<Puzzle<N>>,
    /// One tree for both ends, so that one look-up finds a repeat or a meeting.
    tree: Tree<N, Way>,
    /// The unexpanded part of each end's outermost whole layer.
    frontiers: [Range<NodeId>; 2],
    way: Way,
    next_layer: NodeId,
    /// The layers expanded at both ends together. Every solution is longer.
    depth: usize,
    nodes: u64,
    steps: Vec<Step>,
    reflections: Reflections<N>,
    children: Vec<Key<N>>,
}

impl<const N: usize> Layers<N> {
    pub fn new(puzzle: Arc<Puzzle<N>>) -> Self {
        let mut tree = Tree::new();
        let frontiers = Way::BOTH.map(|way| {
            let first = tree.len() as NodeId;
            for start in &puzzle.course(way).starts {
                let key = puzzle.mirrors.key(start);
                if tree.find(&key).is_none() {
                    tree.add(&key, None, way);
                }
            }
            first..tree.len() as NodeId
        });
        Self {
            puzzle,
            frontiers,
            way: Way::Forward,
            next_layer: tree.len() as NodeId,
            tree,
            depth: 0,
            nodes: 0,
            steps: Vec::new(),
            reflections: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Goes on at the end that has the smaller frontier.
    fn close_layer(&mut self, bounds: &mut Bounds) {
        let layer = self.next_layer..self.tree.len() as NodeId;
        self.depth += 1;
        bounds.raise(if layer.is_empty() { ENDLESS } else { self.depth + 1 });
        self.next_layer = layer.end;
        if layer.len() > self.frontiers[self.way.opposite() as usize].len() {
            self.frontiers[self.way as usize] = layer;
            self.way = self.way.opposite();
        } else {
            self.frontiers[self.way as usize] = layer;
        }
    }

    fn list_children(&mut self, id: NodeId) {
        let (course, mirrors) = (self.puzzle.course(self.way), &self.puzzle.mirrors);
        let position = self.tree.key(id).position(&course.grid);
        course.list_steps(&position, position.boxes, &mut self.steps);
        mirrors.reflect(position.boxes, &mut self.reflections);
        self.children.clear();
        for &step in &self.steps {
            if self.way == Way::Backward || !course.freezes(position.boxes, step) {
                let child = course.after(&position, step);
                self.children.push(mirrors.key_after(&self.reflections, step, &child));
            }
        }
    }

    /// Adds the children to the next layer, unless one is a node of the other end.
    fn add_children(&mut self, parent: NodeId) -> Option<NodeId> {
        self.children.iter().for_each(|key| self.tree.warm(key));
        for key in &self.children {
            match self.tree.find(key) {
                Some(met) if self.tree[met] != self.way => return Some(met),
                Some(_) => {}
                None => _ = self.tree.add(key, Some(parent), self.way),
            }
        }
        None
    }
}

impl<const N: usize> Engine for Layers<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Some(id) = self.frontiers[self.way as usize].next() else {
            self.close_layer(bounds);
            return 20;
        };
        self.nodes += 1;
        self.list_children(id);
        if let Some(met) = self.add_children(id) {
            let (near, far) = if self.way == Way::Forward { (id, met) } else { (met, id) };
            let mut keys: Vec<_> = self.tree.lineage(near).collect();
            keys.reverse();
            keys.extend(self.tree.lineage(far));
            bounds.offer(self.puzzle.pushes_through(&keys));
            bounds.raise(self.depth + 1);
        }
        (self.steps.len() as Ticks + 1) * (30 + 10 * N as Ticks)
    }

    fn effort(&self) -> Effort {
        Effort { nodes: self.nodes, positions: self.tree.len(), bytes: self.tree.bytes() }
    }

    fn share(&self, _: &Bounds) -> u64 {
        4
    }
}
