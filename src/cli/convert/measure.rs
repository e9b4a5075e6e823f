//! The slow part of converting a level: what the flags need to know of it.

use super::order::{Order, Rank};
use crate::board::Board;
use crate::check::{Shape, StoredSolutions, form};
use crate::solver::{BoardFacts, Known, Objective, Pool, Task, Verdict};
use crate::syntax::Pack;

#[derive(Clone, Copy)]
pub struct Wanted {
    pub shape: bool,
    pub order: Option<Order>,
    pub verdict: bool,
}

pub struct Measured {
    pub index: usize,
    /// Where in the document the level's first row is, or else its first error of form.
    pub offset: usize,
    /// A malformed level has its first error here, in words.
    pub measures: Result<Measures, String>,
}

/// Each measure is left at its default unless it is wanted.
pub struct Measures {
    pub shape: Option<Shape>,
    pub rank: Rank,
    pub verdict: Option<Verdict>,
}

impl Wanted {
    pub fn measure(self, pack: &Pack, index: usize, pool: &Pool) -> Measured {
        let (level, text) = pack.level(index);
        let (span, measures) = match &level.board {
            Ok(board) => {
                let stored = || StoredSolutions::known(text, &level, None);
                (level.grid.first_row(), Ok(self.of_board(board, stored, pool)))
            }
            Err(errors) => {
                let error = form::describe(&level, &errors[0]);
                (error.span, Err(format!("{}: {}", error.code.name(), error.message)))
            }
        };
        Measured { index, offset: pack.start_of(index) + span.start, measures }
    }

    fn of_board(
        self,
        board: &Board,
        stored: impl Fn() -> Option<Box<Known>>,
        pool: &Pool,
    ) -> Measures {
        let facts = BoardFacts::new(board.clone());
        let solve = |objective| {
            let stored = stored();
            pool.solve(Task { objective, known: stored.as_deref(), ..Task::unexplained(&facts) }).0
        };
        let objective = self.order.and_then(Order::objective);
        let ranked = objective.map(solve);
        let rank = self.order.map(|order| order.rank(&facts, ranked.as_ref()));
        let has_count = objective == Some(Objective::FewestPushes);
        let counted =
            || ranked.filter(|_| has_count).unwrap_or_else(|| solve(Objective::FewestPushes));
        Measures {
            shape: self.shape.then(|| Shape::of(&facts)),
            rank: rank.unwrap_or_default(),
            verdict: self.verdict.then(|| counted().verdict),
        }
    }
}
