//! The games of a level that can be watched.

use serde::Serialize;

use super::Placed;
use crate::board::{Board, Game};
use crate::syntax::{Role, Span, moves};

/// Each is sent whole, and run-length code can stand for far more moves than anyone would watch.
const MOST_GAMES: usize = 50;
const MOST_MOVES: usize = 100_000;

#[derive(Serialize)]
pub struct Solution {
    title: String,
    /// In LURD.
    moves: String,
    pushes: usize,
}

impl Solution {
    fn new(title: &str, moves: String) -> Self {
        let pushes = moves.bytes().filter(u8::is_ascii_uppercase).count();
        Self { title: title.to_owned(), moves, pushes }
    }
}

/// The stored solutions and saved games whose every move can be made, and then the solver's best.
pub fn solutions(level: Placed) -> Vec<Solution> {
    let written = level.parsed();
    let Ok(board) = &written.board else { return Vec::new() };
    let notes = written.notes(Role::Solution).chain(written.notes(Role::SavedGame));
    let in_text = notes.map(|note| (note.key(level.text), level.text, note.value.clone()));
    let played = level.analysed.record.iter().flat_map(|record| &record.played);
    let games = in_text.chain(played.map(|moves| ("", moves.as_str(), 0..moves.len())));
    let stored = games.take(MOST_GAMES).filter_map(|(heading, text, moves)| {
        let heading = if heading.is_empty() { "Solution" } else { heading };
        Some(Solution::new(heading, replayed(text, moves, board)?))
    });
    let found = level.best_solution().map(|(moves, _)| Solution::new("The solver's", moves));
    stored.chain(found).collect()
}

fn replayed(text: &str, moves: Span, board: &Board) -> Option<String> {
    let mut game = Game::new(board);
    let steps = moves::directions(text, moves).take(MOST_MOVES);
    let letters = steps.map(|(_, step)| Some(game.step(step.ok()?).ok()?.letter()));
    letters.collect::<Option<String>>().filter(|moves| !moves.is_empty())
}
