//! Rows in a declared legend with blanks or commas between their tiles, as in `1 4 2 3 1`.

use crate::syntax::legend::Legend;

/// Two numbers are likelier to be a size than a row.
const LEAST_TILES: usize = 3;

/// What stands between the separators of a row, without the quotes round it.
pub fn words(row: &str, legend: Legend) -> impl Iterator<Item = &str> + Clone {
    let is_sign = move |sign, signs: &str| signs.contains(sign) && legend.tile(sign).is_none();
    // A space that is floor still parts tiles, where the row cannot be plain.
    let do_spaces_part = legend.has_words() || row.contains(|sign| is_sign(sign, ","));
    let is_separator = move |sign| is_sign(sign, " \t,;[]{}") || sign == ' ' && do_spaces_part;
    let mut rest = row;
    std::iter::from_fn(move || {
        let is_bare_space = legend.pads_rows() && rest.starts_with(", ,");
        rest = if is_bare_space { &rest[1..] } else { rest.trim_start_matches(is_separator) };
        let first = rest.chars().next()?;
        let (word, after) = match is_sign(first, "'\"").then(|| rest[1..].split_once(first)) {
            _ if is_bare_space => rest.split_at(1),
            Some(Some(quoted)) => quoted,
            _ => rest.split_at(rest.find(is_separator).unwrap_or(rest.len())),
        };
        rest = after;
        Some(word)
    })
}

/// The letters of a row's squares.
pub fn letters(row: &str, legend: Legend) -> Vec<char> {
    let words = words(row, legend);
    if legend.has_words() {
        words.map(|word| legend.letter_of(word)).collect()
    } else {
        words.flat_map(str::chars).collect()
    }
}

/// Whether most of the row is tiles that stand alone.
pub fn is_spaced(row: &str, legend: Legend) -> bool {
    let tiles = words(row, legend).filter(|word| legend.is_tile(word)).count();
    tiles >= LEAST_TILES && 2 * tiles > words(row, legend).count()
}
