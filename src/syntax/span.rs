//! Places in a text, and changes to them.

/// A range of bytes. In a plan or a level it counts from the start of the section.
pub type Span = std::ops::Range<usize>;

/// Where `part`, which must be a slice of `text`, lies in it.
pub fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// A span of a section as a span of the document, where the section starts at `by`.
pub fn shifted(span: &Span, by: usize) -> Span {
    span.start + by..span.end + by
}

/// Text to put in the place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub(super) fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub(super) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    /// The text after the edits. `None` unless they are in order and apart.
    pub fn apply(text: &str, edits: &[Self]) -> Option<String> {
        let mut edited = String::with_capacity(text.len());
        let mut from = 0;
        for edit in edits {
            edited.extend([text.get(from..edit.span.start)?, &edit.text]);
            from = edit.span.end;
        }
        Some(edited + text.get(from..)?)
    }
}
