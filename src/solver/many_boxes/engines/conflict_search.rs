//! A lower bound from conflicts: the extra pushes that boxes need to get out of each other's way.
//!
//! It asks the [`ConflictProver`] whether the start is within a budget of penalty. Each time that it
//! is not, the bound and the budget go up.

use std::sync::Arc;

use super::Engine;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{Answer, ConflictProver, DEADLOCK, Penalty, Tables};
use crate::solver::many_boxes::bounds::{Bounds, INFINITE};
use crate::solver::many_boxes::state_space::SearchDirection;
use crate::solver::many_boxes::ticks::Ticks;

pub struct ConflictSearch<const N: usize> {
    tables: Arc<Tables<N>>,
    prover: ConflictProver<N>,
    /// The penalty that the start is known to have.
    penalty: Penalty,
    is_exhausted: bool,
}

impl<const N: usize> ConflictSearch<N> {
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        let prover = ConflictProver::new(&tables.space.grid);
        Self { tables, prover, penalty: 0, is_exhausted: false }
    }
}

impl<const N: usize> Engine for ConflictSearch<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let start = &self.tables.space.rules(SearchDirection::Forward).starts[0];
        match self.prover.advance(&self.tables, start, self.penalty) {
            Some(Answer::OverBudget(conflict)) => self.penalty = conflict.penalty,
            Some(Answer::WithinBudget) => self.is_exhausted = true,
            None => {}
        }
        let costs = self.tables.reduced_costs().filter(|_| self.penalty != DEADLOCK);
        bounds.raise(costs.map_or(INFINITE, |costs| costs.shortest + self.penalty as usize));
        self.prover.ticks()
    }

    fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    fn effort(&self) -> Effort {
        self.prover.effort()
    }
}
