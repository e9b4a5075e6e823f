//! `soko convert`

use std::path::PathBuf;

use super::console::{Console, Failure};
use super::input::{self, Cause, Input, Source, Trouble};
use crate::check::form;
use crate::syntax::{Conversion, Cursor, Form, Pack, Refusal};

/// Print a file's levels in another form
///
/// Titles, notes and solutions are kept. A level that is invalid or cannot be written in that form
/// is left out, named on standard error, and gives exit status 1.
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
    /// XSB notation in the SOK format, with a wall around a board that has none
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
    let mut conversion = Conversion::new(form);
    for input in input::find(std::slice::from_ref(&arguments.path)) {
        match input.and_then(Input::open) {
            Ok(Source { name, document, .. }) => {
                let refused = conversion.add(&document.pack);
                name_levels_left_out(&name, &document.pack, refused, console);
            }
            Err(Trouble { name, cause }) => cause.tell(&name, console),
        }
    }
    match conversion.finish() {
        Ok(text) => console.file(text.as_bytes()),
        Err(refusal) => {
            let cause = format!("nothing is written, since {refusal}");
            console.complain(Failure::CouldNotRun, arguments.path.display(), cause);
        }
    }
}

fn name_levels_left_out(
    name: &str,
    pack: &Pack,
    refused: Vec<(usize, Refusal)>,
    console: &Console,
) {
    if pack.sections().is_empty() {
        Cause::NoLevels.tell(name, console);
    }
    let (mut cursor, mut refused) = (Cursor::default(), refused.into_iter().peekable());
    for (index, section) in pack.sections().iter().enumerate() {
        let (level, _) = pack.level(index);
        let refusal = refused.next_if(|&(refused, _)| refused == index);
        let (span, cause) = match (form::check(&level).next(), refusal) {
            (Some(fault), _) => (fault.span, format!("{}: {}", fault.code.name(), fault.message)),
            (_, Some((_, refusal))) => (level.grid.first_row(), refusal.to_string()),
            _ => continue,
        };
        let (line, column) = cursor.locate(pack.text(), section.span.start + span.start);
        let cause = format!("level {} is left out: {cause}", index + 1);
        console.complain(Failure::Found, format!("{name}:{line}:{column}"), cause);
    }
}
