//! `undecided`: the limits ran out with no solution found, so the level might have none.

use crate::check::{Code, Diagnostic};
use crate::solver::Verdict;
use crate::syntax::Grid;

pub fn check(grid: &Grid, verdict: &Verdict) -> Option<Diagnostic> {
    matches!(verdict, Verdict::Undecided { .. }).then(|| {
        let message = format!(
            "the limits ran out before a solution was found ({verdict}); \
             raise --time-limit or --memory-limit"
        );
        Diagnostic::new(Code::Undecided, grid.first_row(), message)
    })
}
