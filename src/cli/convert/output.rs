//! The one document that the levels go into.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Arc;

use crate::check::counted;
use crate::cli::console::{Console, Failure};
use crate::cli::input::Source;
use crate::picture::Sheet;
use crate::syntax::{self, Converted, Form, Omission};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Target {
    /// S/B/T notation
    Soko,
    /// XSB notation in the SOK format, with a wall around a board that has none
    Xsb,
    /// Lists of tiles
    Json,
    /// XML, as many programs read it
    Slc,
    /// A picture of each level, with its title and push count
    Svg,
}

/// A valid level that is to be printed.
pub struct Kept {
    pub source: Arc<Source>,
    pub index: usize,
    /// Where the level is, as `file:line:column`.
    pub place: String,
    /// The words of the level's hint, for a picture.
    pub count: String,
}

/// Prints the levels as one document, and names whatever that lacks of them.
pub fn print(target: Target, levels: &[Kept], console: &Console) {
    let form = match target {
        Target::Soko => Form::Soko,
        Target::Xsb => Form::Xsb,
        Target::Json => Form::Json,
        Target::Slc => Form::Slc,
        Target::Svg => return finish(&sheet(levels), levels, console),
    };
    let chosen: Vec<_> = levels.iter().map(|level| (&level.source.pack, level.index)).collect();
    match syntax::convert(form, &chosen) {
        Ok(Converted { text, omissions }) => {
            for (place, omission) in omissions {
                let Kept { index, place, .. } = &levels[place];
                let message = match omission {
                    Omission::Level(error) => left_out(*index, error),
                    Omission::ControlCharacter => format!(
                        "a control character of level {} is left out, since XML cannot hold it",
                        index + 1
                    ),
                };
                console.complain(Failure::Found, place, message);
            }
            finish(&text, levels, console);
        }
        Err(error) => {
            let cause = format!("nothing is written, since {error}");
            console.complain(Failure::CouldNotRun, "convert", cause);
        }
    }
}

fn sheet(levels: &[Kept]) -> String {
    let mut sheet = Sheet::default();
    for Kept { source, index, count, .. } in levels {
        let (level, _) = source.pack.level(*index);
        let Ok(board) = &level.board else { continue };
        let boxes = counted(board.boxes().len(), "box", "boxes");
        sheet.add(board, level.name(index + 1), format!("{count} · {boxes}"));
    }
    let credit = match sources(levels)[..] {
        [only] => syntax::credit(&only.pack),
        _ => None,
    };
    sheet.finish(credit.as_deref())
}

/// The output is UTF-8 whatever the inputs were, so a doubt about their text is passed on.
fn finish(text: &str, levels: &[Kept], console: &Console) {
    let has_stand_in = text.contains(char::REPLACEMENT_CHARACTER);
    for Source { input, doubts, .. } in sources(levels) {
        if let Some(encoding) = doubts.guess {
            let advice = "if the titles come out wrong, save the file as UTF-8";
            console.note(&input.name, format!("read as {encoding}, which is a guess; {advice}"));
        }
        if doubts.has_invalid_bytes && has_stand_in {
            let cause =
                "bytes that are no text in its encoding are left out; U+FFFD stands in their place";
            console.complain(Failure::Found, &input.name, cause);
        }
    }
    console.file(text.as_bytes());
}

/// The files that the levels come from, each once.
fn sources(levels: &[Kept]) -> Vec<&Source> {
    let mut seen = HashSet::new();
    let sources = levels.iter().map(|level| &*level.source);
    sources.filter(|source| seen.insert(&source.input.name)).collect()
}

pub fn left_out(index: usize, cause: impl Display) -> String {
    format!("level {} is left out: {cause}", index + 1)
}
