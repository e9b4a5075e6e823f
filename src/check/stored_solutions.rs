//! What the solutions that are stored with a level prove about it.

use super::Diagnostic;
use super::rules::bad_solution;
use crate::board::{Board, Game, Score};
use crate::solver::{Known, Ranking};
use crate::syntax::{ParsedLevel, Role};

/// Run-length code can stand for far more pushes than it has bytes. Past this they are only counted.
const MOST_PUSHES_PER_BYTE: usize = 16;

#[derive(Default)]
pub struct StoredSolutions {
    /// The score of the solution that replays in the fewest pushes and then the fewest moves, as it
    /// is written.
    pub best: Option<Score>,
    /// What a search can start from. `None` if none replays.
    pub known: Option<Box<Known>>,
}

impl StoredSolutions {
    /// `text` is the level's own. What is wrong with a solution is handed to `report`.
    pub fn replay(
        text: &str,
        level: &ParsedLevel,
        board: &Board,
        mut report: impl FnMut(Diagnostic),
    ) -> Self {
        let mut stored = Self::default();
        let mut game = None;
        for solution in level.notes(Role::Solution) {
            let mut pushes = Vec::new();
            let most = MOST_PUSHES_PER_BYTE * text.len();
            let keep = |push| {
                if pushes.len() < most {
                    pushes.push(push);
                }
            };
            match bad_solution::replay(
                text,
                game.get_or_insert_with(|| Game::new(board)),
                solution,
                keep,
            ) {
                Ok(score) => stored.add(score, Known::by_replay(board, &pushes)),
                Err(bad) => report(bad),
            }
        }
        stored
    }

    /// What a search of a level can start from.
    pub fn known(text: &str, level: &ParsedLevel) -> Option<Box<Known>> {
        Self::replay(text, level, level.board.as_ref().ok()?, drop).known
    }

    fn add(&mut self, score: Score, known: Option<Known>) {
        self.best = self
            .best
            .into_iter()
            .chain([score])
            .min_by_key(|&score| Ranking::PushesFirst.key(score));
        if let Some(known) = known {
            self.known.get_or_insert_default().add(&known);
        }
    }
}
