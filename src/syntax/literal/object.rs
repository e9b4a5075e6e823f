//! The object round a board, whose other members are the level's fields.

use super::tokens::{Kind, Token, Tokens};
use crate::syntax::lines::trim;
use crate::syntax::note::{Note, Role};
use crate::syntax::section::{NotePlace, Section};
use crate::syntax::span::{Span, span_in};

/// An open bracket.
struct Frame {
    /// Where it is, or the comment above it.
    start: usize,
    is_object: bool,
    /// Whether it or any bracket round it opens an object.
    is_in_object: bool,
    /// The first section after it.
    first: usize,
    holds_board: bool,
}

/// Widens each section that is a member of an object over the whole object, if that holds no other
/// board. Any other list in an object or a program gets its key and the comment above it.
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
        let (mut comment, mut member, mut previous) = (None, None, Kind::Other);
        while let Some(Token { kind, span, starts_line, .. }) = tokens.next() {
            comment = comment.filter(|_| !starts_line || previous == Kind::Comment);
            match kind {
                Kind::Open => {
                    let has_key = || tokens.clone().read().is_some_and(|it| it.kind == Kind::Key);
                    let is_object = text[..span.end].ends_with('{') && has_key();
                    let is_in_object = is_object || open.last().is_some_and(|it| it.is_in_object);
                    let start =
                        comment.take().filter(|_| previous == Kind::Comment).unwrap_or(span.start);
                    open.push(Frame {
                        start,
                        is_object,
                        is_in_object,
                        first: index,
                        holds_board: false,
                    });
                }
                Kind::Close => {
                    if let Some(own) =
                        open.pop().filter(|it| it.holds_board && it.first + 1 == index)
                    {
                        sections[own.first].span = own.start..span.end;
                        sections[own.first].plan.note_place = NotePlace::OwnObject;
                    }
                    comment = None;
                }
                Kind::Comment if starts_line => comment = Some(span.start),
                _ => {}
            }
            member = match kind {
                Kind::Key => Some(span.start),
                Kind::Open | Kind::Close | Kind::Comma => None,
                _ => member.filter(|_| !starts_line),
            };
            previous = kind;
        }
        let Some(section) = sections.get_mut(index) else { return };
        let is_in_code = may_be_program || open.last().is_some_and(|frame| frame.is_in_object);
        if is_in_code && section.plan.container.is_literal() {
            section.span.start = comment.or(member).unwrap_or(section.span.start);
            section.plan.note_place = NotePlace::Code;
        }
        open.last_mut().into_iter().for_each(|frame| frame.holds_board = frame.is_object);
    }
}

/// The members and comments of a section round its body.
pub fn notes(text: &str, body: &Span) -> Vec<Note> {
    let before = Tokens::new(&text[..body.start], 0);
    let the_body =
        Token { kind: Kind::Other, span: body.clone(), content: body.clone(), starts_line: false };
    let mut notes = Vec::new();
    // The present member: its key, then the tokens of its value.
    let (mut member, mut depth) = (Vec::new(), 0);
    for token in before.chain([the_body]).chain(Tokens::new(text, body.end)) {
        match token.kind {
            Kind::Comment => notes.extend(comment(text, &token, token.span.start < body.start)),
            Kind::Comma | Kind::Close if depth == 0 => {
                add_member(text, body, &std::mem::take(&mut member), &mut notes)
            }
            Kind::Key if depth == 0 => {
                add_member(text, body, &std::mem::replace(&mut member, vec![token]), &mut notes);
            }
            _ if member.is_empty() => {}
            kind => {
                depth = depth + usize::from(kind == Kind::Open) - usize::from(kind == Kind::Close);
                member.push(token);
            }
        }
    }
    add_member(text, body, &member, &mut notes);
    notes.sort_by_key(|note| note.span.start);
    notes
}

/// A comment on a line of its own before the board may be its title.
pub fn comment(text: &str, token: &Token, is_before_board: bool) -> Option<Note> {
    let said = Some(trim(&text[token.content.clone()])).filter(|said| !said.is_empty())?;
    let role = if is_before_board && token.starts_line { Role::Label } else { Role::Prose };
    Some(Note::new(role, token.span.clone(), span_in(text, said)))
}

fn add_member(text: &str, body: &Span, member: &[Token], notes: &mut Vec<Note>) {
    let [key, tokens @ ..] = member else { return };
    let Some(whole) =
        tokens.first().zip(tokens.last()).map(|(first, last)| first.span.start..last.span.end)
    else {
        return;
    };
    let name = &text[key.content.clone()];
    let note = |role, value| Note {
        role,
        span: key.span.start..whole.end,
        key: key.content.clone(),
        value,
    };
    let string = |value: Span| note(Role::of_field(name, &text[value.clone()]), value);
    let strings: Vec<Span> =
        tokens.iter().filter(|it| it.kind == Kind::String).map(|it| it.content.clone()).collect();
    let has_keys = tokens.iter().any(|token| token.kind == Kind::Key);
    let joined =
        strings.first().zip(strings.last()).map(|(first, last)| string(first.start..last.end));
    match joined {
        // `"12":` names its board, and `"rows":` does not.
        _ if whole.contains(&body.start) => {
            let label = Note::new(Role::Label, key.span.clone(), key.content.clone());
            notes.extend(name.contains(char::is_numeric).then_some(label));
        }
        Some(only) if tokens.len() == 1 && name.eq_ignore_ascii_case("name") => {
            notes.push(Note { role: Role::Label, ..only })
        }
        Some(only) if tokens.len() == 1 => notes.push(only),
        Some(moves) if !has_keys && matches!(moves.role, Role::Solution | Role::SavedGame) => {
            // `"solutions"` has several, and `"solution"` one in pieces.
            let are_several = name.ends_with("ions") || name.ends_with("games");
            if are_several {
                notes.extend(strings.into_iter().map(string))
            } else {
                notes.push(moves)
            }
        }
        _ => {
            let role = Role::of_field(name, "");
            notes.push(note(
                if is_nothing(&text[whole.clone()]) { Role::Field } else { role },
                whole.clone(),
            ));
        }
    }
}

pub fn is_nothing(value: &str) -> bool {
    matches!(value, "null" | "None" | "undefined" | "nil" | "[]")
}
