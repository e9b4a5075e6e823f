//! `undecided`: the search ended with no solution found, so the level might have none.

use crate::check::{Code, Diagnostic};
use crate::solver::{GaveUp, Known, Verdict};
use crate::syntax::Grid;

pub fn check(grid: &Grid, Known { verdict, gave_up, .. }: &Known) -> Option<Diagnostic> {
    matches!(verdict, Verdict::Undecided { .. }).then(|| {
        let cause = match gave_up {
            None => "the time ran out; raise --time-limit".to_owned(),
            Some(cause @ GaveUp::OutOfMemory) => format!("{cause}; raise --memory-limit"),
            Some(cause @ GaveUp::TooLarge) => format!("{cause}; store a solution with it"),
        };
        let message = format!("no solution was found ({verdict}): {cause}");
        Diagnostic::new(Code::Undecided, grid.first_row(), message)
    })
}
