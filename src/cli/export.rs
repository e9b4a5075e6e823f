//! The one document that the levels go into.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::console::{Console, Failure};
use super::files::has_extension;
use super::input::Source;
use crate::check::counted;
use crate::picture::Sheet;
use crate::solver::Verdict;
use crate::syntax::{self, Converted, Form, Legend, Omission, Pack};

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
    /// Bare boards in the tiles that `soko.toml` gives the file.
    #[value(skip)]
    Tiles(Legend),
}

impl Target {
    pub fn of_extension(path: &Path) -> Option<Self> {
        let extensions = [
            ("soko", Self::Soko),
            ("sok", Self::Xsb),
            ("xsb", Self::Xsb),
            ("json", Self::Json),
            ("slc", Self::Slc),
            ("svg", Self::Svg),
        ];
        let found = extensions.into_iter().find(|(extension, _)| has_extension(path, extension));
        found.map(|(_, target)| target)
    }
}

/// A valid level that is to be written.
pub struct Kept {
    pub source: Arc<Source>,
    pub index: usize,
    /// Where the level is, as `file:line:column`.
    pub place: String,
    /// What a search has proved, where the form shows that.
    pub verdict: Option<Verdict>,
}

/// Makes one document of the levels, and names whatever that lacks of them. `None` if there is no
/// document, which has been told.
pub fn document(target: Target, levels: &[Kept], console: &Console) -> Option<String> {
    let text = match target {
        Target::Soko => level_file(Form::Soko, levels, console)?,
        Target::Xsb => level_file(Form::Xsb, levels, console)?,
        Target::Json => level_file(Form::Json, levels, console)?,
        Target::Slc => level_file(Form::Slc, levels, console)?,
        Target::Svg => sheet(levels),
        Target::Tiles(legend) => {
            tell_omissions(syntax::bare_boards(legend, &chosen(levels)), levels, console)
        }
    };
    tell_doubts(&text, levels, console);
    Some(text)
}

fn level_file(form: Form, levels: &[Kept], console: &Console) -> Option<String> {
    match syntax::convert(form, &chosen(levels)) {
        Ok(converted) => Some(tell_omissions(converted, levels, console)),
        Err(error) => {
            let cause = format!("nothing is written, since {error}");
            console.complain(Failure::CouldNotRun, "convert", cause);
            None
        }
    }
}

fn chosen(levels: &[Kept]) -> Vec<(&Pack, usize)> {
    levels.iter().map(|level| (&level.source.pack, level.index)).collect()
}

/// Gives the text back.
fn tell_omissions(
    Converted { text, omissions }: Converted,
    levels: &[Kept],
    console: &Console,
) -> String {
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
    text
}

fn sheet(levels: &[Kept]) -> String {
    let mut sheet = Sheet::default();
    for Kept { source, index, verdict, .. } in levels {
        let (level, _) = source.pack.level(*index);
        let Ok(board) = &level.board else { continue };
        let boxes = counted(board.boxes().len(), "box", "boxes");
        let count = verdict.as_ref().map(|verdict| format!("{verdict} · ")).unwrap_or_default();
        sheet.add(board, level.name(index + 1), count + &boxes);
    }
    let credit = match sources(levels)[..] {
        [only] => syntax::credit(&only.pack),
        _ => None,
    };
    sheet.finish(credit.as_deref())
}

/// The output is UTF-8 whatever the inputs were, so a doubt about their text is passed on.
fn tell_doubts(text: &str, levels: &[Kept], console: &Console) {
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
