//! A workspace under a made-up host, which has a made-up clock and runs work when the test says so.

mod budgets;
mod host;
mod requests;
mod simulation;
mod studies;

use std::time::Duration;

use self::host::Host;
use super::solving::{Goal, Study};
use super::*;
use crate::solver::{Limits, MIB, Stop};

const MILLISECOND: Duration = Duration::from_millis(1);
const LIMIT: Duration = Duration::from_secs(2);
const PACK: &str = "pack";
/// Its first look says 5 pushes, since both boxes are nearest to one target. It takes 7.
const TWO_BOXES: &str = "......\nSB.T..\n.B....\n.....T\n";
/// Three boxes cannot leave a row with two targets.
const CROWDED_ROW: &str = ".T.T.B.B.B.\n...S..B..T.\n.T.........\n";

fn limits(threads: usize) -> Limits {
    Limits { time: LIMIT, memory: 64 * MIB, threads }
}

/// Levels that need a search. Each is one row, on every other line, and has a width of its own.
fn corridors(count: usize) -> String {
    (0..count).map(|length| format!("TBSB{}T\n\n", ".".repeat(length))).collect()
}

fn hover_on(line: u32) -> Request {
    Request::Hover(Position::new(line, 2))
}

fn hints(is_last: bool) -> Request {
    let range = Range { start: Position::default(), end: Position::new(u32::MAX, 0) };
    Request::Hints { range, is_last }
}

fn actions_on(line: u32) -> Request {
    let cursor = Position::new(line, 0);
    Request::Actions { range: Range { start: cursor, end: cursor }, is_invoked: true }
}

fn play(moves: &str, wait: bool) -> Request {
    Request::Play { level: NamedLevel::default(), moves: moves.to_owned(), wait }
}

fn labels(snapshot: &Snapshot) -> Vec<String> {
    snapshot.puzzles().map(|puzzle| puzzle.progress().to_string()).collect()
}
