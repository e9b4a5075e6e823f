//! The edits offered for a level.

mod aids;
mod fixes;
mod locking;
mod record_all;
mod records;
mod reshape;

pub use self::aids::Aid;
pub use self::locking::{LockOffer, lock_offer};
pub use self::record_all::{RECORD_ALL, RecordPlace, Recording, place_for_records, record_all};
use super::analysis::touch;
use super::{Analysis, Placed};
use crate::board::Board;
use crate::check::{Code, Diagnostic, form};
use crate::design::Proposal;
use crate::syntax::{self, Edit, FormError, Span, WriteError};

/// Problems past this many are reached by moving the cursor to them.
const MOST_PROBLEMS_FIXED: usize = 8;

pub struct Action {
    pub title: String,
    pub draft: Draft,
    /// The problem that it answers. An action without one is a rewrite.
    pub fixes: Option<Diagnostic>,
    /// For an aid's offer, the rows that the board would then have.
    pub preview: Option<Vec<String>>,
}

/// Edits that have been read back only near their level, so that a menu costs what that level costs.
pub struct Draft {
    /// The index of the level.
    pub level: usize,
    pub edits: Vec<Edit>,
}

impl Draft {
    /// The edits, once the whole document has been read back with them.
    pub fn confirmed(self, analysis: &Analysis) -> Result<Vec<Edit>, WriteError> {
        syntax::confirmed(analysis.pack(), self.level, self.edits)
    }
}

/// How much to offer. Editors ask unprompted on every move of the cursor, so that must be cheap.
#[derive(PartialEq, Eq)]
pub enum Scope {
    /// Only fixes for the problems on these lines.
    Lines(Span),
    Level,
}

impl Scope {
    /// Whether it takes in a span of a level's text.
    fn covers(&self, level: Placed, span: &Span) -> bool {
        match self {
            Self::Lines(lines) => touch(lines, &level.locate(span)),
            Self::Level => true,
        }
    }

    /// Whether the level's actions would include its repairs.
    pub fn needs_repairs(&self, level: Placed) -> bool {
        let is_unsolvable = |problem: Diagnostic| {
            problem.code == Code::Unsolvable && self.covers(level, &problem.span)
        };
        level.analysed.known().is_some_and(|known| known.verdict.is_unsolvable())
            && level.problems().any(is_unsolvable)
    }
}

/// The actions for the level at the start of a selection, given the repairs that were found for it.
pub fn actions(
    analysis: &Analysis,
    selection: &Span,
    scope: &Scope,
    repairs: &[Proposal],
) -> Vec<Action> {
    let Some(level) = analysis.level_at(selection.start) else { return Vec::new() };
    let request = Request { level, selection, scope };
    let mut actions = match &level.parsed().board {
        Err(errors) => request.for_errors(errors),
        Ok(board) => request.for_board(board, repairs),
    };
    if *scope == Scope::Level {
        actions.extend(reshape::cropping(level));
        actions.extend(reshape::moves_in_pack(analysis, level));
    }
    actions
}

struct Request<'a> {
    level: Placed<'a>,
    selection: &'a Span,
    scope: &'a Scope,
}

impl Request<'_> {
    /// The mends of a malformed level, those under the selection first.
    fn for_errors(&self, errors: &[FormError]) -> Vec<Action> {
        let level = self.level;
        let selected = errors.iter().filter(|error| self.selects(&error.span));
        let others = errors
            .iter()
            .filter(|error| !self.selects(&error.span) && self.scope.covers(level, &error.span));
        let nearest: Vec<_> = selected.chain(others).take(MOST_PROBLEMS_FIXED).collect();
        let mut actions = Vec::new();
        for error in &nearest {
            let problem = form::describe(level.parsed(), error);
            actions.extend(fixes::mends(level, error).map(|mend| mend.fixing(level, &problem)));
        }
        if let Some(slip) = nearest.iter().find(|error| fixes::meant_tile(error).is_some()) {
            let problem = form::describe(level.parsed(), slip);
            actions.extend(
                fixes::mend_all_slips(level, errors).map(|all| all.fixing(level, &problem)),
            );
        }
        actions
    }

    /// The fixes of a well-formed level, those under the selection first, and then its rewrites.
    fn for_board(&self, board: &Board, repairs: &[Proposal]) -> Vec<Action> {
        let level = self.level;
        let mut problems: Vec<_> =
            level.problems().filter(|problem| self.scope.covers(level, &problem.span)).collect();
        problems.sort_by_key(|problem| !self.selects(&problem.span));
        let mut actions = Vec::new();
        for problem in problems.into_iter().take(MOST_PROBLEMS_FIXED) {
            let fixes = fixes::for_content(level, board, &problem, repairs);
            actions.extend(fixes.into_iter().map(|fix| fix.fixing(level, &problem)));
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
}

impl Action {
    fn new(level: Placed, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self {
            title: title.into(),
            draft: Draft { level: level.number - 1, edits },
            fixes: None,
            preview: None,
        }
    }

    /// The problem's spans are in the level's text.
    fn fixing(self, level: Placed, problem: &Diagnostic) -> Self {
        Self { fixes: Some(problem.clone().shifted(level.start)), ..self }
    }
}
