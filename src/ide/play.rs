//! A level being played. The editor keeps only the moves; everything else is derived here.

use std::sync::Arc;

use serde::Serialize;

use super::{Placed, Progress, Puzzle, Puzzles};
use crate::board::{Board, Direction, Game, Push, Square};
use crate::check::unsolvable::Explanation;
use crate::lock::FileUpdate;
use crate::picture::rows;
use crate::solver::{Archive, BoardFacts, Known, ProofStore, Record, Verdict, carry};
use crate::syntax::{Edit, Records, Storing};

/// A level after some moves.
pub struct Position {
    title: String,
    level: Arc<Puzzle>,
    board: Board,
    /// The board before the walk that has followed the last push.
    after_last_push: Board,
    /// What `after_last_push` was one push earlier.
    after_push_before: Option<Board>,
    moves: String,
}

/// What the editor draws.
#[derive(Serialize)]
pub struct View {
    title: String,
    start: Vec<String>,
    rows: Vec<String>,
    moves: String,
    pushes: usize,
    state: State,
    label: String,
    stuck: Vec<[u16; 2]>,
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

/// Whether these are the rows that a [`View`] of the level starts from.
pub fn starts_as(level: Placed, start: &[String]) -> bool {
    let has_rows = |board: &Board| board.height() == start.len() && rows(board) == start;
    level.parsed().board.as_ref().is_ok_and(has_rows)
}

impl Position {
    /// Plays LURD moves in either case, and skips those that are blocked. The push that solves the level
    /// ends the game.
    pub fn new(level: Placed, moves: &str) -> Option<Self> {
        let puzzle = level.analysed.puzzle.as_ref()?;
        let mut game = Game::new(puzzle.board());
        let mut legal = String::new();
        // After a push, the player stands where the box stood.
        let mut last_push: Option<Push> = None;
        let mut pushed_before_at = game.player();
        for direction in moves.chars().filter_map(Direction::from_letter) {
            let Ok(made) = game.step(direction) else { continue };
            legal.push(made.letter());
            if made.pushes {
                pushed_before_at = last_push.map_or(pushed_before_at, |push| push.from);
                last_push = Some(Push { from: game.player(), direction });
                if game.loose_boxes() == 0 {
                    break;
                }
            }
        }
        let board = game.position();
        let arranged = |player, boxes| {
            Board::new(board.floor().clone(), player, boxes, board.targets().into())
        };
        let boxes_before = |push: Push| {
            board.boxes().iter().map(|&at| if at == push.to() { push.from } else { at }).collect()
        };
        let pushed_at = last_push.map_or(puzzle.board().player(), |push| push.from);
        Some(Self {
            title: level.name(),
            level: Arc::clone(puzzle),
            after_last_push: arranged(pushed_at, board.boxes().into()),
            after_push_before: last_push.map(|push| arranged(pushed_before_at, boxes_before(push))),
            board,
            moves: legal,
        })
    }

    /// The puzzle that remains. It stays the same while the player only walks, so its search goes on.
    pub fn puzzle(&self, puzzles: &Puzzles) -> Arc<Puzzle> {
        let puzzle = puzzles.get(&self.after_last_push);
        if puzzle.trusted().is_none()
            && let Some(inherited) = self.inheritance(&puzzle.facts, &puzzles.proofs)
            && inherited.is_worth_keeping(&puzzle.facts)
        {
            puzzles.proofs.remember(&puzzle.facts, Arc::new(inherited));
        }
        puzzle
    }

    /// What carries over to this position from the one before its last push, and from the level.
    ///
    /// The store would not always think of those two. It compares boards without their decoration,
    /// and a box that comes to rest for good takes its target into the decoration.
    fn inheritance(&self, facts: &BoardFacts, proofs: &ProofStore) -> Option<Known> {
        let record = |facts: &BoardFacts, known| {
            Some(Record::new(Arc::clone(facts.without_decoration()?), known))
        };
        let before = BoardFacts::new(self.after_push_before.clone()?);
        let earlier = [
            record(&before, Arc::new(proofs.recall(&before, Known::default()))),
            self.level.trusted().and_then(|known| record(&self.level.facts, known)),
        ];
        Some(carry(&record(facts, Arc::default())?, earlier.iter().flatten()).known)
    }

    /// The board to play on, unless the game is over.
    pub fn board_in_play(&self) -> Option<&Board> {
        (self.pushes() == 0 || !self.board.is_solved()).then_some(&self.board)
    }

    fn pushes(&self) -> usize {
        self.moves.bytes().filter(u8::is_ascii_uppercase).count()
    }

    /// `progress` is that of [`Self::puzzle`], and `facts` are its own.
    pub fn view(self, facts: &BoardFacts, progress: &Progress) -> View {
        let explanation = progress.verdict().and_then(|verdict| Explanation::of(facts, verdict));
        let at_fault =
            explanation.into_iter().flat_map(|explanation| explanation.at_fault(&self.board));
        let stuck = at_fault.filter(|&at| self.board.has_box(at)).map(Square::pair).collect();
        let (state, label) = match progress.verdict() {
            _ if self.board.is_solved() => (State::Solved, "solved".to_owned()),
            Some(Verdict::Unsolvable(_)) => (State::Lost, "lost".to_owned()),
            Some(verdict) if progress.is_solving() => {
                (State::Playing, format!("{verdict} left, solving…"))
            }
            Some(verdict) => (State::Playing, format!("{verdict} left")),
            None => (State::Playing, progress.to_string()),
        };
        let next = progress.solution().and_then(<[_]>::first).map(|&push| NextPush {
            row: push.from.row,
            column: push.from.column,
            direction: ["left", "up", "right", "down"][push.direction as usize],
            moves: self.board.moves(&[push]),
        });
        View {
            pushes: self.pushes(),
            title: self.title,
            start: rows(self.level.board()),
            rows: rows(&self.board),
            moves: self.moves,
            state,
            label,
            stuck,
            settled: progress.is_at_rest() || self.board.is_solved(),
            next,
        }
    }
}

/// How a finished game is stored: by edits to the document, or else in the lock.
pub struct Storage {
    pub edits: Vec<Edit>,
    pub for_lock: Option<FileUpdate>,
}

/// The error says why the game cannot be stored as a solution of the level.
pub fn store_solution(level: Placed, moves: &str) -> Result<Storage, String> {
    let position = Position::new(level, moves).ok_or("the level has an error; mend it first")?;
    if !position.board.is_solved() {
        return Err("only a finished game can be stored; put every box on a target first".into());
    }
    if position.moves.is_empty() {
        return Err("there are no moves to store".into());
    }
    let game = Records { pushes: None, solution: Some((position.moves.clone(), Storing::Played)) };
    if let for_lock @ Some(_) = level.lock_update(game) {
        return Ok(Storage { edits: Vec::new(), for_lock });
    }
    match level.writer().record_solution(&position.moves, Storing::Played) {
        Ok(edits) => Ok(Storage { edits, for_lock: None }),
        Err(error) => Err(format!("the solution is not stored, since {error}")),
    }
}
