//! The edits offered for a level.

mod fixes;
mod records;
mod reshape;

use super::analysis::touch;
use super::{Analysis, Placed};
use crate::check::repair::Allowance;
use crate::check::{self, Diagnostic};
use crate::syntax::{Edit, Fault, Span};

/// Problems past this many are reached by moving the cursor to them.
const MOST_PROBLEMS_FIXED: usize = 8;

pub struct Action {
    pub title: String,
    pub edits: Vec<Edit>,
    /// The problem that it answers. An action without one is a rewrite.
    pub fixes: Option<Diagnostic>,
}

/// How much to offer. Editors ask unprompted on every move of the cursor, so that must be cheap.
#[derive(PartialEq, Eq)]
pub enum Scope {
    /// Only fixes for the problems on these lines.
    Lines(Span),
    Level,
}

/// The actions for the level at the start of a selection.
pub fn actions(
    analysis: &Analysis,
    selection: &Span,
    scope: &Scope,
    allowance: &Allowance,
) -> Vec<Action> {
    let Some(level) = analysis.level_at(selection.start) else { return Vec::new() };
    let in_scope = |span: &Span| match scope {
        Scope::Lines(lines) => touch(lines, &level.locate(span)),
        Scope::Level => true,
    };
    let mut actions = Vec::new();
    match &level.reading.level.board {
        Err(faults) => {
            let selected = |fault: &&Fault| touch(selection, &level.locate(&fault.span));
            let others = faults.iter().filter(|fault| !selected(fault) && in_scope(&fault.span));
            let nearest: Vec<_> =
                faults.iter().filter(selected).chain(others).take(MOST_PROBLEMS_FIXED).collect();
            for fault in &nearest {
                let problem = check::fault(&level.reading.level, fault);
                actions.extend(fixes::mends(level, fault).map(|mend| mend.fixing(&problem)));
            }
            if let Some(slip) = nearest.iter().find(|fault| fixes::meant_tile(fault).is_some()) {
                let problem = check::fault(&level.reading.level, slip);
                actions
                    .extend(fixes::mend_all_slips(level, faults).map(|all| all.fixing(&problem)));
            }
        }
        Ok(board) => {
            let mut problems: Vec<_> =
                level.reading.diagnostics().filter(|problem| in_scope(&problem.span)).collect();
            problems.sort_by_key(|problem| !touch(selection, &level.locate(&problem.span)));
            for problem in problems.into_iter().take(MOST_PROBLEMS_FIXED) {
                let fixes = fixes::for_content(level, board, &problem, allowance);
                actions.extend(fixes.into_iter().map(|fix| fix.fixing(&problem)));
            }
            if *scope == Scope::Level {
                let mut records: Vec<_> =
                    records::pushes(level).into_iter().chain(records::solution(level)).collect();
                records.retain(|record| actions.iter().all(|fix| fix.title != record.title));
                actions.extend(records.into_iter().chain(reshape::reshapings(level, board)));
            }
        }
    }
    actions.into_iter().map(|action| action.located_in(level)).collect()
}

impl Action {
    fn new(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), edits, fixes: None }
    }

    fn fixing(self, problem: &Diagnostic) -> Self {
        Self { fixes: Some(problem.clone()), ..self }
    }

    fn located_in(self, level: Placed) -> Self {
        Self { fixes: self.fixes.map(|problem| problem.shifted(level.start)), ..self }
    }
}
