//! Annotations for GitHub Actions.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{env, fs};

use super::visible::show;
use crate::check::Severity;

pub fn annotation(
    file: &str,
    (line, column): (usize, usize),
    severity: Severity,
    code: &str,
    message: &str,
) -> String {
    let command = match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Information => "notice",
    };
    let file = path_for_github(Path::new(file));
    // GitHub shows only ten annotations of a kind, and its log has nothing but the messages.
    let message = escaped(&format!("{file}:{line}:{column}: {message}"), "%\r\n");
    let file = escaped(&file, "%\r\n:,");
    format!("::{command} file={file},line={line},col={column},title={code}::{message}")
}

/// GitHub matches an annotation to a file only by its path from the repository's root.
fn path_for_github(file: &Path) -> String {
    let in_repository = path_in_repository(file);
    let path = in_repository.as_deref().unwrap_or(file.strip_prefix(".").unwrap_or(file));
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn path_in_repository(file: &Path) -> Option<PathBuf> {
    let file = fs::canonicalize(file).ok()?;
    // A checkout in a container that lacks Git has no `.git`.
    let workspace = env::var_os("GITHUB_WORKSPACE").and_then(|path| fs::canonicalize(path).ok());
    let is_root =
        |folder: &&Path| folder.join(".git").exists() || Some(*folder) == workspace.as_deref();
    let root = file.ancestors().find(is_root)?;
    Some(file.strip_prefix(root).ok()?.to_owned())
}

fn escaped(text: &str, special: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if special.contains(character) {
            escaped += &format!("%{:02X}", u32::from(character));
        } else {
            show(&mut escaped, character);
        }
    }
    escaped
}
