//! One level of a document.

use std::sync::Arc;

use super::Outcome;
use crate::board::Board;
use crate::solver::{BoardFacts, EngineKind, Limits, Pool, Reference, Task};
use crate::syntax::{self, Cursor, Pack};

/// A level as it was read, valid or not.
#[derive(Clone, Debug)]
pub struct Level {
    title: Option<String>,
    line: usize,
    board: Option<Arc<Board>>,
}

impl Level {
    pub(super) fn new(pack: &Pack, index: usize, cursor: &mut Cursor) -> Self {
        let (level, _) = pack.level(index);
        let first_row = pack.sections()[index].span.start + level.grid.first_row().start;
        Self {
            title: level.title.map(|title| title.text),
            line: cursor.locate(pack.text(), first_row).0,
            board: level.board.ok().map(Arc::new),
        }
    }

    /// Its `Title:`, or else the line of prose above its board.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The line of its first row, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its board in XSB notation, one line for each row, with a wall round it if it has none.
    /// `None` if the level is invalid.
    pub fn xsb(&self) -> Option<String> {
        self.board.as_deref().map(syntax::xsb)
    }

    /// Looks for the fewest pushes until they are proved or the limits run out.
    /// `None` if the level is invalid.
    pub fn solve(&self, limits: &Limits) -> Option<Outcome<'_>> {
        self.solve_leaving_out(None, limits)
    }

    pub(super) fn solve_leaving_out(
        &self,
        left_out: Option<EngineKind>,
        limits: &Limits,
    ) -> Option<Outcome<'_>> {
        let board = self.board.as_ref()?;
        let facts = BoardFacts::new(Arc::clone(board));
        let (verdict, effort) =
            Pool::new(*limits, 1).solve(Task { left_out, ..Task::unexplained(&facts) });
        Some(Outcome { board, verdict, effort })
    }

    /// Solves it by a plain search. `None` if the level is invalid, large or has several boxes.
    pub fn solve_by(&self, reference: Reference) -> Option<Outcome<'_>> {
        let board = self.board.as_ref()?;
        let verdict =
            reference.solve(Task::unexplained(&BoardFacts::new(Arc::clone(board)))).ok()?;
        Some(Outcome { board, verdict, effort: Default::default() })
    }
}
