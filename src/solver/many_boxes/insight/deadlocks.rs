//! Deadlocks that take a small search to see.

use super::corral_fence;
use crate::solver::many_boxes::puzzle::{Bits, Cell, Course, Position, Step};
use crate::solver::many_boxes::store::{Key, Tree};

/// A fence that has this many arrangements gets the benefit of the doubt.
const MOST_POSITIONS: usize = 16;

/// Finds closed areas that the player can never open, and remembers the answers.
pub struct Deadlocks<const N: usize> {
    /// Whether a few boxes are hopeless on their own.
    known: Tree<N, bool>,
    seen: Tree<N, ()>,
    pending: Vec<Position<N>>,
    steps: Vec<Step>,
    /// Positions looked at so far, as a measure of time.
    pub work: u64,
}

impl<const N: usize> Deadlocks<N> {
    pub fn new() -> Self {
        Self {
            known: Tree::new(),
            seen: Tree::new(),
            pending: Vec::new(),
            steps: Vec::new(),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.known.bytes() + self.seen.bytes()
    }

    /// Whether the box that has just arrived on this cell is seen to leave no solution.
    pub fn is_dead(&mut self, course: &Course<N>, position: &Position<N>, moved: Cell) -> bool {
        is_walled_off(course, position, moved) || self.hopeless(course, position, moved).is_some()
    }

    /// Boxes round a closed area by the moved box that can never all be on goals.
    pub fn hopeless(
        &mut self,
        course: &Course<N>,
        position: &Position<N>,
        moved: Cell,
    ) -> Option<Bits<N>> {
        let grid = &*course.grid;
        let closed = position.closed(grid);
        if closed.is_empty() {
            return None;
        }
        let cluster = grid.flood(Bits::only(moved), position.boxes);
        for inside in grid.parts(grid.flood(grid.around(cluster) & closed, closed)) {
            let fence = grid.around(inside) & position.boxes;
            let alone = position.keeping(grid, fence | (grid.around(fence) & position.boxes));
            let key = Key::of(&alone);
            let id = self.known.find(&key).unwrap_or_else(|| {
                let is_hopeless = self.stays_closed(course, alone);
                self.known.add(&key, None, is_hopeless)
            });
            self.work += 2;
            if self.known[id] {
                return Some(alone.boxes);
            }
        }
        None
    }

    /// Tries every way of moving the boxes, and takes away each that gets out.
    fn stays_closed(&mut self, course: &Course<N>, start: Position<N>) -> bool {
        let grid = &*course.grid;
        let inside = start.closed(grid);
        self.seen.clear();
        self.pending.clear();
        self.pending.push(start);
        while let Some(position) = self.pending.pop() {
            if position.boxes.is_within(course.goals) || self.seen.len() > MOST_POSITIONS {
                return false;
            }
            let movers = corral_fence(course, &position, Bits::EMPTY).unwrap_or(position.boxes);
            course.list_steps(&position, movers, &mut self.steps);
            self.work += 3 + self.steps.len() as u64;
            for &step in self.steps.iter().filter(|&&step| !course.freezes(position.boxes, step)) {
                let mut next = course.after(&position, step);
                if start.region.contains(step.to) {
                    next = next.keeping(grid, next.boxes.without(step.to));
                }
                if next.region.meets(inside) && !next.closed(grid).meets(inside) {
                    return false;
                }
                let key = Key::of(&next);
                if self.seen.find(&key).is_none() {
                    self.seen.add(&key, None, ());
                    self.pending.push(next);
                }
            }
        }
        true
    }
}

/// Whether boxes frozen on goals cut an empty goal off from every box, or a box from every goal.
fn is_walled_off<const N: usize>(course: &Course<N>, position: &Position<N>, moved: Cell) -> bool {
    if !course.goals.contains(moved) {
        return false;
    }
    let frozen = course.frozen(position.boxes);
    if !frozen.contains(moved) {
        return false;
    }
    let open = position.keeping(&course.grid, frozen).region;
    let (boxes, goals) = (position.boxes - frozen, course.goals - frozen);
    !goals.is_within(course.reached_from(boxes, open))
        || !boxes.is_within(course.reaching(goals, open))
}
