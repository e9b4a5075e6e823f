//! `soko fmt`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, process};

use parking_lot::Mutex;
use tempfile::NamedTempFile;

use super::console::{Console, Failure};
use super::input::{self, Input, PATHS_HELP, Trouble};
use super::visible::FileName;
use crate::syntax::{self, Notation};

/// What a shell reports for a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Held while a temporary file exists, so that Ctrl-C leaves none behind.
static REPLACING: Mutex<()> = Mutex::new(());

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
    // Without the handler a file is still replaced whole or not at all.
    _ = ctrlc::set_handler(|| {
        let _between_files = REPLACING.lock();
        process::exit(INTERRUPTED);
    });
    for input in input::find(&arguments.paths) {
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
    let edits = syntax::tidy(&decoded.text, Notation::for_file_name(&input.name));
    let tidied = decoded.apply(&edits);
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

/// Swaps in a whole new file, behind any symbolic link and with the old one's permissions.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let old = fs::metadata(&path)?;
    if !old.is_file() {
        return Err(io::Error::other("not a regular file, so it cannot be tidied in place"));
    }
    if old.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let _replacing = REPLACING.lock();
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only a privileged user may give a file away; anyone else becomes its owner.
        _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
