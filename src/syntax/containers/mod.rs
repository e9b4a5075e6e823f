//! The forms that a board is written in. Each has one reader, which finds its boards in a
//! document and gives the [`Places`] of one of them.

mod coded;
mod list;
mod list_tokens;
pub(super) mod plain;
pub(super) mod slc;
mod stray;
pub(super) mod uva;
mod walk;

pub(super) use list_tokens::{is_quote, list_could_go_on};

use super::line::trim;
use super::line_index::line_end;
use super::{Fault, Notation, Places, Plan, Section, span_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Container {
    /// A row on each line.
    Plain(plain::Layout),
    /// The same, under a size line.
    Uva(plain::Layout),
    /// Run-length code.
    Coded,
    /// A list of row strings.
    RowList,
    /// A list of lists of tiles.
    TileList,
    /// An XML element.
    Slc,
    /// Broken or too large; the plan has the fault.
    Refused,
}

/// The boards of any document but XML.
pub(super) fn find_in_lines(text: &str, tie_break: Notation) -> Vec<Section> {
    let mut sections = walk::boards(text, tie_break);
    uva::attach_size_lines(text, &mut sections);
    stray::attach_lost_rows(text, &mut sections);
    sections
}

/// The places of a section's squares. The error is `None` if the plan has the fault already.
pub(super) fn places(text: &str, plan: &Plan) -> Result<Places, Option<Fault>> {
    let (body, notation) = (plan.body.clone(), plan.notation);
    let places = match plan.container {
        Container::Plain(layout) => plain::places(text, body, layout, notation),
        Container::Uva(layout) => plain::places(text, uva::rows(text, body), layout, notation),
        Container::Coded => coded::places(text, body, notation),
        Container::RowList | Container::TileList => {
            list::places(text, body, plan.container, notation)
        }
        Container::Slc => slc::places(text),
        Container::Refused => return Err(None),
    };
    places.map_err(|limit| Some(Fault::too_large(no_places(text, plan).first_row, limit)))
}

/// The places of a board whose squares cannot be read.
pub(super) fn no_places(text: &str, plan: &Plan) -> Places {
    let body = &text[plan.body.clone()];
    let mut places = Places::of_bytes(plan.notation, plan.body.clone(), 0);
    places.first_row = span_in(text, trim(&body[..line_end(body, 0)]));
    places
}

/// The character that one square's text stands for, which may be an escape.
pub(super) fn letter_of(cell: &str) -> char {
    let mut letters = cell.chars();
    let letter = match (letters.next(), letters.next()) {
        (Some('&'), Some(_)) => slc::unescaped(cell),
        (Some('\\'), Some(_)) => list::unescaped(cell),
        (letter, _) => letter,
    };
    letter.unwrap_or(char::REPLACEMENT_CHARACTER)
}
