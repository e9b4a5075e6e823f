//! The object round a board, whose other members are the level's fields.

use super::tokens::{Kind, Token, Tokens};
use crate::syntax::lines::trim;
use crate::syntax::note::{Note, Role};
use crate::syntax::section::{Section, Setting};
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

/// Widens each section that is a member of an object over its key, or over the whole object if
/// that holds no other board.
pub fn attach_objects(text: &str, sections: &mut [Section]) {
    if !text.contains('{') {
        return;
    }
    let mut open: Vec<Frame> = Vec::new();
    for index in 0..=sections.len() {
        let start = index.checked_sub(1).map_or(0, |previous| sections[previous].plan.body.end);
        let end = sections.get(index).map_or(text.len(), |next| next.plan.body.start);
        let mut tokens = Tokens::new(&text[..end], start);
        // Where a comment right above starts, and where the present member does.
        let (mut comment, mut member) = (None, None);
        while let Some(Token { kind, span, starts_line, .. }) = tokens.next() {
            match kind {
                Kind::Open => {
                    let has_key =
                        || tokens.clone().read().is_some_and(|next| next.kind == Kind::Key);
                    let is_object = text[..span.end].ends_with('{') && has_key();
                    let is_in_object = is_object || open.last().is_some_and(|it| it.is_in_object);
                    let start = comment.unwrap_or(span.start);
                    member = None;
                    open.push(Frame {
                        start,
                        is_object,
                        is_in_object,
                        first: index,
                        holds_board: false,
                    });
                }
                Kind::Close => {
                    if let Some(frame) =
                        open.pop().filter(|it| it.holds_board && it.first + 1 == index)
                    {
                        sections[frame.first].span = frame.start..span.end;
                        sections[frame.first].plan.setting = Setting::OwnObject;
                    }
                    member = None;
                }
                Kind::Key => member = comment.or(Some(span.start)),
                Kind::Comma => member = None,
                _ => {}
            }
            comment = (kind == Kind::Comment && starts_line).then_some(span.start);
        }
        let Some((section, frame)) = sections.get_mut(index).zip(open.last_mut()) else { continue };
        frame.holds_board = frame.is_object;
        if frame.is_in_object && section.plan.container.is_literal() {
            section.span.start = member.or(comment).unwrap_or(section.span.start);
            section.plan.setting = Setting::SharedObject;
        }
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
    let [key, first, ..] = member else { return };
    let (name, last) = (&text[key.content.clone()], &member[member.len() - 1]);
    let note = |role, value| Note {
        role,
        span: key.span.start..last.span.end,
        key: key.content.clone(),
        value,
    };
    let is_moves = |role| matches!(role, Role::Solution | Role::SavedGame);
    let strings = member.iter().filter(|token| token.kind == Kind::String).map(|string| {
        note(Role::of_field(name, &text[string.content.clone()]), string.content.clone())
    });
    if (first.span.start..last.span.end).contains(&body.start) {
        // `"12":` names its board, and `"rows":` does not.
        notes.extend(
            name.contains(char::is_numeric)
                .then(|| Note::new(Role::Label, key.span.clone(), key.content.clone())),
        );
    } else if member.len() > 2 && strings.clone().any(|note| is_moves(note.role)) {
        notes.extend(strings.map(|note| Note { span: note.value.clone(), ..note }));
    } else {
        let value =
            if member.len() == 2 { first.content.clone() } else { first.span.start..last.span.end };
        let role = match Role::of_field(name, &text[value.clone()]) {
            _ if is_nothing(&text[first.span.start..last.span.end]) => Role::Field,
            Role::Field if name.eq_ignore_ascii_case("name") => Role::Label,
            role => role,
        };
        notes.push(note(role, value));
    }
}

pub fn is_nothing(value: &str) -> bool {
    matches!(value, "null" | "None" | "undefined" | "nil" | "[]")
}
