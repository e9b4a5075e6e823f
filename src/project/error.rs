//! What keeps a `soko.toml` or a `soko.lock` from being used.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::syntax::{Cursor, Span};

/// Where a mistake is, and what it is.
pub type ParseError = (Span, String);

/// It displays as `file:line:column: message`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SettingsError {
    pub file: PathBuf,
    /// The text of that file, which the span is in.
    pub text: String,
    pub span: Span,
    pub message: String,
}

impl SettingsError {
    pub const CODE: &str = "bad-settings";

    pub(super) fn new(file: &Path, text: &str, span: Span, message: String) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        Self { file: file.to_owned(), text: text.to_owned(), span, message }
    }

    pub fn line_and_column(&self) -> (usize, usize) {
        Cursor::default().locate(&self.text, self.span.start)
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}: {}", self.file.display(), self.message)
    }
}
