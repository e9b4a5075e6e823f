//! Shortens the best solution, by solving stretches of it afresh.
//!
//! In a stretch only a few boxes move. With the others taken for walls, the exact search between its
//! first and last position is small. Each pass over the solution allows more boxes to a stretch.

use std::ops::Range;
use std::sync::Arc;

use super::{Engine, Prover, Ticks, flood_ticks};
use crate::board::Push;
use crate::solver::many_boxes::Effort;
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::insight::Knowledge;
use crate::solver::many_boxes::puzzle::{Position, Way};

const FEWEST_MOVERS: usize = 2;
const FIRST_PATIENCE: usize = 200;

pub struct Polisher<const N: usize> {
    knowledge: Arc<Knowledge<N>>,
    /// How many boxes may move in a stretch.
    movers: usize,
    /// How many steps a stretch's search may take for each of those boxes.
    patience: usize,
    /// The push at which the next stretch starts.
    next: usize,
    attempt: Option<Attempt<N>>,
    finished_nodes: u64,
}

/// The search for a short cut.
struct Attempt<const N: usize> {
    solution: Arc<[Push]>,
    stretch: Range<usize>,
    prover: Prover<N>,
    bounds: Bounds,
    steps_left: usize,
}

impl<const N: usize> Polisher<N> {
    pub fn new(knowledge: Arc<Knowledge<N>>) -> Self {
        let (movers, patience) = (FEWEST_MOVERS, FIRST_PATIENCE);
        Self { knowledge, movers, patience, next: 0, attempt: None, finished_nodes: 0 }
    }

    fn start_attempt(&mut self, solution: Arc<[Push]>) -> Attempt<N> {
        let puzzle = &self.knowledge.puzzle;
        let first = self.next.min(solution.len() - 1);
        let start = puzzle.after(&puzzle.course(Way::Forward).starts[0], &solution[..first]);
        let stretch = first..first + self.stretch_length(&start, &solution[first..]);
        let pushes = &solution[stretch.clone()];
        let is_loop = puzzle.after(&start, pushes) == start;
        let bounds = Bounds::to_beat(if is_loop { &[] } else { pushes });
        let prover = Prover::new(Arc::new(Knowledge::new(puzzle.stretch(&start, pushes))));
        let steps_left = self.patience.saturating_mul(self.movers);
        // Stretches overlap by half, so that no short detour falls between two.
        self.next = first + stretch.len().div_ceil(2);
        if stretch.end == solution.len() {
            self.start_pass(start.boxes.len());
        }
        Attempt { solution, stretch, prover, bounds, steps_left }
    }

    /// How many of the pushes can be made before too many boxes have moved.
    fn stretch_length(&self, start: &Position<N>, pushes: &[Push]) -> usize {
        let (puzzle, mut still) = (&self.knowledge.puzzle, start.boxes);
        let is_allowed = |&&push: &&Push| {
            still = still.without(puzzle.step(push).from);
            (start.boxes - still).len() <= self.movers
        };
        pushes.iter().take_while(is_allowed).count()
    }

    fn start_pass(&mut self, boxes: usize) {
        self.next = 0;
        self.movers += 1 + self.movers / 6;
        if self.movers > boxes {
            (self.movers, self.patience) = (FEWEST_MOVERS, self.patience.saturating_mul(3));
        }
    }
}

impl<const N: usize> Engine for Polisher<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Some(attempt) = &mut self.attempt else {
            let solution = bounds.solution().expect("it is seated once there is a solution");
            let cells = self.knowledge.puzzle.grid.floor.len();
            let ticks = (solution.len() + cells) as u64 * flood_ticks::<N>();
            self.attempt = Some(self.start_attempt(Arc::clone(solution)));
            return ticks + 20 * (cells * self.movers) as u64;
        };
        let ticks = attempt.prover.step(&mut attempt.bounds);
        attempt.steps_left -= 1;
        if attempt.bounds.have_met() || attempt.steps_left == 0 {
            let Attempt { solution, stretch, .. } = &*attempt;
            let short_cut = attempt.bounds.solution().expect("it started with the stretch");
            if short_cut.len() < stretch.len() {
                bounds.offer(
                    [&solution[..stretch.start], short_cut, &solution[stretch.end..]].concat(),
                );
            }
            self.finished_nodes += attempt.prover.effort().nodes;
            self.attempt = None;
        }
        ticks
    }

    fn share(&self, _: &Bounds) -> u64 {
        6
    }

    fn effort(&self) -> Effort {
        let finished = Effort { nodes: self.finished_nodes, ..Effort::default() };
        let under_way = self.attempt.iter().flat_map(|Attempt { prover, .. }| {
            [prover.effort(), Effort { bytes: prover.shared_bytes(), ..Effort::default() }]
        });
        under_way.chain([finished]).sum()
    }

    /// A stretch's tables are no larger than the puzzle's.
    fn appetite(&self) -> usize {
        self.knowledge.puzzle.grid.floor.len() * 8 * (8 * N + 2 * self.movers)
    }
}
