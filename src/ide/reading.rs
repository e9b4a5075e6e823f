//! One level, and everything derived from its text.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{Puzzle, Puzzles};
use crate::board::{Board, SquareSet};
use crate::check::repair::{Allowance, Repair, repairs};
use crate::check::{self, Content, Diagnostic, Shape};
use crate::solver::{Limits, PushMap, dead_squares};
use crate::syntax::{ParsedLevel, Plan};

/// It lives as long as its text stays the same. What is not needed on every keystroke is
/// computed on first use.
pub struct Reading {
    pub level: ParsedLevel,
    /// Every well-formed level has one.
    pub puzzle: Option<Arc<Puzzle>>,
    content: Content,
    final_diagnostics: OnceLock<Vec<Diagnostic>>,
    shape: OnceLock<Shape>,
    dead_squares: OnceLock<SquareSet>,
    push_map: OnceLock<Option<PushMap>>,
    /// With the limits that they were looked for in.
    repairs: Mutex<Option<(Limits, Vec<Repair>)>>,
}

impl Reading {
    pub(super) fn new(text: &str, plan: &Plan, puzzles: &Puzzles) -> Self {
        let level = ParsedLevel::read(text, plan);
        Self {
            puzzle: level.board.as_ref().ok().map(|board| puzzles.get(board)),
            content: check::content(text, &level),
            level,
            final_diagnostics: OnceLock::new(),
            shape: OnceLock::new(),
            dead_squares: OnceLock::new(),
            push_map: OnceLock::new(),
            repairs: Mutex::new(None),
        }
    }

    pub(super) fn board(&self) -> Option<&Board> {
        self.level.board.as_ref().ok()
    }

    pub(super) fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        let proved = self.final_diagnostics.get().cloned().or_else(|| self.check_verdict());
        let content = self.content.diagnostics.iter().cloned();
        check::form(&self.level).chain(content).chain(proved.unwrap_or_default())
    }

    fn check_verdict(&self) -> Option<Vec<Diagnostic>> {
        let verdict = self.puzzle.as_ref()?.progress().verdict?;
        let check = || check::verdict(&self.level, &verdict, self.content.stored_pushes);
        Some(if verdict.is_final() {
            self.final_diagnostics.get_or_init(check).clone()
        } else {
            check()
        })
    }

    pub(super) fn shape(&self) -> Option<&Shape> {
        self.board().map(|board| self.shape.get_or_init(|| Shape::of(board)))
    }

    pub(super) fn dead_squares(&self) -> Option<&SquareSet> {
        self.board().map(|board| self.dead_squares.get_or_init(|| dead_squares(board)))
    }

    pub(super) fn push_map(&self) -> Option<&PushMap> {
        self.push_map.get_or_init(|| self.board().and_then(PushMap::new)).as_ref()
    }

    pub(super) fn repairs(&self, allowance: &Allowance) -> Vec<Repair> {
        let mut known = self.repairs.lock();
        known.take_if(|(limits, _)| *limits != allowance.limits);
        if let (None, Some(board)) = (&*known, self.board()) {
            let found = repairs(board, allowance);
            *known = (!allowance.is_abandoned()).then_some((allowance.limits, found));
        }
        known.as_ref().map_or_else(Vec::new, |(_, repairs)| repairs.clone())
    }
}
