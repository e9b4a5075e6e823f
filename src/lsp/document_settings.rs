//! What `soko.toml` says of a document.

use std::sync::Arc;

use tower_lsp::lsp_types::Url;

use crate::project::{FileSettings, Mistake, Projects};
use crate::syntax::Dialect;

#[derive(Clone, PartialEq)]
pub struct DocumentSettings {
    /// While there is a mistake these are the last good ones, so that a slip in `soko.toml` does
    /// not turn every tile wrong.
    pub file: FileSettings,
    pub mistake: Option<Arc<Mistake>>,
}

/// What the disk says now. Only a saved file has a project.
pub fn look_up(uri: &Url, projects: &mut Projects) -> Result<FileSettings, Arc<Mistake>> {
    match uri.to_file_path() {
        Ok(path) if uri.scheme() == "file" => projects.settings_of(&path),
        _ => Ok(without_project(uri)),
    }
}

fn without_project(uri: &Url) -> FileSettings {
    let dialect = match uri.scheme() {
        "untitled" => Dialect::of_untitled(uri.path()),
        _ => Dialect::of_file(uri.path()),
    };
    FileSettings { dialect, ..FileSettings::default() }
}

impl DocumentSettings {
    pub fn of(uri: &Url) -> Self {
        let by_name = Self { file: without_project(uri), mistake: None };
        by_name.after(look_up(uri, &mut Projects::default()))
    }

    pub fn after(&self, found: Result<FileSettings, Arc<Mistake>>) -> Self {
        match found {
            Ok(file) => Self { file, mistake: None },
            Err(mistake) => Self { file: self.file.clone(), mistake: Some(mistake) },
        }
    }
}
