//! Where `convert` and `generate` put their document, and in which form.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::console::{Console, Failure};
use super::export::{self, Kept, Target};
use super::files::is_standard_input;
use super::input::{Input, InputError};
use crate::project::{FileSettings, Projects, SettingsError};
use crate::replace::{create, folder_of};
use crate::syntax::{GameFormat, Spoilers};

#[derive(clap::Args)]
pub struct DestinationFlags {
    /// The form to write [default: by the extension of --output]
    #[arg(long, value_enum, value_name = "FORM")]
    to: Option<Target>,

    /// Write this file, whole or not at all, and print nothing
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Overwrite that file if it exists, unless it is an input
    #[arg(long, requires = "output")]
    force: bool,
}

/// A place that was found fit to be written.
pub struct Destination<'a> {
    pub target: Target,
    /// Standard output has no path.
    pub path: Option<&'a Path>,
    may_overwrite: bool,
}

#[derive(Debug, thiserror::Error)]
enum DestinationError {
    #[error("its extension names no form; give one with --to")]
    UnknownForm,
    #[error("soko writes no Tiled map and no PuzzleScript game; choose another --output")]
    GameFormat,
    #[error("{0}")]
    BadSettings(Arc<SettingsError>),
    #[error("it is left as it is, since it is an input; choose another --output")]
    IsInput,
    #[error("it is left as it is, since it exists; overwrite it with --force")]
    Exists,
    #[error("it is left as it is, since it is no regular file")]
    NoRegularFile,
    #[error("it is left as it is, since it is read-only")]
    ReadOnly,
    #[error("no file can be made in its folder: {0}")]
    UnfitFolder(io::ErrorKind),
}

impl DestinationFlags {
    /// Looks at the place before any slow work is done. `None` if it is refused, which has been told.
    /// Among the paths of the inputs, `None` is standard input.
    pub fn approve<'a>(
        &self,
        inputs: impl IntoIterator<Item = Option<&'a Path>>,
        console: &Console,
    ) -> Option<Destination<'_>> {
        let path = self.output.as_deref().filter(|path| !is_standard_input(path));
        let approved = self.target(path).and_then(|target| {
            path.map_or(Ok(()), |path| self.check(path, inputs))?;
            Ok(Destination { target, path, may_overwrite: self.force })
        });
        let name = path.unwrap_or(Path::new("--output")).display();
        approved.map_err(|error| console.complain(Failure::CouldNotRun, name, error)).ok()
    }

    /// The form that is written.
    fn target(&self, path: Option<&Path>) -> Result<Target, DestinationError> {
        match (self.to, path) {
            (Some(target), _) => Ok(target),
            (None, Some(path)) => form_of(path),
            (None, None) => Ok(Target::Soko),
        }
    }

    fn check<'a>(
        &self,
        path: &Path,
        inputs: impl IntoIterator<Item = Option<&'a Path>>,
    ) -> Result<(), DestinationError> {
        if fs::symlink_metadata(path).is_ok() {
            let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file);
            let metadata = metadata.ok_or(DestinationError::NoRegularFile)?;
            if inputs.into_iter().any(|input| is_same_file(path, input).unwrap_or(false)) {
                return Err(DestinationError::IsInput);
            }
            if !self.force {
                return Err(DestinationError::Exists);
            }
            if metadata.permissions().readonly() {
                return Err(DestinationError::ReadOnly);
            }
        }
        let trial = tempfile::tempfile_in(folder_of(path));
        trial.map(drop).map_err(|error| DestinationError::UnfitFolder(error.kind()))
    }
}

impl Destination<'_> {
    /// Writes the levels as one document.
    pub fn write(&self, levels: &[Kept], spoilers: Spoilers, console: &Console) {
        if let Some(path) = self.path
            && let Some(cause) = cause_to_hold_back(levels, console)
        {
            return console.complain(Failure::Found, path.display(), cause);
        }
        let Some(text) = export::document(self.target, spoilers, levels, console) else { return };
        let Some(path) = self.path else { return console.file(text.as_bytes()) };
        let file = Input::file(path, FileSettings::default());
        let written = if self.may_overwrite && path.exists() {
            file.rewrite(|_| Ok(text.clone().into())).map(drop)
        } else {
            create(path, text.as_bytes()).map_err(|error| file.error(error.into()))
        };
        if let Err(InputError { name, cause }) = written {
            console.complain(Failure::CouldNotRun, name, cause);
        }
    }
}

/// The form that a path has by its project, or else by its extension.
fn form_of(path: &Path) -> Result<Target, DestinationError> {
    let settings = Projects::default().settings_of(path).map_err(DestinationError::BadSettings)?;
    let dialect = settings.dialect;
    let present = path.is_file().then(|| Input::file(path, settings).open().ok()).flatten();
    let text = present.as_ref().map_or("", |source| source.pack.text());
    match GameFormat::of(text, dialect) {
        Some(_) => Err(DestinationError::GameFormat),
        None if dialect.file_legend.is_declared() => Ok(Target::Tiles(dialect.file_legend)),
        None => Target::of_extension(path).ok_or(DestinationError::UnknownForm),
    }
}

/// A run that has gone this wrong must not put its remains in the place of a good file.
fn cause_to_hold_back(levels: &[Kept], console: &Console) -> Option<&'static str> {
    if console.has_failed_to_run() {
        return Some("it is not written, since an input could not be read");
    }
    levels.is_empty().then_some("it is not written, since there is no level")
}

fn is_same_file(path: &Path, input: Option<&Path>) -> io::Result<bool> {
    let input = match input {
        // Opening a pipe would disturb its writer.
        Some(input) if !input.is_file() => return Ok(false),
        Some(input) => Handle::from_path(input)?,
        None => Handle::stdin()?,
    };
    Ok(input == Handle::from_path(path)?)
}
