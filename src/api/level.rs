//! One level of a document.

use super::{Cursor, Document, Outcome};
use crate::board::Board;
use crate::solver::{Limits, Pool, Reference};
use crate::syntax;

/// A level as it was read, valid or not.
#[derive(Clone, Debug)]
pub struct Level {
    title: Option<String>,
    line: usize,
    board: Option<Board>,
}

impl Level {
    pub(super) fn new(document: &Document, index: usize, cursor: &mut Cursor) -> Self {
        let (level, _) = document.pack.level(index);
        let first_row = document.pack.sections()[index].span.start + level.grid.first_row().start;
        Self {
            title: level.title.map(|title| title.text),
            line: cursor.locate(document.pack.text(), first_row).0,
            board: level.board.ok(),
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
        self.board.as_ref().map(syntax::xsb)
    }

    /// Looks for the fewest pushes until they are proved or the limits run out.
    /// `None` if the level is invalid.
    pub fn solve(&self, limits: &Limits) -> Option<Outcome<'_>> {
        let board = self.board.as_ref()?;
        let (verdict, effort) = Pool::new(*limits, 1).solve(board, |_| false);
        Some(Outcome { board, verdict, effort })
    }

    /// Solves it by a plain search. `None` if the level is invalid, large or has several boxes.
    pub fn solve_by(&self, reference: Reference) -> Option<Outcome<'_>> {
        let board = self.board.as_ref()?;
        Some(Outcome { board, verdict: reference.solve(board).ok()?, effort: Default::default() })
    }
}
