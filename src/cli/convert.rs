//! `soko convert`

use std::path::PathBuf;

use super::console::{Console, Failure};
use super::input::{self, Cause, Input, Source, Trouble};
use crate::api::{Cursor, Document};
use crate::check;
use crate::syntax::{self, Form, Notation};

/// Print a file's levels in another form
///
/// Titles and notes are kept where the form has room for them. An invalid level is left out, named
/// on standard error, and gives exit status 1.
#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a folder, or - for standard input
    path: PathBuf,

    /// The form to print
    #[arg(long, value_enum, value_name = "FORM")]
    to: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// S/B/T notation
    Soko,
    /// XSB notation, with a wall around a board that has none
    Xsb,
    /// Lists of tiles
    Json,
}

pub fn run(arguments: &Arguments, console: &Console) {
    let form = match arguments.to {
        Target::Soko => Form::Soko,
        Target::Xsb => Form::Xsb,
        Target::Json => Form::Json,
    };
    let mut pieces = Vec::new();
    for input in input::find(std::slice::from_ref(&arguments.path)) {
        match input.and_then(Input::open) {
            Ok(Source { name, document }) => {
                pieces.extend(syntax::convert(
                    &document.text,
                    Notation::for_file_name(&name),
                    form,
                ));
                name_invalid_levels(&name, &document, console);
            }
            Err(Trouble { name, cause }) => cause.tell(&name, console),
        }
    }
    console.file(form.join(&pieces).as_bytes());
}

fn name_invalid_levels(name: &str, document: &Document, console: &Console) {
    if document.sections.is_empty() {
        Cause::NoLevels.tell(name, console);
    }
    let cursor = &mut Cursor::default();
    for (index, section) in document.sections.iter().enumerate() {
        let (level, _) = document.read_level(index);
        if let Some(fault) = check::form(&level).next() {
            let (line, column) =
                cursor.locate(&document.text, section.span.start + fault.span.start);
            let (number, code) = (index + 1, fault.code.name());
            let cause = format!("level {number} is left out: {code}: {}", fault.message);
            console.complain(Failure::Found, format!("{name}:{line}:{column}"), cause);
        }
    }
}
