//! What keeps a `soko.toml` from being used.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::syntax::{Cursor, Span};

/// It displays as `file:line:column: message`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Mistake {
    pub file: PathBuf,
    /// The file's, which the span is in.
    pub text: String,
    pub span: Span,
    pub message: String,
}

impl Mistake {
    pub(super) fn new(file: &Path, text: &str, span: Span, message: String) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        Self { file: file.to_owned(), text: text.to_owned(), span, message }
    }

    /// `file:line:column`
    pub fn place(&self) -> String {
        let (line, column) = Cursor::default().locate(&self.text, self.span.start);
        format!("{}:{line}:{column}", self.file.display())
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.message)
    }
}
