//! `undecided`: something is neither proved nor refuted, so a check must not pass it in silence.

use super::pushes_mismatch::Keeper;
use crate::check::{Code, Diagnostic};
use crate::solver::{GaveUp, Known, Verdict};
use crate::syntax::{Grid, RecordedPushes, Span};

/// Reports a search that ended with no solution found, since the level might have none.
pub fn check(grid: &Grid, Known { verdict, gave_up, .. }: &Known) -> Option<Diagnostic> {
    matches!(verdict, Verdict::Undecided { .. }).then(|| {
        let cause = cause(*gave_up, "store a solution with it");
        let message = format!("no solution was found ({verdict}): {cause}");
        Diagnostic::new(Code::Undecided, grid.first_row(), message)
    })
}

/// Reports a recorded count that is neither refuted nor proved. `stored_pushes` is the fewest
/// among the stored solutions that replay.
pub fn check_count(
    recorded: &RecordedPushes,
    keeper: Keeper,
    Known { verdict, gave_up, .. }: &Known,
    stored_pushes: Option<usize>,
) -> Option<Diagnostic> {
    let count = recorded.count?;
    let is_met = verdict.lower_bound() == Some(count) && stored_pushes == Some(count);
    (verdict.push_count().is_none() && !is_met).then(|| {
        let cause = cause(*gave_up, "comment the count out");
        let message =
            format!("{} says {count}, which is not proved ({verdict}): {cause}", keeper.name());
        Diagnostic::new(Code::Undecided, recorded.span.clone(), message)
    })
}

/// Reports a level that was not solved because of an error of form that is allowed.
pub fn left_unsolved(error: Code, span: Span) -> Diagnostic {
    let name = error.name();
    let message = format!(
        "this is not checked, since its '{name}' is allowed but keeps it from being solved; mend that"
    );
    Diagnostic::new(Code::Undecided, span, message)
}

fn cause(gave_up: Option<GaveUp>, advice_for_large_board: &str) -> String {
    match gave_up {
        None => "the time ran out; raise --time-limit".to_owned(),
        Some(cause @ GaveUp::OutOfMemory) => format!("{cause}; raise --memory-limit"),
        Some(cause @ GaveUp::TooLarge) => format!("{cause}; {advice_for_large_board}"),
    }
}
