//! Tests of whole documents, through the module's own interface.

mod containers;
mod converting;
mod declared;
mod edits;
mod games;
mod generate;
pub mod invariants;
mod limits;
mod notes;
mod plain;
mod promises;
mod properties;
mod puzzlescript;
mod records;
mod spoilers;
mod tiled;
mod writing;

use super::form_error::BadContainer;
use super::{Dialect, Edit, FormErrorKind, Legend, Pack, ParsedLevel, WriteError, Writer};
use crate::board::Board;

/// A line for each level: its title, then its S/B/T rows or its errors with the text under each.
fn outline(pack: &Pack) -> Vec<String> {
    (0..pack.sections().len()).map(|index| describe(pack.level(index))).collect()
}

fn describe((level, text): (ParsedLevel, &str)) -> String {
    let title = level.title.as_ref().map(|title| format!("{}: ", title.text));
    let parts: Vec<String> = match &level.board {
        Ok(board) => rows(board),
        Err(errors) => errors
            .iter()
            .map(|error| format!("{}<{}>", name(&error.kind), &text[error.span.clone()]))
            .collect(),
    };
    title.unwrap_or_default() + &parts.join(" ")
}

fn rows(board: &Board) -> Vec<String> {
    Legend::SBT.rows(board)
}

/// The name of the error's variant, or of its cause's.
fn name(kind: &FormErrorKind) -> String {
    let debug = match kind {
        FormErrorKind::BadContainer(BadContainer::Map(cause)) => format!("{cause:?}"),
        FormErrorKind::BadContainer(cause) => format!("{cause:?}"),
        FormErrorKind::Unsupported(cause) => format!("{cause:?}"),
        FormErrorKind::TooLarge(limit) => format!("TooLarge{limit:?}"),
        _ => format!("{kind:?}"),
    };
    debug.chars().take_while(char::is_ascii_alphabetic).collect()
}

/// The dialect of a file whose tiles are listed, with `|` between the spellings of each.
fn listed(name: &str, tiles: [&str; 7]) -> Dialect {
    let list = |tile: &str| tile.split_terminator('|').map(String::from).collect();
    Dialect { file_legend: Legend::declared(&tiles.map(list)), ..Dialect::of_file(name) }
}

#[track_caller]
fn check_in(dialect: Dialect, text: &str, expected: &[&str]) {
    assert_eq!(outline(&invariants::pack_in(dialect, text)), expected, "in {text:?}");
    invariants::hold_in(dialect, text);
}

/// The text after an edit to its first level.
fn after(
    dialect: Dialect,
    text: &str,
    edit: impl Fn(Writer) -> Result<Vec<Edit>, WriteError>,
) -> Result<String, WriteError> {
    let pack = invariants::pack_in(dialect, text);
    Ok(invariants::edited(&pack, &edit(Writer::new(&pack, 0, &pack.level(0).0))?))
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    check_file("a.soko", text, expected);
}

#[track_caller]
fn check_file(name: &str, text: &str, expected: &[&str]) {
    assert_eq!(
        outline(&Pack::new(text.to_owned(), Dialect::of_file(name))),
        expected,
        "in {text:?}"
    );
    invariants::hold(text);
}

fn levels(text: &str) -> Vec<ParsedLevel> {
    let pack = invariants::pack(text);
    (0..pack.sections().len()).map(|index| pack.level(index).0).collect()
}

fn first(text: &str) -> ParsedLevel {
    levels(text).remove(0)
}
