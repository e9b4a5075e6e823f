//! Annotations for GitHub Actions.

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
    // GitHub matches an annotation to a changed file only by its plain relative path.
    let file = file.strip_prefix("./").unwrap_or(file);
    // It shows only ten annotations of a kind, and its log has nothing but the messages.
    let message = escaped(&format!("{file}:{line}:{column}: {message}"), "%\r\n");
    let file = escaped(file, "%\r\n:,");
    format!("::{command} file={file},line={line},col={column},title={code}::{message}")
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
