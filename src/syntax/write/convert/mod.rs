//! Whole documents in another form.

mod bare;
mod code;
mod crediting;
mod credits;
mod draft;
mod entry;
mod header;
mod json;
mod slc;
mod spoilers;
mod text;

use std::slice::from_ref;

pub use bare::bare_boards;
use crediting::{Chosen, Crediting};
pub use credits::Credits;
use draft::{Draft, Hidden};
pub use spoilers::Spoilers;

use super::drawing;
use super::error::WriteError;
use super::read_back::{Meaning, meaning_at, read_back};
use super::site::Site;
use crate::board::Tile;
use crate::syntax::dialect::Dialect;
use crate::syntax::escapes::fit_for_xml;
use crate::syntax::legend::Legend;
use crate::syntax::lines::trim;
use crate::syntax::pack::Pack;
use crate::syntax::size::Size;
use crate::syntax::sok;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Soko,
    /// By the rules of the SOK format.
    Xsb,
    /// A list of objects, each with its board as a list of lists of S/B/T tiles.
    Json,
    Slc,
}

pub struct Converted {
    pub text: String,
    /// Each with the place of its level among those that were given.
    pub omissions: Vec<(usize, Omission)>,
}

/// What a conversion could not carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    Level(WriteError),
    /// XML cannot hold one, so U+FFFD stands in its place.
    ControlCharacter,
}

/// Makes one document of levels from any packs, each given with its index there.
pub fn convert(
    form: Form,
    spoilers: Spoilers,
    levels: &[(&Pack, usize)],
) -> Result<Converted, WriteError> {
    let has_credit = |(pack, index): Chosen| {
        let level = pack.level(index).0;
        Draft::new(&Site::new(pack, index, &level), level.grid.size()).has_credit()
    };
    let mut crediting = Crediting::new(levels, has_credit);
    spoilers.apply(&mut crediting.top, None);
    let mut conversion =
        Conversion { form, spoilers, crediting, pieces: Vec::new(), intended: Vec::new() };
    let omission = |(place, &level)| Some((place, conversion.add(level).err()?));
    let omissions = levels.iter().enumerate().filter_map(omission).collect();
    let Conversion { crediting, pieces, intended, .. } = &conversion;
    let head = slc::Head::new(&crediting.top);
    let text = conversion.read_back(&head, pieces, intended)?.text().to_owned();
    Ok(Converted { text, omissions })
}

struct Conversion {
    form: Form,
    spoilers: Spoilers,
    crediting: Crediting,
    /// The text of each level so far. Except in SLC, the first has the document's header.
    pieces: Vec<String>,
    intended: Vec<Meaning>,
}

impl Conversion {
    fn add(&mut self, (pack, index): Chosen) -> Result<(), Omission> {
        let level = pack.level(index).0;
        let site = Site::new(pack, index, &level);
        let board = level.board.as_ref().map_err(|_| Omission::Level(WriteError::Malformed))?;
        let legend = self.legend();
        let rows =
            drawing::lines(&drawing::respelled(board, legend), legend, legend.letter(Tile::Floor));
        let mut draft = Draft::new(&site, Size::of_rows(&rows));
        self.crediting.complete((pack, index), &mut draft);
        if self.pieces.is_empty() {
            draft.header.clone_from(&self.crediting.top);
        }
        self.spoilers.apply(&mut draft.above, Some(board));
        self.spoilers.apply(&mut draft.below, Some(board));
        draft.below.retain(|entry| self.form == Form::Json || !entry.is_placeholder());
        // Only SOK tells a solution's `Author:` from the level's by its place.
        for entry in draft.below.iter_mut().filter(|_| self.form != Form::Xsb) {
            if entry.is_about_game && entry.is_named("author") {
                entry.key = "Solver".to_owned();
            }
        }
        let mut said = Meaning::of(&site);
        if self.spoilers == Spoilers::LeftOut {
            said.title = self.spoilers.title_of(&level);
            said.pushes = None;
            said.games = Some(Vec::new());
        }
        let title = said.title.as_deref().and_then(|title| self.title(title));
        let is_whole = self.form != Form::Slc || slc::can_hold(&draft, said.title.as_deref());
        let (piece, intended) = self
            .piece(&draft, Meaning { rows, legend, title, ..said })
            .map_err(|cause| match cause {
                WriteError::Misread(_) => Omission::Level(WriteError::Misread(index + 1)),
                other => Omission::Level(other),
            })?;
        self.pieces.push(piece);
        self.intended.push(intended);
        self.crediting.note_written((pack, index));
        if is_whole { Ok(()) } else { Err(Omission::ControlCharacter) }
    }

    /// A title as this form can hold it.
    fn title(&self, title: &str) -> Option<String> {
        let held = match self.form {
            Form::Json => return Some(title.to_owned()),
            Form::Slc => fit_for_xml(title),
            Form::Soko | Form::Xsb => trim(&title.replace(['\n', '\r'], " ")).to_owned(),
        };
        (!held.is_empty()).then_some(held)
    }

    /// The level with as few of its notes hidden as lets it read back, and what it then means. Where
    /// the form needs a title, an untitled level has its number for one.
    fn piece(&self, draft: &Draft, level: Meaning) -> Result<(String, Meaning), WriteError> {
        let number = self.pieces.len() + 1;
        let attempt = |hidden: Hidden| {
            let mut intended = level.clone();
            let piece = match self.form {
                Form::Json => json::piece(draft, &level, hidden.level),
                Form::Slc => {
                    intended.title.get_or_insert_with(|| number.to_string());
                    slc::piece(draft, &intended, hidden.level)
                }
                Form::Soko => text::piece(draft, &level, hidden),
                Form::Xsb => {
                    let header = text::sok_header(draft, hidden);
                    let title_line = sok::ends_in_lone_note(self.pieces.last().unwrap_or(&header))
                        .then(|| sok::title_line(level.title.as_deref(), number));
                    intended.title = intended.title.or(title_line.clone());
                    text::paragraphs([
                        header,
                        title_line.unwrap_or_default(),
                        text::sok_level(draft, &level, hidden),
                    ])
                }
            };
            self.read_back(&slc::Head::default(), from_ref(&piece), from_ref(&intended))?;
            Ok((piece, intended))
        };
        let none = Err(WriteError::NoPlace);
        Hidden::LEAST_FIRST
            .into_iter()
            .fold(none, |piece, hidden| piece.or_else(|_| attempt(hidden)))
    }

    fn legend(&self) -> Legend {
        if matches!(self.form, Form::Xsb | Form::Slc) { Legend::XSB } else { Legend::SBT }
    }

    fn read_back(
        &self,
        head: &slc::Head,
        pieces: &[String],
        intended: &[Meaning],
    ) -> Result<Pack, WriteError> {
        let text = match self.form {
            Form::Soko | Form::Xsb => pieces.join("\n"),
            Form::Json => format!("[\n{}\n]\n", pieces.join(",\n")),
            Form::Slc => slc::document(head, pieces, intended),
        };
        let dialect = Dialect { file_legend: self.legend(), ..Dialect::default() };
        let is_intended =
            |pack: &Pack, index: usize| intended[index].is_met_by(&meaning_at(pack, index));
        Ok(read_back(text, dialect, intended.len(), is_intended)?)
    }
}
