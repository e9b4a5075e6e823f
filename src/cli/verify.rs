//! `soko verify`

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::console::{Console, Failure};
use super::files::{has_extension, is_file, is_standard_input};
use super::input::read_within_limit;
use super::limits;
use super::numbers::seconds;
use super::visible::{FileName, Visible};
use crate::board::counted;
use crate::certificate::{self, MOST_BYTES};

/// Check certificates of the fewest pushes, without trusting the solver
///
/// `soko solve --certificate` writes them. Exit status 1 if one is false, damaged or past the time
/// limit.
#[derive(clap::Args)]
pub struct Arguments {
    /// Certificates, folders (searched for .json), or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Seconds for one certificate
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(default_value_t = 60.0)]
    time_limit: f64,
}

pub fn run(arguments: &Arguments, console: &Console) {
    let time_limit = limits::duration(arguments.time_limit);
    for path in &arguments.paths {
        if verify_all(path, time_limit, console) == 0 {
            console.complain(Failure::Found, path.display(), "no .json file in this folder");
        }
    }
}

/// Takes a file, or a folder and those below it in the order of their names. Tells how many it has reported.
fn verify_all(path: &Path, time_limit: Duration, console: &Console) -> usize {
    if is_standard_input(path) || !path.is_dir() {
        verify(path, time_limit, console);
        return 1;
    }
    match folders_and_certificates_in(path) {
        Ok(paths) => paths.iter().map(|inner| verify_all(inner, time_limit, console)).sum(),
        Err(error) => {
            console.complain(Failure::CouldNotRun, path.display(), error);
            1
        }
    }
}

fn folders_and_certificates_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let kind = entry.file_type()?;
        if kind.is_dir() || is_file(&path, kind) && has_extension(&path, "json") {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn verify(path: &Path, time_limit: Duration, console: &Console) {
    let file = if is_standard_input(path) { None } else { Some(path) };
    let name = file.map_or("<stdin>".into(), Path::to_string_lossy);
    let bytes = match read_within_limit(file, MOST_BYTES) {
        Ok(Some(bytes)) => bytes,
        Ok(None) => {
            return console.complain(Failure::Found, name, certificate::Error::FileTooLarge);
        }
        Err(error) => return console.complain(Failure::CouldNotRun, name, error),
    };
    match certificate::verify(&bytes, Instant::now().checked_add(time_limit)) {
        Ok(certificate) => {
            let title =
                certificate.title.map_or(String::new(), |title| format!("{}: ", Visible(&title)));
            let pushes = counted(certificate.pushes as usize, "push", "pushes");
            console.line(format_args!("{}: {title}{pushes}, proved fewest", FileName(&name)));
        }
        Err(cause) => console.complain(Failure::Found, name, cause),
    }
}
