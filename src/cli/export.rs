//! The one document that the levels go into.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::console::{Console, Failure};
use super::files::has_extension;
use super::input::Source;
use crate::board::counted;
use crate::page::{Page, PageLevel};
use crate::picture::Sheet;
use crate::solver::Verdict;
use crate::syntax::{self, Converted, Credits, Form, Legend, Omission, Pack, Spoilers};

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
    /// One web page that plays the levels, with no network
    Html,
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
            ("html", Self::Html),
            ("htm", Self::Html),
        ];
        let found = extensions.into_iter().find(|(extension, _)| has_extension(path, extension));
        found.map(|(_, target)| target)
    }

    /// Whether the form shows what a search proves.
    pub fn shows_verdicts(self) -> bool {
        matches!(self, Self::Svg | Self::Html)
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
pub fn document(
    target: Target,
    spoilers: Spoilers,
    levels: &[Kept],
    console: &Console,
) -> Option<String> {
    let text = match target {
        Target::Soko => level_file(Form::Soko, spoilers, levels, console)?,
        Target::Xsb => level_file(Form::Xsb, spoilers, levels, console)?,
        Target::Json => level_file(Form::Json, spoilers, levels, console)?,
        Target::Slc => level_file(Form::Slc, spoilers, levels, console)?,
        Target::Svg => sheet(spoilers, levels),
        // A page needs a level to show. Why there is none has been told.
        Target::Html if levels.is_empty() => return None,
        Target::Html => page(spoilers, levels).html(),
        Target::Tiles(legend) => {
            tell_omissions(syntax::bare_boards(legend, &chosen(levels)), levels, console)?
        }
    };
    tell_doubts(&text, levels, console);
    Some(text)
}

fn level_file(
    form: Form,
    spoilers: Spoilers,
    levels: &[Kept],
    console: &Console,
) -> Option<String> {
    match syntax::convert(form, spoilers, &chosen(levels)) {
        Ok(converted) => tell_omissions(converted, levels, console),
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

/// Gives the text back, unless every level is left out.
fn tell_omissions(
    Converted { text, omissions }: Converted,
    levels: &[Kept],
    console: &Console,
) -> Option<String> {
    let lost = omissions.iter().filter(|(_, omission)| matches!(omission, Omission::Level(_)));
    let is_empty = !levels.is_empty() && lost.count() == levels.len();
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
    (!is_empty).then_some(text)
}

fn sheet(spoilers: Spoilers, levels: &[Kept]) -> String {
    let mut sheet = Sheet::default();
    for Kept { source, index, verdict, .. } in levels {
        let (level, _) = source.pack.level(*index);
        let Ok(board) = &level.board else { continue };
        let boxes = counted(board.boxes().len(), "box", "boxes");
        let count = verdict.as_ref().map(|verdict| format!("{verdict} · ")).unwrap_or_default();
        let name = syntax::level_name(spoilers.title_of(&level).as_deref(), index + 1);
        sheet.add(board, name, count + &boxes);
    }
    let credits = only_source(levels).map(|source| Credits::of(&source.pack));
    let heading = credits.and_then(|credits| match (credits.title(), credits.author()) {
        (Some(title), Some(author)) => Some(format!("{title}, by {author}")),
        (None, Some(author)) => Some(format!("By {author}")),
        (title, None) => title.map(str::to_owned),
    });
    sheet.finish(heading.as_deref())
}

fn page(spoilers: Spoilers, levels: &[Kept]) -> Page {
    let mut page =
        Page { title: "Sokoban".to_owned(), author: None, about: Vec::new(), levels: Vec::new() };
    if let Some(Source { input, pack, .. }) = only_source(levels) {
        let credits = Credits::of(pack);
        let file_name = input.path.as_deref().and_then(Path::file_stem).and_then(OsStr::to_str);
        page.title = credits.title().or(file_name).map_or(page.title, str::to_owned);
        page.author = credits.author().map(str::to_owned);
        page.about = credits.about(spoilers);
    }
    let mut credits = HashMap::new();
    for Kept { source, index, verdict, .. } in levels {
        let (level, _) = source.pack.level(*index);
        let Ok(board) = &level.board else { continue };
        let credits =
            credits.entry(Arc::as_ptr(source)).or_insert_with(|| Credits::of(&source.pack));
        let title = spoilers.title_of(&level);
        let mut shown = PageLevel::new(board, title, credits.author_of(*index));
        if let Some(verdict) = verdict
            && let Some(solution) = verdict.solution()
        {
            shown.set_par(board, solution, verdict.is_final());
        }
        page.levels.push(shown);
    }
    page
}

fn only_source(levels: &[Kept]) -> Option<&Source> {
    if let [only] = sources(levels)[..] { Some(only) } else { None }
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
