//! What the benchmarks need. It is no part of the library's promised surface.

use std::sync::Arc;

use super::{Level, Objective, Outcome};
use crate::board::Board;
use crate::solver::{self, Archive, BoardFacts, Limits, Pool, ProofStore, SCHEDULE, Task};

#[doc(hidden)]
impl Level {
    /// The name of each row of the schedule.
    pub fn engines() -> Vec<String> {
        SCHEDULE.iter().map(|row| format!("{:?}", row.kind)).collect()
    }

    /// [`Self::solve`] without the engine in this row.
    pub fn solve_without(&self, row: usize, limits: &Limits) -> Option<Outcome<'_>> {
        self.solve_leaving_out(Some(SCHEDULE[row].kind), Objective::Pushes, limits)
    }

    /// Stops at the first solution. It starts from what carries over from an earlier outcome.
    pub fn solve_anyhow(&self, earlier: Option<&Outcome>, limits: &Limits) -> Option<Outcome<'_>> {
        let proofs = ProofStore::default();
        if let Some(Outcome { board, known, .. }) = earlier {
            proofs.remember(&BoardFacts::new(Board::clone(board)), Arc::new(known.clone()));
        }
        let board = self.board.as_ref()?;
        let objective = solver::Objective::AnySolution;
        let facts = BoardFacts::new(Arc::clone(board));
        let pool = Pool::new(*limits, 1);
        let task = Task { objective, ..Task::unexplained(&facts) };
        let (known, effort) = pool.keeping_in(Some(Box::new(proofs))).solve(task);
        Some(Outcome { board, known, objective, effort })
    }
}
