//! Actions that write the solver's result into a level.

use super::Action;
use crate::check::Diagnostic;
use crate::ide::analysis::touch;
use crate::ide::{Placed, WALK_EFFORT};
use crate::solver::{PushCount, Verdict};
use crate::syntax::Edit;

pub(super) fn pushes(level: Placed) -> Option<Action> {
    let verdict = level.reading.puzzle.as_ref()?.progress().verdict?;
    let Verdict::Optimal(solution) = &*verdict else { return None };
    let (written, count) = (&level.reading.level, solution.len());
    let title = match &written.pushes {
        Some(recorded) if recorded.count == Some(count) => return None,
        Some(_) => format!("Update to `Pushes: {count}`"),
        None => format!("Record `Pushes: {count}`"),
    };
    Some(Action::new(title, vec![written.record_pushes(level.text, count)?]))
}

/// Adds a solution, or updates the first one.
pub(super) fn solution(level: Placed) -> Option<Action> {
    let (moves, pushes) = best_solution(level)?;
    let written = &level.reading.level;
    let first = written.solutions.first();
    let verb = match first {
        Some(stored)
            if level.text[stored.span.clone()].split_whitespace().collect::<String>() == moves =>
        {
            return None;
        }
        Some(_) => "Update",
        None => "Record",
    };
    let edit = written.record_solution(level.text, &moves, first)?;
    Some(Action::new(format!("{verb} the solution: {pushes}"), vec![edit]))
}

pub(super) fn solution_in_place_of(level: Placed, problem: &Diagnostic) -> Option<Action> {
    let stored =
        level.reading.level.solutions.iter().find(|stored| touch(&stored.span, &problem.span))?;
    let (moves, pushes) = best_solution(level)?;
    let edit = Edit { span: stored.span.clone(), text: moves };
    Some(Action::new(format!("Update the solution: {pushes}"), vec![edit]))
}

fn best_solution(level: Placed) -> Option<(String, PushCount)> {
    let puzzle = level.reading.puzzle.as_ref()?;
    let verdict = puzzle.progress().verdict?;
    let pushes = verdict.solution().filter(|pushes| !pushes.is_empty())?;
    Some((puzzle.board.moves_within(pushes, WALK_EFFORT)?, PushCount(pushes.len())))
}
