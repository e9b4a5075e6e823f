//! From text to levels with their places, and from levels to text.
//!
//! Reading has two steps, so that a keystroke costs one scan and one level. [`scan`] cuts a
//! document into [`Section`]s, one for each level. [`Level::read`] reads one, from nothing but
//! its text and its [`Plan`]. Neither fails: what is wrong with a level becomes its [`Fault`]s.

mod containers;
mod eight;
mod encoding;
mod fault;
mod level;
mod line;
mod line_index;
mod notation;
mod notes;
mod places;
mod rule;
mod run_length;
mod scan;
mod solution;
#[cfg(test)]
pub mod tests;
mod tiles;
mod variants;
mod write;

pub use encoding::decode;
pub use fault::{Fault, FaultKind, TooLarge};
pub use level::Level;
pub use line_index::LineIndex;
pub use notation::Notation;
pub use notes::{RecordedPushes, Title};
pub use places::Places;
pub use scan::{Plan, Section, scan};
pub use solution::StoredSolution;
pub use write::{Edit, Form, convert, tidy};

/// A range of bytes. In a [`Plan`] or a [`Level`] it counts from the start of the section.
pub type Span = std::ops::Range<usize>;

/// The size of the longest document that is read.
pub const MAX_DOCUMENT_BYTES: usize = 64 << 20;

/// The most squares that run-length code and padding may stand for in one document.
const MAX_UNWRITTEN_SQUARES: u64 = 16 << 20;

/// Where `part`, which must be a slice of `text`, lies in it.
fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// A span of a section as a span of the document, where the section starts at `by`.
pub fn shifted(span: &Span, by: usize) -> Span {
    span.start + by..span.end + by
}
