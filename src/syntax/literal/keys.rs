//! What the key above a string says of it.

use crate::syntax::note::mentions;

/// The string under such a key is text, whatever it holds.
pub const PROSE_KEYS: [&str; 6] = ["title", "name", "note", "comment", "description", "header"];

/// Under such a key, a string of one row or a list of one column is a board too.
pub const BOARD_KEYS: [&str; 4] = ["grid", "board", "map", "rows"];

/// Whether the value that starts here has a key with one of these words.
pub fn is_under(text: &str, start: usize, words: &[&str]) -> bool {
    let before = text[..start].trim_end_matches(' ').strip_suffix(':').unwrap_or_default();
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(20))..];
    let key = before.rsplit([',', '{', '\n']).next().unwrap_or_default();
    words.iter().any(|word| mentions(key, word))
}

/// Whether the value that starts here is under one of [`BOARD_KEYS`] itself, or is assigned to it.
pub fn is_named_a_board(text: &str, start: usize) -> bool {
    let before = text[..start].trim_end().strip_suffix([':', '=']).unwrap_or_default();
    let key = before.trim_end_matches([' ', '"', '\'']);
    let name = &key[key.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..];
    BOARD_KEYS.iter().any(|word| name.eq_ignore_ascii_case(word))
}
