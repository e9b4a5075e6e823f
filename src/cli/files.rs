//! From the paths given to the files that they mean, each with the settings of its project.

use std::collections::{BTreeSet, HashSet};
use std::env;
use std::fs::FileType;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::WalkBuilder;

use super::console::Console;
use super::input::{Cause, Input, InputError};
use crate::project::{self, FileSettings, Locks, Projects, SettingsError, Survey};

pub const PATHS_HELP: &str = "Files, folders (searched for .soko, .sok, .xsb, .slc and what soko.toml \
                              includes), or - for standard input";
const EXTENSIONS: [&str; 4] = ["soko", "sok", "xsb", "slc"];

pub type Found = Result<Input, InputError>;

/// Gives the inputs of each path in turn, with a folder's level files in the order of their names.
pub fn find(paths: &[PathBuf], console: &Console) -> impl Iterator<Item = Found> + Send {
    let mut finder = Finder {
        console,
        projects: Projects::default(),
        told: HashSet::new(),
        surveyed: HashSet::new(),
    };
    paths.iter().flat_map(move |path| {
        if is_standard_input(path) {
            vec![Ok(Input::standard())]
        } else if path.is_dir() {
            finder.search(path)
        } else {
            match finder.projects.settings_of(path) {
                Ok(settings) => vec![Ok(Input::file(path, settings))],
                Err(error) => Vec::from_iter(finder.tell_once(error)),
            }
        }
    })
}

/// Gives each input what its project's lock holds. The files under a damaged lock are left alone.
pub fn with_records(found: impl Iterator<Item = Found>) -> impl Iterator<Item = Found> {
    let mut locks = Locks::default();
    let mut told = HashSet::new();
    found.filter_map(move |found| {
        let Ok(mut input) = found else { return Some(found) };
        match locks.read_into(&mut input.settings) {
            Ok(()) => Some(Ok(input)),
            Err(error) => told.insert(error.file.clone()).then(|| Err(bad_settings(error))),
        }
    })
}

fn bad_settings(error: Arc<SettingsError>) -> InputError {
    InputError { name: shown(&error.file), cause: Cause::BadSettings(error) }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

struct Finder<'a> {
    console: &'a Console,
    projects: Projects,
    told: HashSet<Arc<SettingsError>>,
    /// The `soko.toml` files whose unmatched patterns have been named.
    surveyed: HashSet<PathBuf>,
}

impl Finder<'_> {
    fn search(&mut self, folder: &Path) -> Vec<Found> {
        let failure = |cause| Err(InputError { name: folder.display().to_string(), cause });
        let (paths, errors) = self.walk(folder);
        let mut found: Vec<Found> =
            errors.into_iter().map(|error| failure(Cause::Unsearchable(error))).collect();
        let mut text_files = 0;
        let mut has_settings_error = false;
        for path in paths {
            match self.projects.settings_of(&path) {
                Ok(settings) if holds_levels(&path, &settings) => {
                    found.push(Ok(Input::file(&path, settings)));
                }
                Ok(_) => text_files += usize::from(has_extension(&path, "txt")),
                Err(error) => {
                    has_settings_error = true;
                    found.extend(self.tell_once(error));
                }
            }
        }
        if found.is_empty() && !has_settings_error {
            found.push(failure(Cause::EmptyFolder { text_files }));
        }
        found
    }

    /// Passes over what is hidden or ignored by Git, as other developer tools do, unless a project
    /// spells it out.
    fn walk(&mut self, folder: &Path) -> (BTreeSet<PathBuf>, Vec<ignore::Error>) {
        let mut paths = BTreeSet::new();
        let mut errors = Vec::new();
        for entry in WalkBuilder::new(folder).build() {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| is_file(entry.path(), kind)) => {
                    paths.insert(entry.into_path());
                }
                // An error without a depth is about a line of an ignore file. Git passes those over.
                Err(error) if error.depth().is_some() => errors.push(error),
                _ => {}
            }
        }
        let settings_files = paths.iter().filter(|path| path.ends_with(project::FILE_NAME));
        let inner_projects =
            settings_files.filter_map(|file| file.parent()).filter(|&inner| inner != folder);
        let folders: Vec<PathBuf> = inner_projects.chain([folder]).map(Path::to_owned).collect();
        for folder in folders {
            let Some(Survey { file, spelt_out, unmatched }) = self.projects.survey(&folder) else {
                continue;
            };
            paths.extend(spelt_out);
            if self.surveyed.insert(file.clone()) {
                for pattern in unmatched {
                    self.console.note(shown(&file), format!("'{pattern}' matches no file"));
                }
            }
        }
        (paths, errors)
    }

    /// The files of a project with a mistake are left alone, since they might be misread.
    fn tell_once(&mut self, error: Arc<SettingsError>) -> Option<Found> {
        self.told.insert(Arc::clone(&error)).then(|| Err(bad_settings(error)))
    }
}

/// Shows an absolute path relative to the present folder, if it is below that.
pub fn shown(path: &Path) -> String {
    path.strip_prefix(env::current_dir().unwrap_or_default()).unwrap_or(path).display().to_string()
}

/// A broken link counts, so that it is reported. A pipe does not, since reading it could hang.
pub fn is_file(path: &Path, kind: FileType) -> bool {
    if kind.is_symlink() { path.is_file() || !path.exists() } else { kind.is_file() }
}

fn holds_levels(path: &Path, settings: &FileSettings) -> bool {
    settings.is_included || has_level_extension(path)
}

pub fn has_level_extension(path: &Path) -> bool {
    EXTENSIONS.iter().any(|known| has_extension(path, known))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
