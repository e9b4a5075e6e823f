//! The lock as TOML. `docs/lock.md` states the format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::ser::ValueSerializer;

use super::{Lock, Record};
use crate::board::Board;
use crate::syntax::{Legend, Span};

const FORMAT: u32 = 1;
const HEADER: &str =
    "# Written by soko. Commit it, and `soko check` holds each level to its record.\n";
const ADVICE: &str = "after a merge, keep the records of both sides and run 'soko solve --write'";

/// A later format may have any other keys.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    format: u32,
    levels: Vec<WrittenRecord>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct WrittenRecord {
    file: String,
    /// It is left out where it follows the one above, so that a new level changes no other record.
    number: Option<u32>,
    title: Option<String>,
    board: Rows,
    pushes: Option<usize>,
    solution: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    played: Vec<String>,
}

/// A board as its rows in S/B/T, with `|` between them.
#[derive(Clone, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
struct Rows(Board);

impl From<Rows> for String {
    fn from(Rows(board): Rows) -> Self {
        Legend::SBT.rows(&board).join("|")
    }
}

impl TryFrom<String> for Rows {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, Self::Error> {
        let rows: Vec<&str> = written.split('|').collect();
        let board = Board::from_rows(&rows, |letter| Legend::SBT.tile(letter));
        board.map(Self).ok_or("this is no board")
    }
}

impl Lock {
    /// The error is where the lock is damaged, and a message.
    pub fn parse(text: &str) -> Result<Self, (Span, String)> {
        let other_format = |format| {
            (
                0..0,
                format!("this lock has format {format}, and soko reads only {FORMAT}; update soko"),
            )
        };
        let written: Written =
            toml::from_str(text).map_err(|error| match toml::from_str(text) {
                Ok(Version { format }) if format != FORMAT => other_format(format),
                _ => {
                    let cause = error.message().replace('`', "'");
                    (
                        error.span().unwrap_or_default(),
                        format!("this lock is damaged: {cause}; {ADVICE}"),
                    )
                }
            })?;
        if written.format != FORMAT {
            return Err(other_format(written.format));
        }
        let mut lock = Self::default();
        for WrittenRecord { file, number, title, board, pushes, solution, played } in written.levels
        {
            let records = lock.by_file.entry(file).or_default();
            let number = number.map_or(number_after(records), |number| number as usize);
            records.push(Arc::new(Record {
                number,
                title,
                board: board.0,
                pushes,
                solution,
                played,
            }));
        }
        Ok(lock)
    }

    /// Each record is one line with a blank one above it. So Git merges changes to neighbours, and
    /// where it cannot, the lines of both sides together are a lock.
    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}format = {FORMAT}\nlevels = [\n");
        for (file, records) in &self.by_file {
            for (place, record) in records.iter().enumerate() {
                text += "\n  ";
                let written = WrittenRecord::new(file, record, &records[..place]);
                written.serialize(ValueSerializer::new(&mut text)).expect("TOML can hold a record");
                text += ",\n";
            }
        }
        text + "\n]\n"
    }
}

impl WrittenRecord {
    fn new(file: &str, record: &Record, above: &[Arc<Record>]) -> Self {
        let Record { number, title, board, pushes, solution, played } = record.clone();
        let number = (number != number_after(above)).then_some(number as u32);
        Self { file: file.to_owned(), number, title, board: Rows(board), pushes, solution, played }
    }
}

fn number_after(records: &[Arc<Record>]) -> usize {
    records.last().map_or(1, |last| last.number + 1)
}
