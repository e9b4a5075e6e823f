//! One line of the cache: the board's family, a checksum, and what is known as JSON.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Direction, Game, Push, Score};
use crate::solver::{Known, Ranking, Record, Verdict, WALK_EFFORT};
use crate::syntax::Legend;

/// It goes into each checksum, so that no build trusts the bounds of another solver. See `fingerprint.rs`.
pub(super) const SOLVER_VERSION: &str = env!("SOKO_SOLVER_FINGERPRINT");

#[derive(Serialize, Deserialize)]
struct Entry {
    rows: Vec<String>,
    /// `None`: unsolvable.
    lower_bound: Option<usize>,
    /// In LURD.
    solutions: Vec<String>,
    /// For each ranking, the pushes and moves that no solution ranks ahead of.
    least: [(usize, usize); 2],
}

pub fn write(record: &Record) -> Option<String> {
    let Record { board, known, .. } = record;
    let solutions = record.solutions().map(|pushes| board.moves_within(pushes, WALK_EFFORT));
    let mut solutions: Vec<_> = solutions.collect::<Option<_>>()?;
    solutions.sort_unstable();
    solutions.dedup();
    let least = Ranking::BOTH
        .map(|ranking| known.moves(ranking).map(|moves| moves.least).unwrap_or_default());
    let entry = Entry {
        rows: Legend::SBT.rows(board),
        lower_bound: known.verdict.lower_bound(),
        solutions,
        least: least.map(|score| (score.pushes, score.moves)),
    };
    Some(sealed(record.family(), &serde_json::to_string(&entry).ok()?, SOLVER_VERSION))
}

pub(super) fn sealed(family: u64, json: &str, version: &str) -> String {
    let mut checksum = DefaultHasher::new();
    (version, json).hash(&mut checksum);
    format!("{family:016x} {:016x} {json}", checksum.finish())
}

/// `None` for a line of another family or version, and for one that is damaged.
pub fn read(line: &[u8], family: u64) -> Option<Record> {
    let of_the_family = line.strip_prefix(format!("{family:016x} ").as_bytes())?;
    let (_, json) = str::from_utf8(of_the_family).ok()?.split_once(' ')?;
    if sealed(family, json, SOLVER_VERSION).as_bytes() != line {
        return None;
    }
    let entry: Entry = serde_json::from_str(json).ok()?;
    let board = Board::from_rows(&entry.rows, |letter| Legend::SBT.tile(letter))?;
    let mut known = Known::from(Verdict::of_lower_bound(entry.lower_bound));
    for moves in &entry.solutions {
        known.add(&played(&board, moves)?);
    }
    for (ranking, (pushes, moves)) in Ranking::BOTH.into_iter().zip(entry.least) {
        known.raise_moves(ranking, Score { pushes, moves });
    }
    Some(Record::new(Arc::new(board), Arc::new(known)))
}

/// What these moves prove, if they solve the board.
fn played(board: &Board, moves: &str) -> Option<Known> {
    let mut game = Game::new(board);
    let mut pushes = Vec::new();
    for letter in moves.chars() {
        let direction = Direction::from_letter(letter)?;
        if game.step(direction).ok()?.pushes {
            pushes.push(Push { from: game.player(), direction });
        }
    }
    let score = Score { pushes: pushes.len(), moves: moves.len() };
    (game.loose_boxes() == 0).then(|| Known::by_solution(&pushes, score))
}
