//! One level, and everything derived from its text.

use std::sync::{Arc, OnceLock};

use super::{Puzzle, Puzzles};
use crate::board::{Board, SquareSet};
use crate::check::repair::{Allowance, Repair, repairs};
use crate::check::{self, Diagnostic, Shape};
use crate::solver::{PushMap, dead_squares};
use crate::syntax::{Level, Plan};

/// It lives as long as its text stays the same. What is not needed on every keystroke is
/// computed on first use.
pub struct Reading {
    pub level: Level,
    /// Every well-formed level has one.
    pub puzzle: Option<Arc<Puzzle>>,
    content_diagnostics: Vec<Diagnostic>,
    final_diagnostics: OnceLock<Vec<Diagnostic>>,
    shape: OnceLock<Shape>,
    dead_squares: OnceLock<SquareSet>,
    push_map: OnceLock<Option<PushMap>>,
    repairs: OnceLock<Vec<Repair>>,
}

impl Reading {
    pub(super) fn new(text: &str, plan: &Plan, puzzles: &Puzzles) -> Self {
        let level = Level::read(text, plan);
        Self {
            puzzle: level.board.as_ref().ok().map(|board| puzzles.get(board)),
            content_diagnostics: check::content(text, &level),
            level,
            final_diagnostics: OnceLock::new(),
            shape: OnceLock::new(),
            dead_squares: OnceLock::new(),
            push_map: OnceLock::new(),
            repairs: OnceLock::new(),
        }
    }

    pub(super) fn board(&self) -> Option<&Board> {
        self.level.board.as_ref().ok()
    }

    pub(super) fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        let verdict = self.puzzle.as_ref().and_then(|puzzle| puzzle.progress().verdict);
        let proved = verdict.map_or_else(Vec::new, |verdict| {
            let check = || check::verdict(&self.level, &verdict);
            if verdict.is_final() {
                self.final_diagnostics.get_or_init(check).clone()
            } else {
                check()
            }
        });
        check::form(&self.level).chain(self.content_diagnostics.iter().cloned()).chain(proved)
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

    pub(super) fn repairs(&self, allowance: &Allowance) -> &[Repair] {
        if let (None, Some(board)) = (self.repairs.get(), self.board()) {
            let found = repairs(board, allowance);
            if !allowance.is_abandoned() {
                self.repairs.get_or_init(|| found);
            }
        }
        self.repairs.get().map_or(&[], Vec::as_slice)
    }
}
