//! Rows in a declared legend with blanks or commas between their tiles, as in `1 4 2 3 1`.

use crate::syntax::legend::Legend;

/// Two numbers are likelier to be a size than a row.
const LEAST_TILES: usize = 3;

/// What stands between the separators of a row, or within the brackets of a flat list.
pub fn words(row: &str, legend: Legend) -> impl Iterator<Item = &str> + Clone {
    let is_separator = move |c| " \t,;[]{}".contains(c) && legend.tile(c).is_none();
    row.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether most of the row is tiles that stand alone.
pub fn is_spaced(row: &str, legend: Legend) -> bool {
    let is_tile = |word: &&str| word.parse().is_ok_and(|letter| legend.tile(letter).is_some());
    let tiles = words(row, legend).filter(is_tile).count();
    tiles >= LEAST_TILES && 2 * tiles > words(row, legend).count()
}
