//! A level being played. The editor keeps only the moves; everything else is derived here.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::{Analysis, Placed, Progress, Puzzle, Puzzles};
use crate::board::{Board, Direction, Game, Move, Tile};
use crate::solver::Verdict;
use crate::syntax::{Edit, Legend, Span};

/// A level after some moves.
pub struct Position {
    title: String,
    pub first_row: Span,
    level: Arc<Puzzle>,
    board: Board,
    moves: String,
}

/// What the editor draws.
#[derive(Serialize)]
pub struct View {
    title: String,
    line: u32,
    start: Vec<String>,
    rows: Vec<String>,
    moves: String,
    pushes: usize,
    state: State,
    label: String,
    settled: bool,
    next: Option<NextPush>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Playing,
    Lost,
    Solved,
}

#[derive(Serialize)]
struct NextPush {
    row: u16,
    column: u16,
    direction: &'static str,
    /// The walk to the box, and the push.
    moves: String,
}

/// The level whose board starts on a line, after `skip` others that do, or else the one that the
/// line is part of.
pub fn level_on<'a>(analysis: &'a Analysis, line: &Span, skip: usize) -> Option<Placed<'a>> {
    let starts_here = |level: &Placed| line.contains(&level.first_row().start);
    let mut starting = analysis.levels_in(line.clone()).filter(starts_here);
    starting.nth(skip).or_else(|| analysis.level_at(line.end))
}

impl Position {
    /// Plays LURD moves in either case, and skips those that are blocked.
    pub fn new(level: Placed, moves: &str) -> Option<Self> {
        let puzzle = level.analysed.puzzle.as_ref()?;
        let mut game = Game::new(puzzle.board());
        let directions = moves.chars().filter_map(Direction::from_letter);
        let moves = directions
            .filter_map(|direction| game.step(direction).ok())
            .map(Move::letter)
            .collect();
        Some(Self {
            title: level.name(),
            first_row: level.first_row(),
            level: Arc::clone(puzzle),
            board: game.position(),
            moves,
        })
    }

    /// The puzzle that remains. It stays the same while the player only walks, and inherits the
    /// solution of the level or of the position `before` while the player follows it.
    pub fn puzzle(&self, puzzles: &Puzzles, before: Option<&Puzzle>) -> Arc<Puzzle> {
        let (board, walkable) = (&self.board, self.board.walkable());
        if board.boxes() == self.level.board().boxes()
            && walkable.contains(self.level.board().player())
        {
            return Arc::clone(&self.level);
        }
        let player = walkable.iter().next().unwrap_or(board.player());
        let puzzle = puzzles.get(&Board::new(
            board.floor().clone(),
            player,
            board.boxes().into(),
            board.targets().into(),
        ));
        for earlier in before.into_iter().chain([&*self.level]) {
            if let Some(rest) = rest_of_solution(earlier, puzzle.board()) {
                puzzle.learn(rest);
            }
        }
        puzzle
    }

    fn pushes(&self) -> usize {
        self.moves.bytes().filter(u8::is_ascii_uppercase).count()
    }

    pub fn view(self, line: u32, progress: &Progress) -> View {
        let verdict = progress.verdict.as_deref();
        let (state, label) = match verdict {
            _ if self.board.is_solved() => (State::Solved, "solved".to_owned()),
            Some(Verdict::Unsolvable(_)) => (State::Lost, "lost".to_owned()),
            Some(verdict) if progress.solving => {
                (State::Playing, format!("{verdict} left, solving…"))
            }
            Some(verdict) => (State::Playing, format!("{verdict} left")),
            None => (State::Playing, progress.to_string()),
        };
        let next =
            verdict.and_then(Verdict::solution).and_then(<[_]>::first).map(|&push| NextPush {
                row: push.from.row,
                column: push.from.column,
                direction: ["left", "up", "right", "down"][push.direction as usize],
                moves: self.board.moves(&[push]),
            });
        View {
            pushes: self.pushes(),
            title: self.title,
            line,
            start: rows(self.level.board()),
            rows: rows(&self.board),
            moves: self.moves,
            state,
            label,
            settled: !progress.solving || self.board.is_solved(),
            next,
        }
    }
}

/// What an earlier position's verdict proves here, if its solution passes through this position.
fn rest_of_solution(earlier: &Puzzle, here: &Board) -> Option<Verdict> {
    let (there, verdict) = (earlier.board(), earlier.progress().verdict?);
    let (solution, lower_bound) = verdict.solution().zip(verdict.lower_bound())?;
    if here.floor() != there.floor() || here.targets() != there.targets() {
        return None;
    }
    let walkable = here.walkable();
    let boxes = |board: &Board| board.boxes().iter().copied().collect::<BTreeSet<_>>();
    let (mut differences, mut player) = (&boxes(here) ^ &boxes(there), there.player());
    for (made, push) in solution.iter().enumerate() {
        if differences.is_empty() && walkable.contains(player) {
            let rest = solution[made..].to_vec();
            return Some(Verdict::bounded(Some(rest), lower_bound.saturating_sub(made)));
        }
        for square in [push.from, push.to()] {
            if !differences.remove(&square) {
                differences.insert(square);
            }
        }
        player = push.from;
    }
    None
}

/// The edits that store a finished game as a solution of the level, or why there are none.
pub fn store_solution(level: Placed, moves: &str) -> Result<Vec<Edit>, String> {
    let position = Position::new(level, moves).ok_or("the level has an error; mend it first")?;
    if !position.board.is_solved() {
        return Err("only a finished game can be stored; put every box on a target first".into());
    }
    if position.moves.is_empty() {
        return Err("there are no moves to store".into());
    }
    let (writer, moves) = (level.writer(), &position.moves);
    let written = writer.record_solution(moves, writer.superseded_by(moves));
    written.map_err(|refusal| format!("the solution is not stored, since {refusal}"))
}

/// S/B/T tiles, with a space for the floor outside the level.
fn rows(board: &Board) -> Vec<String> {
    let inside = board.floor().connected_to([board.player()]);
    let letter = |square| match board.tile(square) {
        Tile::Floor if !inside.contains(square) => ' ',
        tile => Legend::SBT.letter(tile),
    };
    board.draw(letter)
}
