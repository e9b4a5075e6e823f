//! Improves the best solution, in pushes and in moves, by vicinity search.
//!
//! Each pass searches the positions near those of the solution. A pass that gains nothing is
//! followed by one twice as wide, so the optimiser uses whatever time it is given.

mod pass;

use std::sync::Arc;

use self::pass::Pass;
use super::Engine;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{Tables, Vicinity};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

const FIRST_WIDTH: usize = 32;

pub struct Optimiser<const N: usize> {
    tables: Arc<Tables<N>>,
    /// The positions that a pass keeps for each number of pushes.
    width: usize,
    pass: Option<Pass<N>>,
    /// The length of the solution that the next pass is likely to start from.
    pushes: usize,
    finished_nodes: u64,
    is_exhausted: bool,
}

impl<const N: usize> Optimiser<N> {
    /// The board's best solution so far has `pushes` pushes.
    pub fn new(tables: Arc<Tables<N>>, pushes: usize) -> Self {
        Self {
            tables,
            width: FIRST_WIDTH,
            pass: None,
            pushes,
            finished_nodes: 0,
            is_exhausted: false,
        }
    }
}

impl<const N: usize> Engine for Optimiser<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Some(pass) = &mut self.pass else {
            let pass = self.pass.insert(Pass::new(&self.tables, bounds.moves_mut(), self.width));
            return pass.ticks() + 8 * self.pushes as u64 * flood_ticks::<N>();
        };
        pass.step(&self.tables, bounds);
        let ticks = pass.ticks();
        let best = bounds.moves_mut();
        self.pushes = best.score.pushes;
        if best.ranking.prefers(best.score, pass.best()) {
            // Another engine has found a better solution, which narrow passes will improve fastest.
            self.width = FIRST_WIDTH;
        } else if !pass.is_over() {
            return ticks;
        } else if !pass.has_gained() {
            self.width *= 2;
            self.is_exhausted = pass.has_kept_all();
        }
        self.finished_nodes += pass.effort().nodes;
        self.pass = None;
        ticks
    }

    fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    fn effort(&self) -> Effort {
        let finished = Effort { nodes: self.finished_nodes, ..Effort::default() };
        self.pass.iter().map(Pass::effort).chain([finished]).sum()
    }

    fn bytes_to_come(&self) -> usize {
        Vicinity::bytes_for(self.tables.space.grid.layout.cells(), self.pushes)
            + self.tables.bytes_to_come()
    }
}
