//! What the benchmark `leave_one_out` needs. It is no part of the library's promised surface.

use super::{Level, Outcome};
use crate::solver::{Limits, SCHEDULE};

#[doc(hidden)]
impl Level {
    /// The name of each row of the schedule.
    pub fn engines() -> Vec<String> {
        SCHEDULE.iter().map(|row| format!("{:?}", row.kind)).collect()
    }

    /// [`Self::solve`] without the engine in this row.
    pub fn solve_without(&self, row: usize, limits: &Limits) -> Option<Outcome<'_>> {
        self.solve_leaving_out(Some(SCHEDULE[row].kind), limits)
    }
}
