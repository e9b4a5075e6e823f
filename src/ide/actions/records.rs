//! Actions that write the solver's result into a level.

use super::Action;
use crate::check::Diagnostic;
use crate::ide::analysis::touch;
use crate::ide::{Analysis, Placed};
use crate::solver::{PushCount, WALK_EFFORT};
use crate::syntax::{PackRecords, Records, Role};

/// The title of the action that [`record_all`] carries out.
pub const RECORD_ALL: &str = "Record every level's count and solution";

pub(super) fn pushes(level: Placed) -> Option<Action> {
    let count = level.analysed.known()?.verdict.push_count()?;
    let title = match &level.parsed().pushes {
        Some(recorded) if recorded.count == Some(count) => return None,
        Some(_) => format!("Update to 'Pushes: {count}'"),
        None => format!("Record 'Pushes: {count}'"),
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

/// Whether [`record_all`] could have anything to do.
pub fn can_record_any(analysis: &Analysis) -> bool {
    let can_record =
        |level: Placed| level.analysed.puzzle.is_some() && level.writer().has_place_for_records();
    analysis.levels_in(analysis.whole()).any(can_record)
}

/// Stores all that is known with each level of a document.
pub fn record_all(analysis: &Analysis) -> PackRecords {
    let records = |level: Placed| {
        let pushes = level.analysed.known()?.verdict.push_count();
        Some((
            level.number - 1,
            Records { pushes, solution: best_solution(level).map(|(moves, _)| moves) },
        ))
    };
    PackRecords::new(analysis.pack(), analysis.levels_in(analysis.whole()).filter_map(records))
}

pub(super) fn best_solution(level: Placed) -> Option<(String, PushCount)> {
    let puzzle = level.analysed.puzzle.as_ref()?;
    let progress = puzzle.progress();
    let pushes = progress.solution().filter(|pushes| !pushes.is_empty())?;
    Some((puzzle.board().moves_within(pushes, WALK_EFFORT)?, PushCount(pushes.len())))
}
