//! Shortens the best solution, by solving stretches of it afresh.
//!
//! In a stretch only a few boxes move. With the others taken for walls, the exact search between its
//! first and last position is small. Each pass over the solution allows more boxes to a stretch.

use std::ops::Range;
use std::sync::Arc;

use super::{Bidirectional, Engine, Ticks, flood_ticks};
use crate::board::Push;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::Tables;
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::state_space::{Position, SearchDirection};

const FIRST_MOST_BOXES: usize = 2;
const FIRST_STEPS_PER_BOX: usize = 200;

pub struct Optimiser<const N: usize> {
    tables: Arc<Tables<N>>,
    /// How many boxes may move in a stretch.
    most_boxes: usize,
    /// How many steps a stretch's search may take for each of those boxes.
    steps_per_box: usize,
    /// The push at which the next stretch starts.
    next: usize,
    search: Option<ShortCutSearch<N>>,
    finished_nodes: u64,
}

/// The search for a short cut.
struct ShortCutSearch<const N: usize> {
    solution: Arc<[Push]>,
    stretch: Range<usize>,
    tables: Arc<Tables<N>>,
    exact: Bidirectional<N>,
    bounds: Bounds,
    steps_left: usize,
}

impl<const N: usize> Optimiser<N> {
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        let (most_boxes, steps_per_box) = (FIRST_MOST_BOXES, FIRST_STEPS_PER_BOX);
        Self { tables, most_boxes, steps_per_box, next: 0, search: None, finished_nodes: 0 }
    }

    fn start_search(&mut self, solution: Arc<[Push]>) -> ShortCutSearch<N> {
        let space = &self.tables.space;
        let first = self.next.min(solution.len() - 1);
        let start =
            space.after(&space.rules(SearchDirection::Forward).starts[0], &solution[..first]);
        let stretch = first..first + self.stretch_length(&start, &solution[first..]);
        let pushes = &solution[stretch.clone()];
        let is_loop = space.after(&start, pushes) == start;
        let bounds = Bounds::to_beat(if is_loop { &[] } else { pushes });
        let tables = Arc::new(Tables::new(space.stretch(&start, pushes)));
        let exact = Bidirectional::new(Arc::clone(&tables));
        let steps_left = self.steps_per_box.saturating_mul(self.most_boxes);
        // Stretches overlap by half, so that no short detour falls between two.
        self.next = first + stretch.len().div_ceil(2);
        if stretch.end == solution.len() {
            self.start_pass(start.boxes.len());
        }
        ShortCutSearch { solution, stretch, tables, exact, bounds, steps_left }
    }

    /// How many of the pushes can be made before too many boxes have moved.
    fn stretch_length(&self, start: &Position<N>, pushes: &[Push]) -> usize {
        let (space, mut still) = (&self.tables.space, start.boxes);
        let is_allowed = |&&push: &&Push| {
            still = still.without(space.step(push).from);
            (start.boxes - still).len() <= self.most_boxes
        };
        pushes.iter().take_while(is_allowed).count()
    }

    fn start_pass(&mut self, boxes: usize) {
        self.next = 0;
        self.most_boxes += 1 + self.most_boxes / 6;
        if self.most_boxes > boxes {
            (self.most_boxes, self.steps_per_box) =
                (FIRST_MOST_BOXES, self.steps_per_box.saturating_mul(3));
        }
    }
}

impl<const N: usize> Engine for Optimiser<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Some(search) = &mut self.search else {
            let solution = bounds.solution().expect("it starts once there is a solution");
            let cells = self.tables.space.grid.floor.len();
            let ticks = (solution.len() + cells) as u64 * flood_ticks::<N>();
            self.search = Some(self.start_search(Arc::clone(solution)));
            return ticks + 20 * (cells * self.most_boxes) as u64;
        };
        let ticks = search.exact.step(&mut search.bounds);
        search.steps_left -= 1;
        if search.bounds.have_met() || search.steps_left == 0 {
            let ShortCutSearch { solution, stretch, .. } = &*search;
            let short_cut = search.bounds.solution().expect("it started with the stretch");
            if short_cut.len() < stretch.len() {
                bounds.offer(
                    [&solution[..stretch.start], short_cut, &solution[stretch.end..]].concat(),
                );
            }
            self.finished_nodes += search.exact.effort().nodes;
            self.search = None;
        }
        ticks
    }

    fn effort(&self) -> Effort {
        let finished = Effort { nodes: self.finished_nodes, ..Effort::default() };
        let under_way = self.search.iter().flat_map(|ShortCutSearch { tables, exact, .. }| {
            [exact.effort(), Effort { bytes: tables.bytes(), ..Effort::default() }]
        });
        under_way.chain([finished]).sum()
    }

    /// A stretch's tables are no larger than the whole board's.
    fn bytes_to_come(&self) -> usize {
        self.tables.space.grid.floor.len() * 8 * (8 * N + 2 * self.most_boxes)
    }
}
