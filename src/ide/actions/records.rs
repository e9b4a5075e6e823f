//! Actions that write the solver's result into a level.

use super::Action;
use crate::check::Diagnostic;
use crate::ide::analysis::touch;
use crate::ide::{Placed, WALK_EFFORT};
use crate::solver::{PushCount, Verdict};
use crate::syntax::Role;

pub(super) fn pushes(level: Placed) -> Option<Action> {
    let verdict = level.analysed.verdict()?;
    let Verdict::Optimal(solution) = &*verdict else { return None };
    let count = solution.len();
    let title = match &level.parsed().pushes {
        Some(recorded) if recorded.count == Some(count) => return None,
        Some(_) => format!("Update to `Pushes: {count}`"),
        None => format!("Record `Pushes: {count}`"),
    };
    Some(Action::new(title, level.writer().record_pushes(count).ok()?))
}

/// Stores the solver's solution, unless a stored one is as good.
pub(super) fn solution(level: Placed) -> Option<Action> {
    let writer = level.writer();
    let (moves, pushes) =
        best_solution(level).filter(|(moves, _)| !writer.has_as_good_as(moves))?;
    let superseded = writer.superseded_by(&moves);
    let verb = if superseded.is_some() { "Update" } else { "Record" };
    let edits = writer.record_solution(&moves, superseded).ok()?;
    Some(Action::new(format!("{verb} the solution: {pushes}"), edits))
}

pub(super) fn solution_in_place_of(level: Placed, problem: &Diagnostic) -> Option<Action> {
    let stored = level.parsed().notes(Role::Solution).find(|it| touch(&it.value, &problem.span))?;
    let (moves, pushes) = best_solution(level)?;
    let edits = level.writer().record_solution(&moves, Some(stored)).ok()?;
    Some(Action::new(format!("Update the solution: {pushes}"), edits))
}

pub(super) fn best_solution(level: Placed) -> Option<(String, PushCount)> {
    let puzzle = level.analysed.puzzle.as_ref()?;
    let verdict = puzzle.progress().verdict?;
    let pushes = verdict.solution().filter(|pushes| !pushes.is_empty())?;
    Some((puzzle.board().moves_within(pushes, WALK_EFFORT)?, PushCount(pushes.len())))
}
