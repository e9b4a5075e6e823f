//! `soko fmt`

use std::path::PathBuf;

use super::console::{Console, Failure};
use super::files::{self, PATHS_HELP};
use super::input::{Cause, Input, InputError};
use super::signals;
use super::visible::FileName;
use crate::replace;
use crate::syntax;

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
    signals::finish_on_signal(replace::stop_replacing);
    let files = files::find(&arguments.paths, console)
        .filter(|found| !found.as_ref().is_ok_and(|input| arguments.passes_over(input)));
    for input in files {
        if let Err(InputError { name, cause }) =
            input.and_then(|input| tidy(&input, arguments.check, console))
        {
            cause.tell(&name, console);
            console.fail(Failure::CouldNotRun);
        }
    }
}

impl Arguments {
    /// A program has a formatter of its own, so it is tidied only if it is named.
    fn passes_over(&self, input: &Input) -> bool {
        let is_found =
            |path: &PathBuf| !self.paths.contains(path) && !files::has_level_extension(path);
        input.settings.dialect.may_be_program() && input.path.as_ref().is_some_and(is_found)
    }
}

fn tidy(input: &Input, only_check: bool, console: &Console) -> Result<(), InputError> {
    let tidied = |bytes: &[u8]| {
        input.edited(bytes, |pack| {
            if pack.text().trim_end_matches('\0').contains('\0') {
                return Err(Cause::NotText);
            }
            syntax::tidy(pack).map_err(Cause::Untidy)
        })
    };
    let name = FileName(&input.name);
    if input.path.is_some() && !only_check {
        if input.rewrite(tidied)? {
            console.line(format_args!("{name}: tidied"));
        }
        return Ok(());
    }
    let bytes = input.read()?;
    let tidied = tidied(&bytes).map_err(|cause| input.error(cause))?;
    if !only_check {
        console.file(&tidied);
    } else if tidied != bytes {
        console.fail(Failure::Found);
        console.line(format_args!("{name}: not tidy"));
    }
    Ok(())
}
