//! The edits offered for a level.

mod aids;
mod fixes;
mod record_all;
mod records;
mod reshape;

pub use self::aids::Aid;
pub use self::record_all::{RECORD_ALL, can_record_any, record_all};
use super::analysis::touch;
use super::{Analysis, Placed};
use crate::board::Board;
use crate::check::{Diagnostic, form};
use crate::solver::Allowance;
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
    let request = Request { level, selection, scope };
    let actions = match &level.parsed().board {
        Err(faults) => request.for_faults(faults),
        Ok(board) => request.for_board(board, allowance),
    };
    actions.into_iter().map(|action| action.located_in(level)).collect()
}

struct Request<'a> {
    level: Placed<'a>,
    selection: &'a Span,
    scope: &'a Scope,
}

impl Request<'_> {
    /// The mends of a malformed level, those under the selection first.
    fn for_faults(&self, faults: &[Fault]) -> Vec<Action> {
        let level = self.level;
        let selected = faults.iter().filter(|fault| self.selects(&fault.span));
        let others = faults.iter().filter(|it| !self.selects(&it.span) && self.covers(&it.span));
        let nearest: Vec<_> = selected.chain(others).take(MOST_PROBLEMS_FIXED).collect();
        let mut actions = Vec::new();
        for fault in &nearest {
            let problem = form::describe(level.parsed(), fault);
            actions.extend(fixes::mends(level, fault).map(|mend| mend.fixing(&problem)));
        }
        if let Some(slip) = nearest.iter().find(|fault| fixes::meant_tile(fault).is_some()) {
            let problem = form::describe(level.parsed(), slip);
            actions.extend(fixes::mend_all_slips(level, faults).map(|all| all.fixing(&problem)));
        }
        actions
    }

    /// The fixes of a well-formed level, those under the selection first, and then its rewrites.
    fn for_board(&self, board: &Board, allowance: &Allowance) -> Vec<Action> {
        let level = self.level;
        let mut problems: Vec<_> =
            level.problems().filter(|problem| self.covers(&problem.span)).collect();
        problems.sort_by_key(|problem| !self.selects(&problem.span));
        let mut actions = Vec::new();
        for problem in problems.into_iter().take(MOST_PROBLEMS_FIXED) {
            let fixes = fixes::for_content(level, board, &problem, allowance);
            actions.extend(fixes.into_iter().map(|fix| fix.fixing(&problem)));
        }
        if *self.scope == Scope::Level {
            let mut records: Vec<_> =
                records::pushes(level).into_iter().chain(records::solutions(level)).collect();
            records.retain(|record| actions.iter().all(|fix| fix.title != record.title));
            actions.extend(records.into_iter().chain(reshape::reshapings(level, board)));
        }
        actions
    }

    /// Whether the selection touches this span of the level's text.
    fn selects(&self, span: &Span) -> bool {
        touch(self.selection, &self.level.locate(span))
    }

    /// Whether the scope does.
    fn covers(&self, span: &Span) -> bool {
        match self.scope {
            Scope::Lines(lines) => touch(lines, &self.level.locate(span)),
            Scope::Level => true,
        }
    }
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
