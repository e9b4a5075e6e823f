//! From the paths given to the files that they mean, each with the settings of its project.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{DirEntry, WalkBuilder};

use super::input::{Cause, Input, Trouble};
use crate::project::{FileSettings, Mistake, Projects};

pub const PATHS_HELP: &str = "Files, folders (searched for .soko, .sok, .xsb, .slc and what soko.toml \
                              includes), or - for standard input";
const EXTENSIONS: [&str; 4] = ["soko", "sok", "xsb", "slc"];

pub type Found = Result<Input, Trouble>;

/// Each path in turn, with a folder's level files in the order of their names.
pub fn find(paths: &[PathBuf]) -> impl Iterator<Item = Found> + Send {
    let mut finder = Finder::default();
    paths.iter().flat_map(move |path| {
        if is_standard_input(path) {
            vec![Ok(Input::standard())]
        } else if path.is_dir() {
            finder.search(path)
        } else {
            let found = finder.projects.settings_of(path).map(|it| Input::file(path, it));
            found
                .map_or_else(|mistake| finder.tell_once(mistake), |it| Some(Ok(it)))
                .into_iter()
                .collect()
        }
    })
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Default)]
struct Finder {
    projects: Projects,
    told: HashSet<Arc<Mistake>>,
}

impl Finder {
    /// Passes over what is hidden or ignored by Git, as other developer tools do.
    fn search(&mut self, folder: &Path) -> Vec<Found> {
        let trouble = |cause| Err(Trouble { name: folder.display().to_string(), cause });
        let (mut found, mut text_files, mut has_mistake) = (Vec::new(), 0, false);
        for entry in WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build() {
            let path = match entry {
                Ok(entry) if is_file(&entry) => entry.into_path(),
                // An error without a depth is about a line of an ignore file. Git passes those over.
                Err(error) if error.depth().is_some() => {
                    found.push(trouble(Cause::Unsearchable(error)));
                    continue;
                }
                _ => continue,
            };
            match self.projects.settings_of(&path) {
                Ok(settings) if holds_levels(&path, &settings) => {
                    found.push(Ok(Input::file(&path, settings)));
                }
                Ok(_) => text_files += usize::from(has_extension(&path, "txt")),
                Err(mistake) => {
                    has_mistake = true;
                    found.extend(self.tell_once(mistake));
                }
            }
        }
        if found.is_empty() && !has_mistake {
            found.push(trouble(Cause::EmptyFolder { text_files }));
        }
        found
    }

    /// The files of a project with a mistake are left alone, since they might be misread.
    fn tell_once(&mut self, mistake: Arc<Mistake>) -> Option<Found> {
        let here = env::current_dir().unwrap_or_default();
        let name = mistake.file.strip_prefix(here).unwrap_or(&mistake.file).display().to_string();
        let cause = Cause::BadSettings(Arc::clone(&mistake));
        self.told.insert(mistake).then_some(Err(Trouble { name, cause }))
    }
}

/// A broken link counts, so that it is reported. A pipe does not, since reading it could hang.
fn is_file(entry: &DirEntry) -> bool {
    if entry.path_is_symlink() {
        return entry.path().is_file() || !entry.path().exists();
    }
    entry.file_type().is_some_and(|kind| kind.is_file())
}

fn holds_levels(path: &Path, settings: &FileSettings) -> bool {
    settings.is_included || has_level_extension(path)
}

pub fn has_level_extension(path: &Path) -> bool {
    EXTENSIONS.iter().any(|known| has_extension(path, known))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
