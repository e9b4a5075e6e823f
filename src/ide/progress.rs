//! How far the solver has got with a board.

use std::fmt;
use std::sync::Arc;

use crate::board::Push;
use crate::solver::{Known, Objective, Verdict};

#[derive(Clone)]
pub struct Progress {
    /// `None` until the first look.
    pub known: Option<Arc<Known>>,
    /// The objective of the work that is under way or waiting its turn.
    pub working_on: Option<Objective>,
    /// Whether the boxes at fault for an unsolvable verdict are still being looked for.
    pub is_explaining: bool,
}

impl Progress {
    pub fn verdict(&self) -> Option<&Verdict> {
        self.known.as_ref().map(|known| &known.verdict)
    }

    /// The known solution with the fewest pushes, and then the fewest moves.
    pub fn solution(&self) -> Option<&[Push]> {
        self.known.as_ref()?.solution(Objective::PUSHES_MOVES)
    }

    pub fn meets(&self, objective: Objective) -> bool {
        self.known.as_ref().is_some_and(|known| known.meets(objective))
    }

    /// Whether the push count may still change. Work on the moves alone does not count.
    pub fn is_solving(&self) -> bool {
        self.working_on.is_some() && !self.meets(Objective::FewestPushes)
    }

    /// Whether there is a solution, and no search for a shorter one.
    pub fn has_final_solution(&self) -> bool {
        !self.is_solving() && self.solution().is_some()
    }

    /// Whether the hint and the diagnostics will stay as they are.
    pub fn is_settled(&self) -> bool {
        !self.is_solving() && !self.is_explaining
    }

    pub fn is_at_rest(&self) -> bool {
        self.working_on.is_none() && !self.is_explaining
    }

    /// This progress, as if the work had ended.
    pub fn at_rest(self) -> Self {
        Self { working_on: None, is_explaining: false, ..self }
    }
}

/// The words of the inlay hint.
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.verdict(), self.is_solving()) {
            (Some(verdict), true) => write!(f, "{verdict}, solving…"),
            (Some(verdict), false) => verdict.fmt(f),
            (None, true) => f.write_str("solving…"),
            (None, false) => Known::default().verdict.fmt(f),
        }
    }
}
