//! Finds and reads the `soko.toml` above a file.

use std::collections::HashMap;
use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use super::parse::Project;
use super::pattern::Pattern;
use super::{FILE_NAME, FileSettings, SettingsError};
use crate::lock::{self, FileLock};
use crate::replace::folder_of;
use crate::syntax::{self, Dialect, FileKind, MAX_DOCUMENT_BYTES, anchors_in_files};

/// What a project's patterns find on disk.
pub struct Survey {
    /// Its `soko.toml`.
    pub file: PathBuf,
    /// The included files that no ignore file may hide.
    pub spelt_out: Vec<PathBuf>,
    /// The patterns that match no file.
    pub unmatched: Vec<String>,
}

/// A project's folder and its settings, or `None` where there is no project.
type Found = Result<Option<Arc<(PathBuf, Project)>>, Arc<SettingsError>>;

/// Finds the nearest `soko.toml` above each file. It looks into each folder only once.
#[derive(Default)]
pub struct Projects {
    by_folder: HashMap<PathBuf, Found>,
}

impl Projects {
    pub fn settings_of(&mut self, file: &Path) -> Result<FileSettings, Arc<SettingsError>> {
        let dialect = Dialect::of_file(&file.to_string_lossy());
        let mut settings = FileSettings { dialect, ..FileSettings::default() };
        let file = plain_path(file);
        if let Some(found) = self.above(&file)? {
            let (root, project) = &*found;
            let within = file.strip_prefix(root).unwrap_or(&file);
            settings.allowed.clone_from(&project.allowed);
            let names_it =
                |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.is_match(within));
            let is_sokos_own = within == FILE_NAME || within == lock::FILE_NAME;
            settings.is_included = names_it(&project.include) && !is_sokos_own;
            let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
            let path = root.join(lock::FILE_NAME).into();
            settings.lock = Some(FileLock { path, file: parts.join("/"), lock: Arc::default() });
            if let Some((_, tiles)) = project.tiles.iter().find(|(files, _)| names_it(files)) {
                settings.dialect = with_anchors(tiles.applied_to(dialect), &file);
            }
        }
        Ok(settings)
    }

    /// What the project over a folder says of the files in that folder. `None` if there is no project,
    /// or it has a mistake.
    pub fn survey(&mut self, folder: &Path) -> Option<Survey> {
        let plain_folder = plain_path(folder);
        let (root, project) = &*self.above(&plain_folder.join(FILE_NAME)).ok()??;
        let spelt_out = project.include.iter().filter(|pattern| pattern.spells_out_a_path());
        let in_folder = |file: PathBuf| Some(folder.join(file.strip_prefix(&plain_folder).ok()?));
        let patterns =
            project.include.iter().chain(project.tiles.iter().flat_map(|(files, _)| files));
        let unmatched = patterns.filter(|pattern| pattern.files(root).next().is_none());
        Some(Survey {
            file: root.join(FILE_NAME),
            spelt_out: spelt_out
                .flat_map(|pattern| pattern.files(root))
                .filter_map(in_folder)
                .collect(),
            unmatched: unmatched.map(|pattern| pattern.written.clone()).collect(),
        })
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

fn read(file: &Path) -> Result<Project, SettingsError> {
    let bytes =
        fs::read(file).map_err(|error| SettingsError::new(file, "", 0..0, error.to_string()))?;
    let text = syntax::decode(&bytes).text;
    Project::parse(&text).map_err(|(span, message)| SettingsError::new(file, &text, span, message))
}

/// A map's objects stand where the files of its tilesets say.
fn with_anchors(dialect: Dialect, file: &Path) -> Dialect {
    let text_of = |path: &Path| {
        let size = path.metadata().ok().filter(fs::Metadata::is_file)?.len();
        (size <= MAX_DOCUMENT_BYTES as u64).then(|| fs::read_to_string(path).ok())?
    };
    let extension = file.extension().unwrap_or_default();
    let may_be_map = dialect.kind == FileKind::Tiled || extension == "json" || extension == "xml";
    let Some(map) = may_be_map.then(|| text_of(file)).flatten() else { return dialect };
    let anchors = anchors_in_files(&map, |tileset| text_of(&folder_of(file).join(tileset)));
    Dialect { anchors, ..dialect }
}

/// Absolute and without `..`. Links are not followed, so a linked folder is part of the project
/// that links to it.
pub fn plain_path(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}
