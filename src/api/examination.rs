//! Checks one level from start to end, with as little search as its findings need.

use super::Document;
use crate::check::{self, Content, Diagnostic, Duplicates, Shape};
use crate::solver::{Pool, Verdict};
use crate::syntax::{ParsedLevel, shifted};

/// The slow part of checking a level, which needs no other level and so can run on any thread.
pub struct Examination {
    number: usize,
    start: usize,
    level: ParsedLevel,
    found: Vec<Diagnostic>,
    shape: Option<Shape>,
}

impl Examination {
    pub fn new(document: &Document, index: usize, pool: &Pool) -> Self {
        let (level, text) = document.pack.level(index);
        let Content { diagnostics: mut found, stored_pushes } = check::content(text, &level);
        let mut shape = None;
        if let Ok(board) = &level.board {
            let stores_solution = stored_pushes.is_some();
            let records_count = level.pushes.as_ref().is_some_and(|pushes| pushes.count.is_some());
            let is_enough = |verdict: &Verdict| {
                !records_count && (stores_solution || verdict.solution().is_some())
            };
            let (verdict, _) = pool.solve(board, is_enough);
            found.extend(check::verdict(&level, &verdict, stored_pushes));
            found.extend(check::undecided(&level, &verdict).filter(|_| !stores_solution));
            shape = (document.pack.sections().len() > 1).then(|| Shape::of(board));
        }
        Self {
            number: index + 1,
            start: document.pack.sections()[index].span.start,
            level,
            found,
            shape,
        }
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// Hands over the findings in text order, with spans in the document. The levels of a document
    /// must report in order.
    pub fn report(self, duplicates: &mut Duplicates<Shape>, report: impl FnMut(Diagnostic)) {
        let Self { number, start, level, found, shape } = self;
        let mut found: Vec<_> = found.into_iter().map(|found| found.shifted(start)).collect();
        let first_row = shifted(&level.grid.first_row(), start);
        found.extend(shape.and_then(|shape| duplicates.note(shape, number, first_row)));
        found.sort_by_key(|found| found.span.start);
        check::form(&level).map(|fault| fault.shifted(start)).chain(found).for_each(report);
    }
}
