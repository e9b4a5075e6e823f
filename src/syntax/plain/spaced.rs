//! Rows in a declared legend with blanks or commas between their tiles, as in `1 4 2 3 1`.

use crate::syntax::legend::Legend;

/// Two numbers are likelier to be a size than a row.
const LEAST_TILES: usize = 3;

/// What stands between the separators of a row, without the quotes round it. Two commas with only
/// blanks between them have an empty word, as a spreadsheet writes an empty cell.
pub fn words(row: &str, legend: Legend) -> Vec<&str> {
    let is_sign = |sign, signs: &str| signs.contains(sign) && legend.tile(sign).is_none();
    // A space that is floor still parts tiles, where the row cannot be plain.
    let do_spaces_part = legend.has_words() || row.contains(|sign| is_sign(sign, ","));
    let is_separator = |sign| is_sign(sign, " \t,;[]{}") || sign == ' ' && do_spaces_part;
    let mut words = Vec::new();
    let mut rest = row;
    while let Some(start) = rest.find(|sign| !is_separator(sign)) {
        let (gap, from_word) = rest.split_at(start);
        // Some programs start a row with its comma, unless an empty cell is a tile.
        let parting_commas = usize::from(!words.is_empty() || !legend.is_tile(""));
        let commas = gap.match_indices(',').skip(parting_commas);
        words.extend(commas.map(|(at, _)| &gap[at..at]));
        let quote = from_word.chars().next().filter(|&first| is_sign(first, "'\""));
        let bare = || from_word.split_at(from_word.find(is_separator).unwrap_or(from_word.len()));
        let (word, after) =
            quote.and_then(|quote| from_word[1..].split_once(quote)).unwrap_or_else(bare);
        words.push(word);
        rest = after;
    }
    words
}

/// The text of each square of a row. Unless the legend has words, each character is one, so `11`
/// for `1 1` makes its row too long.
pub fn squares(row: &str, legend: Legend) -> impl Iterator<Item = &str> {
    words(row, legend).into_iter().flat_map(move |word| {
        let is_one = legend.has_words() || word.is_empty();
        let characters = word.split_inclusive(move |_| !is_one);
        word.is_empty().then_some(word).into_iter().chain(characters)
    })
}

/// Whether most of the row is tiles that stand alone.
pub fn is_spaced(row: &str, legend: Legend) -> bool {
    let words = words(row, legend);
    let tiles = words.iter().filter(|word| legend.is_tile(word)).count();
    tiles >= LEAST_TILES && 2 * tiles > words.len()
}
