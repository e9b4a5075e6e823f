//! The games of a level that can be watched.

use serde::Serialize;

use super::Placed;
use super::stored_games::StoredGame;
use crate::board::{Board, Game};
use crate::syntax::{Span, moves};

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
    let Ok(board) = &level.parsed().board else { return Vec::new() };
    let games = StoredGame::all_of(level).take(MOST_GAMES);
    let stored = games.filter_map(|StoredGame { heading, text, span }| {
        let heading = if heading.is_empty() { "Solution" } else { heading };
        Some(Solution::new(heading, replayed(text, span, board)?))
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
