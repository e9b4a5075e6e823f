//! From levels to text: edits to one level, the formatter and conversion.

mod convert;
mod drawing;
mod mend;
mod record;
mod redraw;
mod tidy;

pub use convert::{Form, convert};
pub use tidy::tidy;

use super::Span;

/// Text to put in the place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}
