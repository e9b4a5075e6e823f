//! The object round a board, which is part of its level.

use super::tokens::{Kind, Token, Tokens};
use crate::syntax::section::{NotePlace, Section};

/// An open bracket.
struct Frame {
    /// Where the bracket is, or the comment above it.
    start: usize,
    is_object: bool,
    is_call: bool,
    /// Whether this bracket or any bracket round it opens an object.
    is_in_object: bool,
    /// The index of the first section after the bracket.
    first: usize,
    /// Whether a board is directly within the bracket, or within calls, as in `dedent("""…""")`.
    holds_board: bool,
}

/// Widens each section over the outermost object that holds it and no other board.
/// Any other list in an object or a program gets its key and the comment above it.
pub fn attach_objects(text: &str, sections: &mut [Section], may_be_program: bool) {
    if !may_be_program && !text.contains('{') {
        return;
    }
    let mut open: Vec<Frame> = Vec::new();
    for index in 0..=sections.len() {
        let start = index.checked_sub(1).map_or(0, |previous| sections[previous].plan.body.end);
        let end = sections.get(index).map_or(text.len(), |next| next.plan.body.start);
        let mut tokens = Tokens::new(&text[..end], start);
        // Where the comment above the present line starts, and where the present member does.
        let mut comment = None;
        let mut member = None;
        let mut previous = Kind::Other;
        while let Some(Token { kind, span, starts_line, .. }) = tokens.next() {
            if starts_line && previous != Kind::Comment {
                comment = None;
            }
            match kind {
                Kind::Open => {
                    let has_key =
                        || tokens.clone().read().is_some_and(|token| token.kind == Kind::Key);
                    let is_object = text[..span.end].ends_with('{') && has_key();
                    let is_in_object =
                        is_object || open.last().is_some_and(|frame| frame.is_in_object);
                    let start =
                        comment.take().filter(|_| previous == Kind::Comment).unwrap_or(span.start);
                    open.push(Frame {
                        start,
                        is_object,
                        is_call: text[..span.end].ends_with('('),
                        is_in_object,
                        first: index,
                        holds_board: false,
                    });
                }
                Kind::Close => {
                    let closed = open.pop();
                    if let Some(closed) = &closed
                        && let Some(outer) = open.last_mut()
                    {
                        outer.holds_board |= closed.is_call && closed.holds_board;
                    }
                    if let Some(object) =
                        closed.filter(|frame| frame.is_object && frame.first + 1 == index)
                    {
                        let section = &mut sections[object.first];
                        // Further in, plain rows are in a string that has its own lines of notes.
                        if object.holds_board || section.plan.note_place != NotePlace::Lines {
                            section.span = object.start..span.end;
                            section.plan.note_place = NotePlace::OwnObject;
                        }
                    }
                    comment = None;
                }
                Kind::Comment if starts_line => comment = Some(span.start),
                _ => {}
            }
            member = match kind {
                Kind::Key => Some(span.start),
                Kind::Open | Kind::Close | Kind::Comma => None,
                _ if starts_line => None,
                _ => member,
            };
            previous = kind;
        }
        let Some(section) = sections.get_mut(index) else { return };
        let is_in_code = may_be_program || open.last().is_some_and(|frame| frame.is_in_object);
        if is_in_code && section.plan.container.is_literal() {
            section.span.start = comment.or(member).unwrap_or(section.span.start);
            section.plan.note_place = NotePlace::Code;
        }
        if let Some(frame) = open.last_mut() {
            frame.holds_board = true;
        }
    }
}
