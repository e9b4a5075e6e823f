//! Tests of whole documents, through the module's own interface.

mod containers;
mod edits;
pub mod invariants;
mod limits;
mod plain;
mod properties;
mod writing;

use invariants::{Read, apply, read};

use super::{FaultKind, Notation};
use crate::board::Board;

/// A line for each level: its title, then its S/B/T rows or its faults with the text under each.
fn outline(text: &str) -> Vec<String> {
    invariants::hold(text);
    read(text, Notation::Sbt).iter().map(describe).collect()
}

fn describe(read: &Read) -> String {
    let title = read.level.title.as_ref().map(|title| format!("{}: ", title.text));
    let parts: Vec<String> = match &read.level.board {
        Ok(board) => rows(board),
        Err(faults) => faults
            .iter()
            .map(|fault| format!("{}<{}>", name(&fault.kind), &read.text[fault.span.clone()]))
            .collect(),
    };
    title.unwrap_or_default() + &parts.join(" ")
}

fn rows(board: &Board) -> Vec<String> {
    board.draw(|square| Notation::Sbt.letter(board.tile(square)))
}

/// The name of the fault's variant, or of its cause's.
fn name(kind: &FaultKind) -> String {
    let debug = match kind {
        FaultKind::BadContainer(cause) => format!("{cause:?}"),
        FaultKind::Unsupported(cause) => format!("{cause:?}"),
        FaultKind::TooLarge(limit) => format!("TooLarge{limit:?}"),
        _ => format!("{kind:?}"),
    };
    debug.chars().take_while(char::is_ascii_alphabetic).collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(outline(text), expected, "in {text:?}");
}

/// The first level of a document.
fn first(text: &str) -> Read<'_> {
    read(text, Notation::Sbt).remove(0)
}
