//! `soko fmt`

use std::io;
use std::path::PathBuf;

use super::console::{Console, Failure};
use super::files::{self, PATHS_HELP};
use super::input::{Cause, Input, Trouble};
use super::replace::{self, replace};
use super::visible::FileName;
use crate::syntax::{self, Pack};

/// Tidy the layout of level files in place
///
/// Keeps every word, every level, the encoding and the line ends. Standard input is tidied to
/// standard output.
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "PATH", help = PATHS_HELP)]
    paths: Vec<PathBuf>,

    /// Change nothing: name the files that are not tidy, and exit with status 1 if there is one
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments, console: &Console) {
    replace::finish_on_interrupt(|| ());
    for input in files::find(&arguments.paths) {
        if let Err(trouble) = input.and_then(|input| tidy(&input, arguments.check, console)) {
            console.complain(Failure::CouldNotRun, trouble.name, trouble.cause);
        }
    }
}

fn tidy(input: &Input, only_check: bool, console: &Console) -> Result<(), Trouble> {
    let bytes = input.read()?;
    let decoded = syntax::decode(&bytes);
    if decoded.text.trim_end_matches('\0').contains('\0') {
        let cause = "this is not text, or is UTF-16 without a byte order mark; save it as UTF-8";
        return Err(input.trouble(io::Error::other(cause).into()));
    }
    let pack = Pack::new(decoded.text.to_string(), input.settings.dialect);
    let edits = syntax::tidy(&pack).map_err(|refusal| input.trouble(Cause::Untidy(refusal)))?;
    let tidied = decoded.apply(&edits).ok_or_else(|| input.trouble(Cause::UnkeptEncoding))?;
    let name = FileName(&input.name);
    match &input.path {
        None if !only_check => console.file(&tidied),
        _ if tidied == bytes => {}
        Some(path) if !only_check => {
            replace(path, &tidied).map_err(|error| input.trouble(error.into()))?;
            console.line(format_args!("{name}: tidied"));
        }
        _ => {
            console.fail(Failure::Found);
            console.line(format_args!("{name}: not tidy"));
        }
    }
    Ok(())
}
