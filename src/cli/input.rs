//! A file or standard input, its bytes, and why it may give no levels.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::{Console, Failure};
use crate::board::counted;
use crate::lock::Record;
use crate::project::{FileSettings, SettingsError};
use crate::replace;
use crate::syntax::{
    self, DecodingDoubts, Edit, MAX_DOCUMENT_BYTES, Pack, TooLarge, WriteError, Writer,
};

#[derive(Clone)]
pub struct Input {
    /// Standard input has no path.
    pub path: Option<PathBuf>,
    pub name: String,
    pub settings: FileSettings,
}

/// An input that has been read.
pub struct Source {
    pub input: Input,
    pub pack: Pack,
    pub doubts: DecodingDoubts,
    /// What the lock holds of each level. It is empty if the lock is.
    pub records: Vec<Option<Arc<Record>>>,
}

impl Source {
    /// A source without text, for an input that is refused unread.
    pub fn empty(input: Input) -> Self {
        let pack = Pack::new(String::new(), input.settings.dialect);
        Self { input, pack, doubts: DecodingDoubts::default(), records: Vec::new() }
    }

    /// The numbers of the levels that lack a record, in a file where others have one in the lock.
    pub fn unrecorded_levels(&self) -> Vec<usize> {
        let lacks_one = |&index: &usize| {
            self.record(index).is_none() && {
                let (level, _) = self.pack.level(index);
                let takes_records = Writer::new(&self.pack, index, &level).takes_records();
                level.board.is_ok() && level.pushes.is_none() && !takes_records
            }
        };
        let count = if self.records.iter().any(Option::is_some) { self.records.len() } else { 0 };
        (0..count).filter(lacks_one).map(|index| index + 1).collect()
    }

    pub fn record(&self, index: usize) -> Option<&Record> {
        self.records.get(index)?.as_deref()
    }
}

/// Why a path gave no level to work on.
pub struct InputError {
    pub name: String,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    Unsearchable(ignore::Error),
    #[error("{}", .0.message)]
    BadSettings(Arc<SettingsError>),
    #[error("no .soko, .sok, .xsb or .slc file in this folder{}", text_files_advice(*.text_files))]
    EmptyFolder { text_files: usize },
    #[error("no-levels: {0}")]
    NoLevels(String),
    #[error("there is no level {wanted}, only {}", counted(*.count, "level", "levels"))]
    NoSuchLevel { wanted: usize, count: usize },
    #[error("too-large: {}", TooLarge::Document)]
    TooLarge(Box<FileSettings>),
    #[error("it is left as it is, since {0}")]
    Untidy(WriteError),
    #[error("this is not text, or is UTF-16 without a byte order mark; save it as UTF-8")]
    NotText,
    #[error("it is left as it is, since its encoding could not be kept; save it as UTF-8")]
    UnkeptEncoding,
}

impl Cause {
    pub fn tell(&self, name: &str, console: &Console) {
        match self {
            Self::BadSettings(error) => {
                let (line, column) = error.line_and_column();
                console.complain(Failure::CouldNotRun, format!("{name}:{line}:{column}"), self);
            }
            Self::EmptyFolder { .. }
            | Self::NoLevels(_)
            | Self::NoSuchLevel { .. }
            | Self::TooLarge(_) => {
                console.complain(Failure::Found, name, self);
            }
            _ => console.complain(Failure::CouldNotRun, name, self),
        }
    }
}

impl Input {
    pub fn file(path: &Path, settings: FileSettings) -> Self {
        Self { path: Some(path.to_owned()), name: path.display().to_string(), settings }
    }

    pub fn standard() -> Self {
        Self { path: None, name: "<stdin>".to_owned(), settings: FileSettings::default() }
    }

    pub fn read(&self) -> Result<Vec<u8>, InputError> {
        let bytes = read_within_limit(self.path.as_deref(), MAX_DOCUMENT_BYTES);
        let bytes = bytes.map_err(|error| self.error(error.into()))?;
        bytes.ok_or_else(|| self.error(Cause::TooLarge(self.settings.clone().into())))
    }

    pub fn open(self) -> Result<Source, InputError> {
        let (pack, doubts) = Pack::from_bytes(self.read()?, self.settings.dialect);
        let records = self.settings.lock.as_ref().map(|lock| lock.records_of_pack(&pack));
        Ok(Source { input: self, pack, doubts, records: records.unwrap_or_default() })
    }

    /// Puts what `edit` makes of a file's bytes in their place, and tells whether that changed them.
    pub fn rewrite(
        &self,
        mut edit: impl FnMut(&[u8]) -> Result<Vec<u8>, Cause>,
    ) -> Result<bool, InputError> {
        let Some(path) = &self.path else { return Ok(false) };
        let edit = |bytes: &[u8]| edit(bytes).map_err(|cause| self.error(cause));
        replace::rewrite(path, || self.read(), edit, |error| self.error(error.into()))
    }

    /// The bytes of this input after the edits that are worked out for their text.
    pub fn edited(
        &self,
        bytes: &[u8],
        work_out: impl FnOnce(&Pack) -> Result<Vec<Edit>, Cause>,
    ) -> Result<Vec<u8>, Cause> {
        let decoded = syntax::decode(bytes);
        let edits = work_out(&Pack::new(decoded.text.to_string(), self.settings.dialect))?;
        decoded.apply(&edits).ok_or(Cause::UnkeptEncoding)
    }

    pub fn error(&self, cause: Cause) -> InputError {
        InputError { name: self.name.clone(), cause }
    }
}

/// The bytes of a file, or of standard input if there is no path, unless they are too many. A file
/// is then refused unread, and a stream at the limit.
pub fn read_within_limit(path: Option<&Path>, most_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    let limit = most_bytes as u64;
    let mut bytes = Vec::new();
    if let Some(path) = path {
        let file = replace::open_for_reading(path)?;
        let size = file.metadata()?.len();
        if size > limit {
            return Ok(None);
        }
        bytes.reserve_exact(size as usize);
        file.take(limit + 1).read_to_end(&mut bytes)?;
    } else {
        io::stdin().lock().take(limit + 1).read_to_end(&mut bytes)?;
    }
    Ok((bytes.len() <= most_bytes).then_some(bytes))
}

fn text_files_advice(count: usize) -> String {
    if count == 0 {
        return String::new();
    }
    let files = counted(count, ".txt file", ".txt files");
    format!(", but {files}; name those that hold levels, or include them in soko.toml")
}
