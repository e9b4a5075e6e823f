//! The two ways to tell rows from other text: by guessing, and by the tiles that `soko.toml` declares.

mod counts;
mod declared;
mod guessing;

pub use declared::Declared;
pub use guessing::Guessing;

use super::line::Line;
use crate::syntax::legend::Legend;
use crate::syntax::marks::Marks;
use crate::syntax::section::Container;
use crate::syntax::span::Span;

pub trait Reader: Copy {
    fn file_legend(self) -> Legend;

    /// Judges a line by itself.
    fn line(self, text: &str, span: Span) -> Line<'_>;

    /// The same, if a glance shows the span to be one whole row or empty. It may hold line ends.
    fn plain_row(self, _text: &str, _span: Span) -> Option<Line<'_>> {
        None
    }

    /// Makes headings of the lines among these rows that are a title or a number.
    fn set_headings_apart(self, text: &str, rows: &mut [Line]);

    /// Whether rows that touch are a board. `marks` are those of them all.
    fn are_a_board(self, text: &str, rows: &[Line], marks: Marks) -> bool;

    /// How a board's rows are written.
    fn container(self, rows: &[Line], marks: Marks, legend: Legend) -> Container;
}

/// A line as the reader for this legend judges it.
pub fn line(text: &str, span: Span, legend: Legend) -> Line<'_> {
    if legend.is_declared() {
        Declared { legend, may_be_program: false }.line(text, span)
    } else {
        Guessing { usual_legend: legend }.line(text, span)
    }
}
