//! What the solutions that are stored with a level prove about it.

use super::Diagnostic;
use super::rules::bad_solution;
use crate::board::{Board, Game, Score};
use crate::lock::Record;
use crate::solver::{Known, Ranking};
use crate::syntax::{ParsedLevel, Role, Span};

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
            let game = game.get_or_insert_with(|| Game::new(board));
            stored.add_if_it_solves(text, &solution.value, board, game).unwrap_or_else(&mut report);
        }
        stored
    }

    /// Adds the games of the level's record in the lock. One that no longer works is no error.
    pub fn replay_record(&mut self, record: Option<&Record>, board: &Board) {
        for moves in record.into_iter().flat_map(Record::games) {
            self.add_if_it_solves(moves, &(0..moves.len()), board, &mut Game::new(board)).ok();
        }
    }

    /// What a search of a level can start from.
    pub fn known(text: &str, level: &ParsedLevel, record: Option<&Record>) -> Option<Box<Known>> {
        let board = level.board.as_ref().ok()?;
        let mut stored = Self::replay(text, level, board, drop);
        stored.replay_record(record, board);
        stored.known
    }

    fn add_if_it_solves(
        &mut self,
        text: &str,
        moves: &Span,
        board: &Board,
        game: &mut Game,
    ) -> Result<(), Diagnostic> {
        let mut pushes = Vec::new();
        let keep = |push| {
            if pushes.len() < MOST_PUSHES_PER_BYTE * text.len() {
                pushes.push(push);
            }
        };
        let score = bad_solution::replay(text, game, moves, keep)?;
        self.add(score, Known::by_replay(board, &pushes));
        Ok(())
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
