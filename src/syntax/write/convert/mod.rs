//! Whole documents in another form.

mod draft;
mod entry;
mod json;
mod text;

use draft::Draft;
use entry::Entry;

use super::drawing;
use super::read_back::{Meaning, Refusal, meaning_at, read_back};
use super::sizes::Resize;
use crate::board::Tile;
use crate::syntax::dialect::Dialect;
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
}

/// One document that is made of the valid levels of any number of others.
pub struct Conversion {
    form: Form,
    pieces: Vec<String>,
    intended: Vec<Meaning>,
}

impl Conversion {
    pub fn new(form: Form) -> Self {
        Self { form, pieces: Vec::new(), intended: Vec::new() }
    }

    /// Adds a pack's valid levels. Gives the index of each that cannot be written, with the cause.
    pub fn add(&mut self, pack: &Pack) -> Vec<(usize, Refusal)> {
        let (mut header, mut refused) = (draft::header(pack), Vec::new());
        for index in 0..pack.sections().len() {
            refused
                .extend(self.add_level(pack, index, &mut header).err().map(|cause| (index, cause)));
        }
        refused
    }

    pub fn finish(self) -> Result<String, Refusal> {
        Ok(self.read_back(&self.pieces, &self.intended)?.text().to_owned())
    }

    /// The header goes with the first level that is written.
    fn add_level(
        &mut self,
        pack: &Pack,
        index: usize,
        header: &mut Vec<Entry>,
    ) -> Result<(), Refusal> {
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
            _ => title
                .map(|title| trim(&title.replace(['\n', '\r'], " ")).to_owned())
                .filter(|it| !it.is_empty()),
        };
        let mut draft = Draft::new(pack, index, &level, resize);
        draft.header.splice(0..0, header.iter().cloned());
        // Beside another board or under another key, a note may read as rows, moves or a title.
        // It is then hidden: first the header's notes, then the level's, then both.
        let mut outcome = Err(Refusal::NoPlace);
        for hidden in [(false, false), (true, false), (false, true), (true, true)] {
            let piece = [match self.form {
                Form::Json => json::piece(&draft, &intended, hidden.1),
                form => text::piece(&draft, &intended, form == Form::Xsb, hidden),
            }];
            outcome = self.read_back(&piece, std::slice::from_ref(&intended)).map(|_| piece);
            if outcome.is_ok() {
                break;
            }
        }
        self.pieces.extend(outcome.map_err(|cause| match cause {
            Refusal::Misread(_) => Refusal::Misread(index + 1),
            other => other,
        })?);
        self.intended.push(intended);
        header.clear();
        Ok(())
    }

    fn legend(&self) -> Legend {
        if self.form == Form::Xsb { Legend::XSB } else { Legend::SBT }
    }

    fn read_back(&self, pieces: &[String], intended: &[Meaning]) -> Result<Pack, Refusal> {
        let text = match self.form {
            Form::Soko | Form::Xsb => pieces.join("\n"),
            Form::Json => format!("[\n{}\n]\n", pieces.join(",\n")),
        };
        let dialect = Dialect { tie_break: self.legend(), ..Dialect::default() };
        read_back(text, dialect, intended.len(), |pack, index| {
            intended[index].is_met_by(&meaning_at(pack, index))
        })
    }
}
