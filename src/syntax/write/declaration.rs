//! The lengths in the declaration of a list, as C, Rust, C# and Go write them.

use crate::syntax::size::numbers;
use crate::syntax::span::{Span, shifted, span_in};

/// After one of these, `levels[3] =` assigns to an item and declares nothing.
const STATEMENT_WORDS: [&str; 6] = ["else", "do", "then", "return", "and", "or"];

/// The lengths that the text before a list declares for it, the outermost first. One that is left
/// out, or is no plain number, is `None`.
pub fn lengths(before: &str) -> Vec<Option<(Span, usize)>> {
    let assigned = before.trim_end_matches(|c: char| c.is_whitespace() || c == '&');
    // C++ needs no `=`.
    let declared = assigned.strip_suffix('=').unwrap_or(assigned).trim_end();
    let lengths = [in_c_sharp, in_c, in_go, in_rust]
        .iter()
        .find_map(|language| language(declared))
        .unwrap_or_default();
    let number = |length: &str| {
        let (digits, value) =
            numbers(length).next().filter(|(digits, _)| digits.len() == length.len())?;
        Some((shifted(&digits, span_in(before, length).start), value))
    };
    lengths.into_iter().map(|length| number(length.trim())).collect()
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// `const char *map[4][7]`
fn in_c(mut declared: &str) -> Option<Vec<&str>> {
    let mut lengths = Vec::new();
    while let Some(rest) = declared.strip_suffix(']') {
        let (rest, length) = rest.rsplit_once('[')?;
        lengths.insert(0, length);
        declared = rest.trim_end_matches(' ');
    }
    let before_name = declared.trim_end_matches(is_in_name);
    let type_words = before_name.trim_end_matches([' ', '\t', '*']);
    let last_word = &type_words[type_words.trim_end_matches(is_in_name).len()..];
    let has_type = !last_word.is_empty() && !STATEMENT_WORDS.contains(&last_word);
    (has_type && before_name.len() < declared.len() && !lengths.is_empty()).then_some(lengths)
}

/// `new int[4, 7]`
fn in_c_sharp(declared: &str) -> Option<Vec<&str>> {
    let (before, lengths) = declared.strip_suffix(']')?.rsplit_once('[')?;
    let is_new = before.trim_end_matches(is_in_name).ends_with("new ");
    (is_new && lengths.contains(',')).then(|| lengths.split(',').collect())
}

/// `[4][7]int`
fn in_go(declared: &str) -> Option<Vec<&str>> {
    let mut lengths = Vec::new();
    let mut before = declared.trim_end_matches(is_in_name);
    let has_type = before.len() < declared.len();
    while let Some((rest, length)) = before.strip_suffix(']').and_then(|rest| rest.rsplit_once('['))
    {
        lengths.insert(0, length);
        before = rest;
    }
    (has_type && !lengths.is_empty()).then_some(lengths)
}

/// `const MAP: [[u8; 7]; 4]`, or `&[[u8; 7]]`
fn in_rust(declared: &str) -> Option<Vec<&str>> {
    let (_, written_type) = declared.rsplit_once(':')?;
    let mut array = written_type.trim_start_matches(['&', ' ']);
    let mut lengths = Vec::new();
    while let Some(inner) = array.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let sized = inner.rsplit_once(';').filter(|(_, length)| !length.contains(']'));
        let (item, length) = sized.unwrap_or((inner, &inner[inner.len()..]));
        lengths.push(length);
        array = item.trim_start_matches(['&', ' ']);
    }
    (!written_type.contains(['\n', '='])).then_some(lengths)
}
