//! Plain text: boards with a row on each line, and the lists and notes between them.

mod blocks;
pub mod coded;
mod counts;
mod gap;
pub mod line;
pub mod notes;
mod paragraph;
pub mod rows;
mod spaced;
pub mod stray;
pub mod titles;
pub mod uva;

use super::dialect::Dialect;
use super::literal;
use super::section::Section;

/// Finds the boards, then gives each the text that belongs to it.
pub fn sections(text: &str, dialect: Dialect) -> Vec<Section> {
    let mut sections = blocks::boards(text, dialect);
    literal::object::attach_objects(text, &mut sections, dialect.may_be_program);
    uva::attach_size_lines(text, &mut sections);
    stray::attach_lost_rows(text, &mut sections);
    titles::attach_notes(text, &mut sections);
    sections
}
