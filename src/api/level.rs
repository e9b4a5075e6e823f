//! One level of a document.

use std::sync::Arc;

use super::{Objective, Outcome};
use crate::board::Board;
use crate::check::StoredSolutions;
use crate::solver::{BoardFacts, EngineKind, Known, Limits, Pool, Reference, Task};
use crate::syntax::{self, Cursor, Pack};

/// A level as it was read, valid or not.
#[derive(Clone, Debug)]
pub struct Level {
    title: Option<String>,
    line: usize,
    pub(super) board: Option<Arc<Board>>,
    stored: Option<Box<Known>>,
}

impl Level {
    pub(super) fn new(pack: &Pack, index: usize, cursor: &mut Cursor) -> Self {
        let (level, text) = pack.level(index);
        let first_row = pack.start_of(index) + level.grid.first_row().start;
        Self {
            stored: StoredSolutions::known(text, &level, None),
            title: level.title.map(|title| title.text),
            line: cursor.locate(pack.text(), first_row).0,
            board: level.board.ok().map(Arc::new),
        }
    }

    /// The level's `Title:`, or else the line of prose above its board.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The line of the level's first row, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The board in XSB notation, one line for each row, with a wall round it if it has none.
    /// `None` if the level is invalid.
    pub fn xsb(&self) -> Option<String> {
        self.board.as_deref().map(syntax::xsb)
    }

    /// Looks for the fewest pushes until they are proved or the limits run out. The search starts
    /// from any solution that is stored with the level. `None` if the level is invalid.
    pub fn solve(&self, limits: &Limits) -> Option<Outcome<'_>> {
        self.solve_for(Objective::Pushes, limits)
    }

    /// Solves the level as [`Self::solve`] does, but for any objective.
    ///
    /// ```
    /// use soko::{Document, Limits, Objective};
    ///
    /// let level = Document::from_text("S....\n.B...\n.....\n...T.\n").levels().next().unwrap();
    /// let outcome = level.solve_for(Objective::PushesMoves, &Limits::default()).unwrap();
    /// assert_eq!((outcome.pushes(), outcome.moves_lower_bound()), (Some(4), Some(7)));
    /// ```
    pub fn solve_for(&self, objective: Objective, limits: &Limits) -> Option<Outcome<'_>> {
        self.solve_leaving_out(None, objective, limits)
    }

    pub(super) fn solve_leaving_out(
        &self,
        left_out: Option<EngineKind>,
        objective: Objective,
        limits: &Limits,
    ) -> Option<Outcome<'_>> {
        let board = self.board.as_ref()?;
        let facts = BoardFacts::new(Arc::clone(board));
        let objective = objective.for_solver();
        let known = self.stored.as_deref();
        let task = Task { objective, known, left_out, ..Task::unexplained(&facts) };
        let (known, effort) = Pool::new(*limits, 1).solve(task);
        Some(Outcome { board, known, objective, effort })
    }

    /// Solves the level by a plain search. `None` if the level is invalid, large or has several
    /// boxes.
    pub fn solve_by(&self, reference: Reference) -> Option<Outcome<'_>> {
        let board = self.board.as_ref()?;
        let verdict =
            reference.solve(Task::unexplained(&BoardFacts::new(Arc::clone(board)))).ok()?;
        let objective = Objective::Pushes.for_solver();
        Some(Outcome { board, known: verdict.into(), objective, effort: Default::default() })
    }
}
