//! Mends a solution that an edit has broken.
//!
//! It makes the old pushes for as long as they can be made. Then it searches for a way back to a
//! later position of the old solution, and follows that again. So the longest valid start and end
//! are kept, and so is whatever is valid between two breaks.

use std::sync::Arc;

use super::Engine;
use crate::board::Push;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{
    CorralDeadlocks, Matching, Nearest, Tables, Vicinity, boxes_to_move,
};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::state_space::{
    Bitboard, Key, Position, SearchDirection, StateSpace, Step,
};
use crate::solver::many_boxes::store::{FairQueue, NodeId, TranspositionTable};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

/// Further from the old solution, the other engines do better.
const MOST_STRAYS: u8 = 2;

pub struct Mender<const N: usize> {
    tables: Arc<Tables<N>>,
    front: Front<N>,
    /// The old pushes. One that a wall now blocks is `None`.
    old_steps: Vec<Option<Step>>,
    vicinity: Vicinity,
    matching: Matching<N>,
    deadlocks: CorralDeadlocks<N>,
    steps: Vec<Step>,
    expanded: u64,
}

struct Front<const N: usize> {
    table: TranspositionTable<N, Nearest>,
    /// A class for each number of strays.
    queue: FairQueue<u8, isize, NodeId>,
}

impl<const N: usize> Front<N> {
    /// Queues a position that is new and near enough. The first out is the furthest along the old
    /// solution and the nearest to solved.
    fn add(
        &mut self,
        position: &Position<N>,
        parent: Option<NodeId>,
        nearest: Nearest,
        remaining: usize,
    ) -> Option<NodeId> {
        let key = Key::of(position);
        self.table.find(&key).is_none().then(|| {
            let id = self.table.add(&key, parent, nearest);
            self.queue.push(nearest.strays, remaining as isize - nearest.place as isize, id);
            id
        })
    }
}

impl<const N: usize> Mender<N> {
    pub fn new(tables: Arc<Tables<N>>, old: &[Push]) -> Self {
        let space = &tables.space;
        let mut front = Front { table: TranspositionTable::new(), queue: FairQueue::new() };
        front.add(&space.start.position(&space.grid), None, Nearest::default(), 0);
        Self {
            front,
            old_steps: old
                .iter()
                .map(|&push| space.grid.floor_cell(push.from).map(|_| space.step(push)))
                .collect(),
            vicinity: Vicinity::new(space.grid.layout.cells(), &old_path(space, old)),
            matching: Matching::new(space.start.boxes),
            deadlocks: CorralDeadlocks::new(&tables.deadlocks),
            steps: Vec::new(),
            expanded: 0,
            tables,
        }
    }

    /// Makes the old pushes from a node's place on, while they can be made. Gives the last node.
    fn follow(&mut self, mut id: NodeId, mut position: Position<N>) -> NodeId {
        let rules = self.tables.space.rules(SearchDirection::Forward);
        let mut nearest = self.front.table[id];
        while let Some(&Some(step)) = self.old_steps.get(nearest.place as usize)
            && rules.allows(&position, step)
        {
            (position, nearest.place) = (rules.after(&position, step), nearest.place + 1);
            let remaining = self.old_steps.len() - nearest.place as usize;
            let Some(next) = self.front.add(&position, Some(id), nearest, remaining) else { break };
            id = next;
        }
        id
    }

    fn expand(&mut self, id: NodeId, position: &Position<N>) {
        let rules = self.tables.space.rules(SearchDirection::Forward);
        let distances = self.tables.distances(SearchDirection::Forward);
        let table = &self.front.table;
        let Some(remaining) = self.matching.solve(distances, position) else { return };
        if table.moved_box(id).is_some_and(|cell| self.deadlocks.is_dead(rules, position, cell)) {
            return;
        }
        let strays = self.vicinity.strays(position.boxes, table[id].place);
        rules.list_steps(position, boxes_to_move(rules, position), &mut self.steps);
        for &step in &self.steps {
            let nearest = self.vicinity.nearest_after(&strays, step);
            if nearest.strays <= MOST_STRAYS
                && !rules.freezes(position.boxes, step)
                && let Some(change) = self.matching.least_change(
                    distances,
                    step.from,
                    distances.state(step.to, step.from),
                )
            {
                self.front.add(
                    &rules.after(position, step),
                    Some(id),
                    nearest,
                    remaining.saturating_add_signed(change),
                );
            }
        }
    }
}

/// The boxes that are on the floor before and after each old push, and then those of the solved board.
fn old_path<const N: usize>(space: &StateSpace<N>, old: &[Push]) -> Vec<Bitboard<N>> {
    let cells = |square| space.grid.floor_cell(square).into_iter().collect::<Bitboard<N>>();
    let targets = space.rules(SearchDirection::Forward).targets;
    let mut boxes = Bitboard::EMPTY;
    let mut touched = Bitboard::EMPTY;
    for push in old {
        boxes |= cells(push.from) - touched;
        touched |= cells(push.from) | cells(push.to());
    }
    boxes |= (space.start.boxes & targets) - touched;
    let mut path = vec![boxes];
    for push in old {
        boxes = (boxes - cells(push.from)) | cells(push.to());
        path.push(boxes);
    }
    path.push(targets);
    path
}

impl<const N: usize> Engine for Mender<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        self.front.queue.next_turn();
        let Some((_, id)) = self.front.queue.pop() else { return flood_ticks::<N>() };
        self.expanded += 1;
        let before = self.front.table.len();
        let position = self.front.table.key(id).position(&self.tables.space.grid);
        let last = if self.front.table[id].strays == 0 { self.follow(id, position) } else { id };
        let space = &self.tables.space;
        let table = &self.front.table;
        if table.key(last).boxes == space.rules(SearchDirection::Forward).targets {
            bounds.offer(space.pushes_between(&table.path_to_root(last)));
        }
        self.expand(id, &position);
        let floods = 6
            + 3 * (self.front.table.len() - before) as u64
            + std::mem::take(&mut self.deadlocks.work);
        floods * flood_ticks::<N>() + self.matching.ticks()
    }

    fn is_exhausted(&self) -> bool {
        self.front.queue.is_empty()
    }

    fn effort(&self) -> Effort {
        let Front { table, queue } = &self.front;
        let bytes = self.vicinity.bytes() + table.bytes() + queue.bytes() + self.deadlocks.bytes();
        Effort { nodes: self.expanded, positions: table.len(), bytes }
    }

    fn bytes_to_come(&self) -> usize {
        self.tables.bytes_to_come()
    }
}
