//! Whole documents in another form.

mod draft;
mod entry;
mod header;
mod json;
mod slc;
mod text;

use std::mem::take;
use std::slice::from_ref;

use draft::{Draft, Hidden};
use entry::Entry;
pub use header::Header;

use super::drawing;
use super::read_back::{Meaning, Refusal, meaning_at, read_back};
use super::sizes::Resize;
use crate::board::Tile;
use crate::syntax::dialect::Dialect;
use crate::syntax::escapes::fit_for_xml;
use crate::syntax::legend::Legend;
use crate::syntax::lines::trim;
use crate::syntax::note::Role;
use crate::syntax::pack::Pack;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Soko,
    /// By the rules of the SOK format.
    Xsb,
    /// A list of objects, each with its board as a list of lists of S/B/T tiles.
    Json,
    Slc,
}

/// One document that is made of the valid levels of any number of others.
pub struct Conversion {
    form: Form,
    /// That of the first level's pack, which heads the document.
    author: Option<String>,
    /// What SLC says before its levels. The other forms have that in their first piece.
    head: slc::Head,
    pieces: Vec<String>,
    intended: Vec<Meaning>,
}

impl Conversion {
    pub fn new(form: Form) -> Self {
        let (author, head, pieces, intended) = Default::default();
        Self { form, author, head, pieces, intended }
    }

    pub fn finish(self) -> Result<String, Refusal> {
        Ok(self.read_back(&self.head, &self.pieces, &self.intended)?.text().to_owned())
    }

    /// Adds a level, if it is valid. Its pack's header goes with the first level that is written.
    pub fn add(&mut self, pack: &Pack, index: usize, header: &mut Header) -> Result<(), Refusal> {
        let (level, text) = pack.level(index);
        let Ok(board) = &level.board else { return Ok(()) };
        let legend = self.legend();
        let rows =
            drawing::lines(&drawing::respelled(board, legend), legend, legend.letter(Tile::Floor));
        let resize = Resize::new(&level.grid, &rows);
        let said = Meaning::of(&level, text, pack.source(index).1);
        let title = said.title.as_ref().and_then(|title| self.title(resize.value("", title)));
        let intended = Meaning { rows, legend, title, ..said };
        let mut draft = Draft::new(pack, index, &level, resize);
        draft.header.splice(0..0, header.unwritten.iter().cloned());
        self.place_header(&mut draft, header);
        let piece = self.piece(&draft, &intended).map_err(|cause| match cause {
            Refusal::Misread(_) => Refusal::Misread(index + 1),
            other => other,
        })?;
        self.pieces.push(piece);
        self.intended.push(intended);
        header.unwritten.clear();
        Ok(())
    }

    /// A title as this form can hold it.
    fn title(&self, title: String) -> Option<String> {
        let held = match self.form {
            Form::Json => return Some(title),
            Form::Slc => fit_for_xml(&title),
            Form::Soko | Form::Xsb => trim(&title.replace(['\n', '\r'], " ")).to_owned(),
        };
        (!held.is_empty()).then_some(held)
    }

    /// A document has one header. Further on, another would be taken for notes on the level above
    /// it, so it joins those of its own level, and each level of its pack names its author.
    fn place_header(&mut self, draft: &mut Draft, header: &Header) {
        if self.pieces.is_empty() {
            self.author.clone_from(&header.author);
            if self.form == Form::Slc {
                self.head = slc::Head::new(&take(&mut draft.header));
            }
            return;
        }
        if matches!(self.form, Form::Soko | Form::Xsb) {
            draft.below.extend(take(&mut draft.header).iter().map(Entry::unchecked));
        }
        let has_author = draft.above.iter().chain(&draft.below).any(|it| it.is_named("author"));
        if let Some(author) =
            header.author.as_ref().filter(|_| !has_author && header.author != self.author)
        {
            draft.below.insert(0, Entry::field(Role::Field, "Author", author));
        }
    }

    /// The level, with as few of its notes hidden as lets it read back.
    fn piece(&self, draft: &Draft, intended: &Meaning) -> Result<String, Refusal> {
        let attempt = |hidden: Hidden| {
            let piece = match self.form {
                Form::Json => json::piece(draft, intended, hidden.level),
                Form::Slc => slc::piece(draft, intended, hidden.level),
                form => text::piece(draft, intended, form == Form::Xsb, hidden),
            };
            self.read_back(&slc::Head::default(), from_ref(&piece), from_ref(intended))
                .map(|_| piece)
        };
        let none = Err(Refusal::NoPlace);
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
    ) -> Result<Pack, Refusal> {
        let text = match self.form {
            Form::Soko | Form::Xsb => pieces.join("\n"),
            Form::Json => format!("[\n{}\n]\n", pieces.join(",\n")),
            Form::Slc => slc::document(head, pieces, intended),
        };
        let dialect = Dialect { file_legend: self.legend(), ..Dialect::default() };
        read_back(text, dialect, intended.len(), |pack, index| {
            intended[index].is_met_by(&meaning_at(pack, index))
        })
    }
}
