//! Whole documents in another form.

mod draft;
mod entry;
mod header;
mod json;
mod slc;
mod text;

use draft::Draft;
pub use header::Header;

use super::drawing;
use super::read_back::{Meaning, Refusal, meaning_at, read_back};
use super::sizes::Resize;
use crate::board::Tile;
use crate::syntax::dialect::Dialect;
use crate::syntax::escapes::fit_for_xml;
use crate::syntax::legend::Legend;
use crate::syntax::lines::trim;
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
    /// What SLC says before its levels. The other forms have that in their first piece.
    head: slc::Head,
    pieces: Vec<String>,
    intended: Vec<Meaning>,
}

impl Conversion {
    pub fn new(form: Form) -> Self {
        Self { form, head: slc::Head::default(), pieces: Vec::new(), intended: Vec::new() }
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
        let mut intended =
            Meaning { rows, legend, ..Meaning::of(&level, text, pack.source(index).1) };
        let title = intended.title.map(|title| resize.value("", &title));
        intended.title = match self.form {
            Form::Json => title,
            Form::Slc => title.map(|title| fit_for_xml(&title)).filter(|it| !it.is_empty()),
            _ => title
                .map(|title| trim(&title.replace(['\n', '\r'], " ")).to_owned())
                .filter(|it| !it.is_empty()),
        };
        let mut draft = Draft::new(pack, index, &level, resize);
        draft.header.splice(0..0, header.unwritten.iter().cloned());
        if self.form == Form::Slc && self.pieces.is_empty() {
            self.head = slc::Head::new(&std::mem::take(&mut draft.header));
        }
        // Beside another board or under another key, a note may read as rows, moves or a title.
        // It is then hidden: first the header's notes, then the level's, then both.
        let mut outcome = Err(Refusal::NoPlace);
        for hidden in [(false, false), (true, false), (false, true), (true, true)] {
            let piece = [match self.form {
                Form::Json => json::piece(&draft, &intended, hidden.1),
                Form::Slc => slc::piece(
                    &draft,
                    &intended,
                    header.author.as_deref().filter(|_| header.author != self.head.author),
                    hidden.1,
                ),
                form => text::piece(&draft, &intended, form == Form::Xsb, hidden),
            }];
            outcome = self
                .read_back(&slc::Head::default(), &piece, std::slice::from_ref(&intended))
                .map(|_| piece);
            if outcome.is_ok() {
                break;
            }
        }
        self.pieces.extend(outcome.map_err(|cause| match cause {
            Refusal::Misread(_) => Refusal::Misread(index + 1),
            other => other,
        })?);
        self.intended.push(intended);
        header.unwritten.clear();
        Ok(())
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
