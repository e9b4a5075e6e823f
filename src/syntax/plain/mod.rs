//! Plain text: boards with a row on each line, and the lists and notes between them.

mod blocks;
pub mod coded;
mod gap;
pub mod line;
mod line_scanner;
pub mod notes;
mod paragraph;
pub mod reader;
pub mod rows;
mod spaced;
pub mod stray;
pub mod titles;
pub mod uva;

use self::reader::{Declared, Guessing};
use super::dialect::Dialect;
use super::literal;
use super::section::Section;

/// Finds the boards, then gives each the text that belongs to it.
pub fn sections(text: &str, dialect: Dialect) -> Vec<Section> {
    let legend = dialect.file_legend;
    let may_be_program = dialect.may_be_program();
    let mut sections = if legend.is_declared() {
        blocks::boards(text, Declared { legend, may_be_program })
    } else {
        blocks::boards(text, Guessing { usual_legend: legend })
    };
    literal::object::attach_objects(text, &mut sections, may_be_program);
    uva::attach_size_lines(text, &mut sections);
    stray::attach_lost_rows(text, &mut sections);
    titles::attach_notes(text, &mut sections);
    sections
}
