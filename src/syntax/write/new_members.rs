//! Where and how records are added to a board's own object.

use std::collections::HashSet;

use super::change::Change;
use super::site::Site;
use crate::syntax::dialect::FileKind;
use crate::syntax::escapes::Escapes;
use crate::syntax::lines::{line_end, line_start};
use crate::syntax::literal::tokens::{Kind, Token, Tokens, is_quote};

/// The innermost object round a board, and its style.
pub struct Object<'a> {
    site: &'a Site<'a>,
    first_key: Token,
    /// Its own, in lower case.
    keys: HashSet<String>,
    /// Where its last member ends.
    end: usize,
    has_trailing_comma: bool,
    closing_brace: usize,
    /// Whether it is members with commas between them, and not a class, a block or prose in braces.
    is_literal: bool,
}

impl<'a> Object<'a> {
    pub fn round_board(site: &'a Site<'a>) -> Option<Self> {
        let Site { text, plan, .. } = site;
        let first_key = first_key(&text[..plan.body.start])?;
        let body = plan.body.clone();
        let board =
            Token { kind: Kind::Other, span: body.clone(), content: body, starts_line: false };
        let before = Tokens::new(&text[..plan.body.start], first_key.span.start);
        let tokens = before.chain([board]).chain(Tokens::new(text, plan.body.end));
        let mut keys = HashSet::new();
        let mut depth = 0;
        let mut end = first_key.span.end;
        let mut previous = Kind::Comma;
        let mut is_literal = true;
        for token in tokens.filter(|token| token.kind != Kind::Comment) {
            let is_after_comma = previous == Kind::Comma;
            is_literal &= depth > 0 || may_follow(previous, &token, text);
            // In JavaScript, a name by itself is a member too.
            if depth == 0 && (token.kind == Kind::Key || is_after_comma) {
                keys.insert(Escapes::Backslash.undo(&text[token.content]).to_lowercase());
            }
            match token.kind {
                Kind::Close if depth == 0 => {
                    let closing_brace = token.span.start;
                    return Some(Self {
                        site,
                        first_key,
                        keys,
                        end,
                        has_trailing_comma: is_after_comma,
                        closing_brace,
                        is_literal: is_literal && text[closing_brace..].starts_with('}'),
                    });
                }
                Kind::Close => depth -= 1,
                Kind::Open => depth += 1,
                _ => {}
            }
            previous = token.kind;
            end = if previous == Kind::Comma { end } else { token.span.end };
        }
        None
    }

    /// Whether another member would leave the file as valid as it is.
    pub fn is_open(&self) -> bool {
        let kind = self.site.pack.dialect().kind;
        self.is_literal && !matches!(kind, FileKind::Program { has_open_objects: false, .. })
    }

    /// A string, in the quotes that the object uses.
    pub fn quoted(&self, value: &str) -> String {
        let mut letters = self.site.text[self.first_key.span.start..].chars();
        let quote = letters.find(|&c| is_quote(c) && c.is_ascii()).unwrap_or('"');
        format!("{quote}{value}{quote}")
    }

    /// The key for a heading. It has a number if it is taken, since a program would keep only one of two.
    pub fn unused_key(&self, heading: &str) -> String {
        let name = heading.to_lowercase();
        let name = if self.has_bare_keys() { name.replace(' ', "_") } else { name };
        let numbered = (2..).map(|number| format!("{name}{number}"));
        let mut names = [name.clone()].into_iter().chain(numbered);
        names.find(|name| !self.keys.contains(name)).expect("the numbers never end")
    }

    fn has_bare_keys(&self) -> bool {
        self.first_key.span.start == self.first_key.content.start
    }

    /// Adds members after the last. Each has its key, and its value as it is to be written.
    pub fn add(&self, members: &[(String, String)]) -> Vec<Change> {
        let text = self.site.text;
        let first = &self.first_key;
        let space = if text[first.span.end..].starts_with(char::is_whitespace) { " " } else { "" };
        let indent = &text[line_start(text, first.span.start)..first.span.start];
        let gap = if first.starts_line {
            [self.site.line_break(), indent].concat()
        } else {
            space.to_owned()
        };
        let member = |(key, value): &(String, String)| {
            let key = if self.has_bare_keys() { key.clone() } else { self.quoted(key) };
            format!("{gap}{key}:{space}{value}")
        };
        let added = members.iter().map(member).collect::<Vec<_>>().join(",");
        let insert = |at, added: String| Change::Insert(self.site.start() + at, added);
        // New lines go after the last member's, which may have a comment.
        let last_line_end = line_end(text, self.end);
        match (first.starts_line && last_line_end < self.closing_brace, self.has_trailing_comma) {
            (true, true) => vec![insert(last_line_end, added + ",")],
            (true, false) => vec![insert(self.end, ",".to_owned()), insert(last_line_end, added)],
            (false, _) => vec![insert(self.end, format!(",{added}"))],
        }
    }
}

/// Whether a token can stand in an object literal, after one of the `previous` kind.
fn may_follow(previous: Kind, token: &Token, text: &str) -> bool {
    let rest = &text[token.span.start..];
    match (previous, token.kind) {
        (Kind::Comma, _) => true,
        (_, Kind::Key) => false,
        (Kind::Key, _) => true,
        _ if token.starts_line && rest.starts_with(char::is_alphanumeric) => false,
        _ => !rest.starts_with(';') && !rest.starts_with("= "),
    }
}

/// The first key of the innermost object that is still open at the end of a text.
fn first_key(text: &str) -> Option<Token> {
    let mut open: Vec<Option<Token>> = Vec::new();
    let mut tokens = Tokens::new(text, 0);
    while let Some(token) = tokens.read() {
        match token.kind {
            Kind::Open => open.push(tokens.clone().read().filter(|first| first.kind == Kind::Key)),
            Kind::Close => _ = open.pop(),
            _ => {}
        }
    }
    open.into_iter().flatten().next_back()
}
