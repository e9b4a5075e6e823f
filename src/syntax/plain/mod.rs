//! Plain text: boards with a row on each line, and the lists and notes between them.

mod blocks;
pub mod coded;
mod gap;
mod habit;
pub mod line;
mod line_scanner;
pub mod notes;
mod paragraph;
mod quotes;
pub mod reader;
pub mod rows;
mod sharing;
mod spaced;
pub mod stray;
pub mod titles;
pub mod uva;

use self::reader::{Declared, Guessing};
use super::dialect::Dialect;
use super::literal;
use super::section::Section;
use crate::board::Board;

/// Finds the boards, then gives each the text that belongs to it. `board_of` reads the board of
/// a section, which is seldom needed for that.
pub fn sections(
    text: &str,
    dialect: Dialect,
    board_of: impl Fn(&Section) -> Option<Board>,
) -> Vec<Section> {
    let legend = dialect.file_legend;
    let may_be_program = dialect.may_be_program();
    let mut sections = if legend.is_declared() {
        blocks::boards(text, Declared { legend, may_be_program })
    } else {
        blocks::boards(text, Guessing { usual_legend: legend })
    };
    literal::block_comments::drop_boards_in_them(text, dialect.kind, &mut sections);
    for Section { plan, .. } in &mut sections {
        plan.may_be_in_program = may_be_program || plan.is_in_quotes;
    }
    literal::object::attach_objects(text, &mut sections, may_be_program);
    uva::attach_size_lines(text, &mut sections);
    stray::attach_lost_rows(text, &mut sections);
    sharing::attach_notes(text, &mut sections, board_of);
    sections
}
