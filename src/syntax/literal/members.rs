//! What the objects and lists round some boards say besides those boards.

use std::mem::take;
use std::ops::Range;

use super::tokens::{Kind, Token, Tokens, is_quote};
use crate::syntax::lines::trim;
use crate::syntax::note::{Note, Role};
use crate::syntax::span::{Span, span_in};

/// A member, an item or a comment within brackets that hold boards.
pub struct Member {
    pub note: Note,
    pub kind: MemberKind,
    /// The indexes of the boards within the nearest brackets round the member, or else of all
    /// boards.
    pub boards: Range<usize>,
    /// How many pairs of brackets that hold boards are round the member.
    pub depth: usize,
    is_in_list: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum MemberKind {
    Field,
    /// The key of a member that holds these boards.
    KeyOf(Range<usize>),
    /// A comment, or an item of a list.
    Aside {
        starts_line: bool,
    },
}

/// The notes in a level's section.
pub fn notes_of_level(text: &str, body: &Span) -> Vec<Note> {
    let mut members = members(text, std::slice::from_ref(body));
    // `"12":` names its board, and `"rows":` does not.
    members.retain(|member| {
        !matches!(member.kind, MemberKind::KeyOf(_))
            || member.note.value(text).contains(char::is_numeric)
    });
    let is_aside = |member: &Member| matches!(member.kind, MemberKind::Aside { .. });
    for member in
        members.iter_mut().filter(|member| is_aside(member) && member.note.span.start > body.start)
    {
        member.note.role = Role::Prose;
    }
    // In a list, a comment above the board's object names it.
    let is_name = |member: &Member| {
        matches!(member.note.role, Role::Title | Role::Label)
            && !member.note.value.is_empty()
            && (!is_aside(member) || member.is_in_list)
    };
    let nearest = members.iter().filter(|member| is_name(member)).map(|member| member.depth).max();
    let note = |member: Member| match member.kind {
        // The name in an outer object is then the pack's.
        MemberKind::Field if is_name(&member) && Some(member.depth) < nearest => {
            Note { role: Role::Field, ..member.note }
        }
        _ => member.note,
    };
    members.into_iter().map(note).collect()
}

/// All that stands round these boards, in text order. The boards are in order and apart.
pub fn members(text: &str, boards: &[Span]) -> Vec<Member> {
    let mut walk = Walk {
        text,
        board_count: boards.len(),
        found: Vec::new(),
        open: Vec::new(),
        item: Vec::new(),
        depth: 0,
    };
    for (token, held) in tokens_with_their_boards(text, boards) {
        walk.take(token, held);
    }
    walk.end_item();
    walk.found.sort_by_key(|member| member.note.span.start);
    walk.found
}

/// Each board is one token, which holds itself. An opening bracket holds those before its partner.
fn tokens_with_their_boards(text: &str, boards: &[Span]) -> Vec<(Token, Range<usize>)> {
    let mut tokens: Vec<(Token, Range<usize>)> = Vec::new();
    let mut open = Vec::new();
    for index in 0..=boards.len() {
        let start = boards[..index].last().map_or(0, |previous| previous.end);
        let end = boards.get(index).map_or(text.len(), |next| next.start);
        for token in Tokens::new(&text[..end], start) {
            let mut held = index..index;
            if token.kind == Kind::Open {
                open.push(tokens.len());
                held.end = boards.len();
            } else if token.kind == Kind::Close
                && let Some(partner) = open.pop()
            {
                tokens[partner].1.end = index;
            }
            tokens.push((token, held));
        }
        if let Some(board) = boards.get(index) {
            let span = board.clone();
            let content = board.clone();
            let token = Token { kind: Kind::Other, span, content, starts_line: false };
            tokens.push((token, index..index + 1));
        }
    }
    tokens
}

struct Walk<'a> {
    text: &'a str,
    board_count: usize,
    found: Vec<Member>,
    /// The open brackets that hold boards.
    open: Vec<Bracket>,
    /// The tokens of the member or the item that is being read.
    item: Vec<Token>,
    /// How many brackets are open within the item that is being read.
    depth: usize,
}

struct Bracket {
    boards: Range<usize>,
    is_list: bool,
    /// Whether the bracket starts with a key, as an object does and a block of code does not.
    is_object: Option<bool>,
}

impl Walk<'_> {
    fn take(&mut self, token: Token, held: Range<usize>) {
        if token.kind == Kind::Comment {
            return self.add_comment(&token);
        }
        if let Some(bracket) = self.open.last_mut() {
            bracket.is_object.get_or_insert(token.kind == Kind::Key);
        }
        match token.kind {
            _ if !held.is_empty() => self.enter(&token, held),
            Kind::Comma | Kind::Key | Kind::Close if self.depth == 0 => {
                self.end_item();
                match token.kind {
                    Kind::Key => self.item.push(token),
                    Kind::Close => _ = self.open.pop(),
                    _ => {}
                }
            }
            kind => {
                self.depth += usize::from(kind == Kind::Open);
                self.depth -= usize::from(kind == Kind::Close);
                self.item.push(token);
            }
        }
    }

    /// Takes a board, or a bracket that holds some.
    fn enter(&mut self, token: &Token, boards: Range<usize>) {
        if self.is_item_complete_above(token) {
            self.end_item();
        }
        if let Some(key) = take(&mut self.item).first().filter(|first| first.kind == Kind::Key) {
            let note = Note::new(Role::Label, key.span.clone(), key.content.clone());
            self.add(note, MemberKind::KeyOf(boards.clone()));
        }
        if token.kind == Kind::Open {
            let is_list = &self.text[token.content.clone()] == "[";
            self.open.push(Bracket { boards, is_list, is_object: None });
        }
    }

    /// Whether the member has a value of its own, as `author: Ann` has on the line above a board.
    fn is_item_complete_above(&self, token: &Token) -> bool {
        let [_, .., last] = &self.item[..] else { return false };
        let leads_on = last.kind != Kind::String
            && self.text[..last.span.end].ends_with(|c| is_quote(c) || "=\\|".contains(c));
        !leads_on && self.text[last.span.end..token.span.start].contains(['\n', '\r'])
    }

    fn add(&mut self, note: Note, kind: MemberKind) {
        let boards = self.open.last().map_or(0..self.board_count, |bracket| bracket.boards.clone());
        let is_in_list = self.open.last().is_some_and(|bracket| bracket.is_list);
        self.found.push(Member { note, kind, boards, depth: self.open.len(), is_in_list });
    }

    /// A comment that is a line of its own may be a title.
    fn add_comment(&mut self, token: &Token) {
        let comment = trim(&self.text[token.content.clone()]);
        if !comment.is_empty() {
            let is_code =
                comment.ends_with([';', ',']) || comment.contains("[\"") || comment.contains("['");
            let is_label = token.starts_line && !is_code && !comment.contains(['\n', '\r']);
            let role = if is_label { Role::Label } else { Role::Prose };
            let note = Note::new(role, token.span.clone(), span_in(self.text, comment));
            self.add(note, MemberKind::Aside { starts_line: token.starts_line });
        }
    }

    fn end_item(&mut self) {
        let item = take(&mut self.item);
        let Some(bracket) = self.open.last() else { return };
        match &item[..] {
            [key, value @ ..] if key.kind == Kind::Key && bracket.is_object == Some(true) => {
                for note in fields(self.text, key, value) {
                    self.add(note, MemberKind::Field);
                }
            }
            [first, ..]
                if bracket.is_list && item.iter().any(|token| token.kind == Kind::String) =>
            {
                let span = first.span.start..item[item.len() - 1].span.end;
                let value = if item.len() == 1 { first.content.clone() } else { span.clone() };
                self.add(
                    Note::new(Role::Prose, span, value),
                    MemberKind::Aside { starts_line: true },
                );
            }
            _ => {}
        }
    }
}

/// The notes that one member of an object makes.
fn fields(text: &str, key: &Token, tokens: &[Token]) -> Vec<Note> {
    let Some((first, last)) = tokens.first().zip(tokens.last()) else { return Vec::new() };
    let whole = first.span.start..last.span.end;
    let name = &text[key.content.clone()];
    let note = |role, value| Note {
        role,
        span: key.span.start..whole.end,
        key: key.content.clone(),
        value,
    };
    let string = |value: Span| note(Role::of_field(name, &text[value.clone()]), value);
    let strings: Vec<Span> = tokens
        .iter()
        .filter(|token| token.kind == Kind::String)
        .map(|token| token.content.clone())
        .collect();
    let has_keys = tokens.iter().any(|token| token.kind == Kind::Key);
    let joined =
        strings.first().zip(strings.last()).map(|(first, last)| string(first.start..last.end));
    match joined {
        Some(only) if tokens.len() == 1 && name.eq_ignore_ascii_case("name") => {
            vec![Note { role: Role::Label, ..only }]
        }
        Some(only) if tokens.len() == 1 => vec![only],
        Some(moves) if !has_keys && moves.role.is_game() => {
            // `"solutions"` has several, and `"solution"` one in pieces.
            let are_several = name.ends_with("ions") || name.ends_with("games");
            if are_several { strings.into_iter().map(string).collect() } else { vec![moves] }
        }
        _ if is_nothing(&text[whole.clone()]) => vec![note(Role::Field, whole.clone())],
        _ => vec![note(Role::of_field(name, ""), whole.clone())],
    }
}

pub fn is_null(value: &str) -> bool {
    matches!(value, "null" | "None" | "undefined" | "nil")
}

pub fn is_nothing(value: &str) -> bool {
    is_null(value) || value == "[]"
}
