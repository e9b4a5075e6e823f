//! From the paths given to the files that they mean, and to their bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::console::{Console, Failure};
use crate::api::Document;
use crate::check::{counted, no_levels};
use crate::syntax::{MAX_DOCUMENT_BYTES, Refusal, TooLarge};

pub const PATHS_HELP: &str =
    "Files, folders (searched for .soko, .sok, .xsb and .slc), or - for standard input";
const EXTENSIONS: [&str; 4] = ["soko", "sok", "xsb", "slc"];

/// A file or standard input.
pub struct Input {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub name: String,
}

/// An input that has been read.
pub struct Source {
    pub name: String,
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub document: Document,
}

/// Why a path gave no level to work on.
pub struct Trouble {
    pub name: String,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    Unsearchable(ignore::Error),
    #[error("no .soko, .sok, .xsb or .slc file in this folder")]
    EmptyFolder,
    #[error("no-levels: {}", no_levels::MESSAGE)]
    NoLevels,
    #[error("there is no level {wanted}, only {}", counted(*.count, "level", "levels"))]
    NoSuchLevel { wanted: usize, count: usize },
    #[error("too-large: {}", TooLarge::Document)]
    TooLarge,
    #[error("it is left as it is, since {0}")]
    Untidy(Refusal),
    #[error("it is left as it is, since its encoding could not be kept; save it as UTF-8")]
    UnkeptEncoding,
}

impl Cause {
    pub fn tell(&self, name: &str, console: &Console) {
        let is_unread = matches!(self, Self::Unreadable(_) | Self::Unsearchable(_));
        console.complain(if is_unread { Failure::CouldNotRun } else { Failure::Found }, name, self);
    }
}

impl Input {
    pub fn new(path: &Path) -> Self {
        if path.as_os_str() == "-" {
            return Self { path: None, name: "<stdin>".to_owned() };
        }
        Self { path: Some(path.to_owned()), name: path.display().to_string() }
    }

    /// The bytes. A file that is too large is refused unread, and a stream at the limit.
    pub fn read(&self) -> Result<Vec<u8>, Trouble> {
        let bytes = match &self.path {
            None => read_within_limit(io::stdin().lock(), 0),
            Some(path) => read_file(path),
        };
        bytes.map_err(|cause| self.trouble(cause))
    }

    pub fn open(self) -> Result<Source, Trouble> {
        let document = Document::from_bytes(self.read()?, &self.name);
        Ok(Source { name: self.name, path: self.path, document })
    }

    pub fn trouble(&self, cause: Cause) -> Trouble {
        Trouble { name: self.name.clone(), cause }
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, Cause> {
    let file = File::open(path)?;
    read_within_limit(&file, file.metadata()?.len())
}

fn read_within_limit(source: impl Read, expected: u64) -> Result<Vec<u8>, Cause> {
    const LIMIT: u64 = MAX_DOCUMENT_BYTES as u64;
    if expected > LIMIT {
        return Err(Cause::TooLarge);
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    let count = source.take(LIMIT + 1).read_to_end(&mut bytes)?;
    if count > MAX_DOCUMENT_BYTES { Err(Cause::TooLarge) } else { Ok(bytes) }
}

/// Each path in turn, with a folder's level files in the order of their names.
pub fn find(paths: &[PathBuf]) -> impl Iterator<Item = Result<Input, Trouble>> + Send {
    paths.iter().flat_map(|path| {
        let input = Input::new(path);
        if input.path.is_some() && path.is_dir() { search(path) } else { vec![Ok(input)] }
    })
}

/// Passes over what is hidden or ignored by Git, as other developer tools do.
fn search(folder: &Path) -> Vec<Result<Input, Trouble>> {
    let trouble = |cause| Err(Trouble { name: folder.display().to_string(), cause });
    let mut found = Vec::new();
    for entry in WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build() {
        match entry {
            Ok(entry) if is_level_file(entry.path()) => found.push(Ok(Input::new(entry.path()))),
            Ok(_) => {}
            Err(error) => found.push(trouble(Cause::Unsearchable(error))),
        }
    }
    if found.is_empty() { vec![trouble(Cause::EmptyFolder)] } else { found }
}

/// A broken link counts, so that it is reported. A pipe does not, since reading it could hang.
fn is_level_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        && (path.is_file() || !path.exists())
}
