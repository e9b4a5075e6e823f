//! The squares in a string.

use crate::syntax::legend::Legend;
use crate::syntax::section::List;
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

/// The span of each square in a string of a list. Under a legend with words, that may be all of it.
pub fn squares(
    text: &str,
    string: Span,
    shape: List,
    legend: Legend,
) -> impl Iterator<Item = Span> {
    let is_one = legend.has_words() && shape.is_nested() || legend.is_word(&text[string.clone()]);
    let characters = (!is_one).then(|| cells(text, string.clone()));
    is_one.then_some(string).into_iter().chain(characters.into_iter().flatten())
}

pub fn is_one_tile(text: &str, string: Span, legend: Legend) -> bool {
    legend.is_word(&text[string.clone()]) || cells(text, string).take(2).count() == 1
}
