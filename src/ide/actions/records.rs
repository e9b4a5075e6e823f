//! Actions that write the solver's result into a level.

use super::Action;
use crate::check::Diagnostic;
use crate::ide::Placed;
use crate::ide::analysis::touch;
use crate::solver::PushCount;
use crate::syntax::{Role, Storing};

pub(super) fn pushes(level: Placed) -> Option<Action> {
    let count = level.analysed.known()?.verdict.push_count()?;
    let title = match &level.parsed().pushes {
        Some(recorded) if recorded.count == Some(count) => return None,
        Some(_) => format!("Update to 'Pushes: {count}'"),
        None => format!("Record 'Pushes: {count}'"),
    };
    Some(Action::new(level, title, level.drafter().record_pushes(count).ok()?))
}

/// Only the first `Pushes:` is soko's to update.
pub(super) fn pushes_for(level: Placed, problem: &Diagnostic) -> Option<Action> {
    level.parsed().pushes.as_ref().filter(|first| first.span == problem.span)?;
    pushes(level)
}

/// Adds the solver's solution unless a stored one is as good, or puts it in the place of a bare one.
pub(super) fn solutions(level: Placed) -> Vec<Action> {
    let Some((moves, pushes)) = level.best_solution() else { return Vec::new() };
    let edits = |storing| {
        level.drafter().record_solution(&moves, storing).ok().filter(|edits| !edits.is_empty())
    };
    let added = edits(Storing::Solved);
    let has_stored = level.parsed().notes(Role::Solution).next().is_some();
    let replaced = has_stored.then(|| edits(Storing::SolvedToReplace)).flatten();
    let replaced = replaced.filter(|edits| Some(edits) != added.as_ref());
    let added =
        added.map(|edits| Action::new(level, format!("Record the solution: {pushes}"), edits));
    added
        .into_iter()
        .chain(replaced.map(|edits| Action::new(level, replacing(pushes), edits)))
        .collect()
}

pub(super) fn solution_in_place_of(level: Placed, problem: &Diagnostic) -> Option<Action> {
    let stored =
        level.parsed().notes(Role::Solution).position(|note| touch(&note.value, &problem.span))?;
    let (moves, pushes) = level.best_solution()?;
    let edits = level.drafter().record_solution(&moves, Storing::SolvedInPlaceOf(stored)).ok()?;
    Some(Action::new(level, replacing(pushes), edits))
}

/// The title of every action that takes a user's solution away.
fn replacing(pushes: PushCount) -> String {
    format!("Replace the stored solution with the solver's: {pushes}")
}
