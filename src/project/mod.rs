//! `soko.toml`: what a repository says about its level files, to the command line and the editor alike.

mod mistake;
mod parse;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

pub use mistake::Mistake;
use parse::Project;

use crate::check::Code;
use crate::syntax::{self, Dialect};

const FILE_NAME: &str = "soko.toml";

/// How one file is read and reported.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileSettings {
    pub dialect: Dialect,
    /// The codes that are not reported.
    pub allowed: Vec<Code>,
    /// Whether it holds levels, whatever its name.
    pub is_included: bool,
}

/// A project's folder and its settings, or `None` where there is no project.
type Found = Result<Option<Arc<(PathBuf, Project)>>, Arc<Mistake>>;

/// Finds the nearest `soko.toml` above each file. It looks into each folder only once.
#[derive(Default)]
pub struct Projects {
    by_folder: HashMap<PathBuf, Found>,
}

impl Projects {
    pub fn settings_of(&mut self, file: &Path) -> Result<FileSettings, Arc<Mistake>> {
        let dialect = Dialect::of_file(&file.to_string_lossy());
        let mut settings = FileSettings { dialect, ..FileSettings::default() };
        let file = plain_path(file);
        if let Some(found) = self.above(&file)? {
            let (root, project) = &*found;
            let within = file.strip_prefix(root).unwrap_or(&file);
            settings.allowed.clone_from(&project.allowed);
            settings.is_included = project.include.is_match(within) && within != FILE_NAME;
            if let Some((_, legend)) =
                project.tiles.iter().find(|(files, _)| files.is_match(within))
            {
                settings.dialect.file_legend = *legend;
            }
        }
        Ok(settings)
    }

    fn above(&mut self, path: &Path) -> Found {
        let Some(folder) = path.parent() else { return Ok(None) };
        if let Some(found) = self.by_folder.get(folder) {
            return found.clone();
        }
        let file = folder.join(FILE_NAME);
        let found = if file.is_file() {
            read(&file)
                .map(|project| Some(Arc::new((folder.to_owned(), project))))
                .map_err(Arc::new)
        } else {
            self.above(folder)
        };
        self.by_folder.insert(folder.to_owned(), found.clone());
        found
    }
}

fn read(file: &Path) -> Result<Project, Mistake> {
    let bytes = fs::read(file).map_err(|error| Mistake::new(file, "", 0..0, error.to_string()))?;
    let text = syntax::decode(&bytes).text;
    Project::parse(&text).map_err(|(span, message)| Mistake::new(file, &text, span, message))
}

/// Absolute and without `..`. Links are not followed, so a linked folder is part of the project
/// that links to it.
fn plain_path(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}
