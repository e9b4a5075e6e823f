//! Tells a note from the code round a board, which is not converted.

use crate::syntax::dialect::Dialect;
use crate::syntax::note::Note;
use crate::syntax::plain::line::comment;
use crate::syntax::plain::uva;
use crate::syntax::section::Container;

/// Whether a line near a board in this container is part of the container, or of a program.
pub fn is_code(note: &Note, text: &str, container: Container, dialect: Dialect) -> bool {
    let line = &text[note.span.clone()];
    let is_comment = comment(line).is_some()
        || ["# ", "/*", "* ", "-- "].iter().any(|sign| line.starts_with(sign));
    match container {
        _ if is_comment || !note.key.is_empty() => false,
        _ if dialect.is_program() => true,
        Container::List(_) => opens_a_list(line) || !line.contains(char::is_alphanumeric),
        _ => uva::size(line) == Some(uva::END),
    }
}

/// `levels = [`, `grid =` or a code fence.
pub fn opens_a_list(line: &str) -> bool {
    line.starts_with("```") || line.ends_with(['{', '[', '(', '='])
}
