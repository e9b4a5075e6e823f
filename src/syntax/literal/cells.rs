//! The squares in a string or in a row of numbers.

use super::tokens::{Kind, Token, Tokens, is_quote};
use crate::syntax::span::Span;

/// The span of each character of a string. An escape is one.
pub fn cells(text: &str, mut rest: Span) -> impl Iterator<Item = Span> + Clone {
    std::iter::from_fn(move || {
        let letters = &text[rest.clone()];
        let count = match letters.as_bytes() {
            [] => return None,
            // A character past U+FFFF is a pair of escapes.
            [
                b'\\',
                b'u',
                b'd' | b'D',
                b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
                _,
                _,
                b'\\',
                b'u',
                ..,
            ] => 12,
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => 1,
        };
        let cell =
            rest.start..rest.start + letters.chars().take(count).map(char::len_utf8).sum::<usize>();
        rest.start = cell.end;
        Some(cell)
    })
}

pub fn is_one_tile(text: &str, string: Span) -> bool {
    cells(text, string).take(2).count() == 1
}

/// Digits before a quote are a string that has lost its other one.
pub fn is_number(text: &str, token: &Token) -> bool {
    token.kind == Kind::Other
        && text[token.span.clone()].starts_with(|c: char| c.is_ascii_digit())
        && !text[token.span.end..].starts_with(is_quote)
}

/// Reads past a row of numbers and what ends it, and counts them. A flat list that is laid out as a
/// rectangle is a whole board and no row, so it counts as none.
pub fn numbers(text: &str, tokens: &mut Tokens) -> usize {
    let mut lines: Vec<usize> = Vec::new();
    while let Some(number) = tokens.next_item().filter(|token| is_number(text, token)) {
        match lines.last_mut() {
            Some(count) if !number.starts_line => *count += 1,
            _ => lines.push(1),
        }
    }
    let is_rectangle = lines.len() >= 3 && lines.iter().all(|&count| count == lines[0].max(3));
    if is_rectangle { 0 } else { lines.iter().sum() }
}
