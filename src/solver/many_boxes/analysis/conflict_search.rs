//! One game's part of the split bound.
//!
//! It asks the [`ConflictProver`] whether the start is within a budget of penalty. Each time that it is
//! not, the total and the budget go up. Backwards there may be several starts, and the cheapest counts.

use super::{
    Answer, ConflictProver, DEADLOCK, Game, Origin, Penalty, Split, Tables, Total, UNFINISHABLE,
};
use crate::solver::many_boxes::state_space::{Position, SearchDirection};

pub struct ConflictSearch<const N: usize> {
    pub prover: ConflictProver<N>,
    /// The starts that may have a solution, the cheapest first.
    starts: Vec<Start<N>>,
    is_through: bool,
}

#[derive(Clone, Copy)]
pub struct Start<const N: usize> {
    pub position: Position<N>,
    /// The penalty that it is known to have.
    pub penalty: Penalty,
    fixed_part: Total,
}

impl<const N: usize> Start<N> {
    fn total(&self) -> Total {
        self.fixed_part + self.penalty as Total
    }
}

impl<const N: usize> ConflictSearch<N> {
    pub fn new(tables: &Tables<N>, split: &Split<N>, direction: SearchDirection) -> Self {
        let start = |&position: &Position<N>| {
            let fixed_part = split.fixed_part(direction, tables.states(), &position)?;
            Some(Start { position, penalty: 0, fixed_part })
        };
        let mut starts: Vec<_> =
            tables.space.rules(direction).starts.iter().filter_map(start).collect();
        starts.sort_by_key(Start::total);
        Self { prover: tables.prover(), starts, is_through: false }
    }

    /// `None`: no start has a solution.
    pub fn cheapest_start(&self) -> Option<&Start<N>> {
        self.starts.first()
    }

    pub fn total(&self) -> Total {
        self.cheapest_start().map_or(UNFINISHABLE, Start::total)
    }

    /// Whether the total can rise no further in this game.
    pub fn is_over(&self) -> bool {
        self.is_through || self.starts.is_empty()
    }

    /// Goes on in a stricter game.
    pub fn reopen(&mut self) {
        self.is_through = false;
        self.prover.forget();
    }

    pub fn step(&mut self, game: Game<N>) {
        let Some(start) = self.starts.first_mut() else { return };
        match self.prover.advance(game, &start.position, start.penalty) {
            Some(Answer::OverBudget(conflict)) if conflict.penalty == DEADLOCK => {
                self.starts.remove(0);
            }
            Some(Answer::OverBudget(conflict)) => {
                start.penalty = conflict.penalty;
                // It may be a sum, which the next greedy look-up would not find again.
                let region = start.position.keeping(&game.rules.grid, conflict.boxes).region;
                game.conflicts.lock().add(conflict, region, Origin::Sum);
                self.starts.sort_by_key(Start::total);
            }
            Some(Answer::WithinBudget) => self.is_through = true,
            None => {}
        }
    }
}
