//! A level's own notes, and which of them is its title.

use super::line::comment;
use super::notes::{is_code, notes};
use super::uva;
use crate::board::Board;
use crate::syntax::grid::Grid;
use crate::syntax::lines::{has_blank_line, line_end, line_start, next_line_start};
use crate::syntax::note::{Note, Role};
use crate::syntax::section::Plan;
use crate::syntax::span::Span;

/// The notes above and below a section's board.
pub fn notes_around(text: &str, plan: &Plan, grid: &Grid, board: Option<&Board>) -> Vec<Note> {
    let body = &plan.body;
    if body.len() == text.len() {
        return Vec::new();
    }
    let mut above = notes(text, 0..line_start(text, body.start), board);
    let mut below = notes(text, next_line_start(text, line_end(text, body.end))..text.len(), board);
    match above.last_mut() {
        Some(last) if plan.has_keyed_title => {
            *last = Note::new(Role::Label, last.span.clone(), last.key.start..last.span.end);
        }
        Some(last) if is_size_of(grid, &text[last.span.clone()]) => last.role = Role::Size,
        _ => {}
    }
    if plan.may_be_in_program {
        take_code_for_no_title(text, &mut above);
    }
    // A second title starts a level that is commented out or not drawn yet, and its records.
    let is_another =
        |note: &Note| note.is_title() && has_blank_line(text, body.end..note.span.start);
    if let Some(title) = below.iter().position(is_another)
        && above.iter().any(Note::is_title)
    {
        below[title..]
            .iter_mut()
            .for_each(|note| *note = Note::new(Role::Prose, note.span.clone(), note.span.clone()));
    }
    above.append(&mut below);
    above
}

fn is_size_of(grid: &Grid, line: &str) -> bool {
    uva::size(line).is_some_and(|(one, other)| {
        let stated = [one as usize, other as usize];
        stated == [grid.width(), grid.height()] || stated == [grid.height(), grid.width()]
    })
}

/// Down to the line that opens the board's string, all but the comments is code.
fn take_code_for_no_title(text: &str, above: &mut [Note]) {
    let is_comment = |line: &str| comment(line).is_some() || line.starts_with("# ");
    let opens_a_string = |line: &str| {
        line.matches(['"', '`']).count() % 2 == 1
            || line.ends_with(" '")
            || line.contains("<<")
            || is_code(line)
    };
    let mut is_outside = false;
    for note in above.iter_mut().rev() {
        let line = &text[note.span.clone()];
        is_outside |= opens_a_string(line) && !is_comment(line);
        if is_outside && note.role == Role::Label && !is_comment(line) {
            note.role = Role::Prose;
        }
    }
}

pub fn is_comment_label(text: &str, note: &Note) -> bool {
    note.role == Role::Label && comment(&text[note.span.clone()]).is_some()
}

/// The note that gives a level its title.
pub fn chosen<'a>(text: &str, body: &Span, notes: &'a [Note]) -> Option<&'a Note> {
    let (above, below) = notes.split_at(notes.partition_point(|note| note.span.start < body.start));
    let touches = |note: &&Note| !has_blank_line(text, body.end..note.span.start);
    let field_below = below.iter().find(|note| note.is_title());
    (field_below.filter(touches))
        .or_else(|| above.iter().find(|note| note.is_title()))
        .or(field_below)
        .or_else(|| above.iter().rfind(|note| note.role == Role::Label))
        .or_else(|| below.first().filter(|note| is_comment_label(text, note)).filter(touches))
}
