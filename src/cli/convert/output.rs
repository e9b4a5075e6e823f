//! The one document that the levels go into.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use crate::check::counted;
use crate::cli::console::{Console, Failure};
use crate::cli::input::Source;
use crate::picture::Sheet;
use crate::syntax::{Conversion, Form, Header};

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
    /// `file:line:column`
    pub place: String,
    /// The words of its hint, for a picture.
    pub count: String,
}

pub struct Output<'a> {
    document: Document,
    /// By the name of their file.
    headers: HashMap<String, Header>,
    console: &'a Console,
}

enum Document {
    Levels(Conversion),
    Pictures(Sheet),
}

impl<'a> Output<'a> {
    pub fn new(target: Target, console: &'a Console) -> Self {
        let levels = |form| Document::Levels(Conversion::new(form));
        let document = match target {
            Target::Soko => levels(Form::Soko),
            Target::Xsb => levels(Form::Xsb),
            Target::Json => levels(Form::Json),
            Target::Slc => levels(Form::Slc),
            Target::Svg => Document::Pictures(Sheet::default()),
        };
        Self { document, headers: HashMap::new(), console }
    }

    pub fn add(&mut self, Kept { source, index, place, count }: Kept) {
        let Source { input, pack } = &*source;
        let header = self.headers.entry(input.name.clone()).or_insert_with(|| Header::of(pack));
        match &mut self.document {
            Document::Levels(conversion) => {
                if let Err(refusal) = conversion.add(pack, index, header) {
                    self.console.complain(Failure::Found, place, left_out(index, refusal));
                }
            }
            Document::Pictures(sheet) => {
                let (level, _) = pack.level(index);
                let Ok(board) = &level.board else { return };
                let boxes = counted(board.boxes().len(), "box", "boxes");
                sheet.add(board, level.name(index + 1), format!("{count} · {boxes}"));
            }
        }
    }

    pub fn print(self) {
        let text = match self.document {
            Document::Levels(conversion) => conversion.finish(),
            Document::Pictures(sheet) => {
                let only_pack = self.headers.values().next().filter(|_| self.headers.len() == 1);
                Ok(sheet.finish(only_pack.and_then(Header::credit).as_deref()))
            }
        };
        match text {
            Ok(text) => self.console.file(text.as_bytes()),
            Err(refusal) => {
                let cause = format!("nothing is written, since {refusal}");
                self.console.complain(Failure::CouldNotRun, "convert", cause);
            }
        }
    }
}

pub fn left_out(index: usize, cause: impl Display) -> String {
    format!("level {} is left out: {cause}", index + 1)
}
