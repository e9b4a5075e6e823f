//! `unclear-title`: a title that could belong to either of two boards.
//!
//! ```text
//! Title: A    With a title at both ends, each board could take the one above it or the one below.
//!
//! SBT
//!
//! Title: B
//!
//! SB.T
//!
//! Title: C
//! ```

use crate::check::{Code, Diagnostic};
use crate::syntax::ParsedLevel;

pub fn check(level: &ParsedLevel) -> Option<Diagnostic> {
    let title = level.title.as_ref().filter(|title| title.is_unclear)?;
    let message = "the titles from here on could as well belong to the boards above them as to those \
                   below; let each 'Title:' touch its own board and no other, and name the pack with \
                   'Collection:'";
    Some(Diagnostic::new(Code::UnclearTitle, title.span.clone(), message))
}
