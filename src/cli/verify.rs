//! `soko verify`

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::console::{Console, Failure};
use super::files::{has_extension, is_standard_input};
use super::numbers::seconds;
use super::visible::{FileName, Visible};
use crate::certificate::{self, MOST_BYTES};
use crate::check::counted;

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
    let time_limit = Duration::try_from_secs_f64(arguments.time_limit).unwrap_or(Duration::MAX);
    for path in &arguments.paths {
        match certificates_at(path) {
            Ok(files) if files.is_empty() => {
                console.complain(Failure::Found, path.display(), "no .json file in this folder");
            }
            Ok(files) => files.iter().for_each(|file| verify(file, time_limit, console)),
            Err(error) => console.complain(Failure::CouldNotRun, path.display(), error),
        }
    }
}

/// The path itself, or the certificates in a folder and those below it, in the order of their names.
fn certificates_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if is_standard_input(path) || !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let inner = entry.path();
        // A broken link counts, so that it is reported. A pipe does not, since reading it could hang.
        let is_file = inner.is_file() || !inner.exists();
        if entry.file_type()?.is_dir() || is_file && has_extension(&inner, "json") {
            files.extend(certificates_at(&inner)?);
        }
    }
    files.sort();
    Ok(files)
}

fn verify(path: &Path, time_limit: Duration, console: &Console) {
    let name = if is_standard_input(path) { "<stdin>".into() } else { path.to_string_lossy() };
    let bytes = match read(path) {
        Ok(bytes) => bytes,
        Err(error) => return console.complain(Failure::CouldNotRun, name, error),
    };
    match certificate::verify(&bytes, Instant::now().checked_add(time_limit)) {
        Ok(certificate) => {
            let title = certificate.title.map_or(String::new(), |it| format!("{}: ", Visible(&it)));
            let pushes = counted(certificate.pushes as usize, "push", "pushes");
            console.line(format_args!("{}: {title}{pushes}, proved fewest", FileName(&name)));
        }
        Err(cause) => console.complain(Failure::Found, name, cause),
    }
}

/// No more than one byte past the limit, which the checker then refuses.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
