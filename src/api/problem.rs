//! What checking a document gives.

use std::fmt;

use crate::check::{Diagnostic, Severity};
use crate::syntax::{Cursor, Pack};

/// A finding of [`Document::check`](super::Document::check). It displays as
/// `line:column: severity[code]: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    level: Option<usize>,
    line: usize,
    column: usize,
    diagnostic: Diagnostic,
}

impl Problem {
    /// The diagnostic's span is in the document.
    pub(crate) fn new(
        pack: &Pack,
        level: Option<usize>,
        diagnostic: Diagnostic,
        cursor: &mut Cursor,
    ) -> Self {
        let (line, column) = cursor.locate(pack.text(), diagnostic.span.start);
        Self { level, line, column, diagnostic }
    }

    /// The number of the problem's level, from 1. `None` if it is about the whole document.
    pub fn level(&self) -> Option<usize> {
        self.level
    }

    /// The line where the problem starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column where the problem starts, in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// How grave the problem is.
    pub fn severity(&self) -> Severity {
        self.diagnostic.severity
    }

    /// The name of the problem's kind, such as `unknown-tile`.
    pub fn code(&self) -> &'static str {
        self.diagnostic.code.name()
    }

    /// What is wrong and what to do.
    pub fn message(&self) -> &str {
        &self.diagnostic.message
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, .. } = self;
        let severity = self.severity().name();
        let code = self.code();
        write!(f, "{line}:{column}: {severity}[{code}]: {}", self.message())
    }
}
