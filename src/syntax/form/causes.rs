//! Names the one cause behind many errors, such as a board that is written for another game.

use std::collections::BTreeSet;

use crate::board::Square;
use crate::syntax::form_error::{FormError, FormErrorKind, Unsupported};
use crate::syntax::grid::Grid;
use crate::syntax::marks::has_word;
use crate::syntax::prefix;
use crate::syntax::run_length::are_numbered;
use crate::syntax::span::span_in;

/// The error that explains a board better than the errors of its tiles.
/// `is_open` tells whether the player can get to the edge.
pub fn common_cause(
    text: &str,
    grid: &Grid,
    errors: &[FormError],
    is_open: impl Fn() -> bool,
) -> Option<FormError> {
    // A game that declares its tiles has said what it is.
    if grid.legend.is_declared() {
        return prefixed(text, grid, errors).or_else(|| words_in_row(text, grid, errors));
    }
    // Where a space is floor, spaces between the tiles are no error by themselves.
    if errors.is_empty() && !grid.legend.pads_rows() {
        return None;
    }
    prefixed(text, grid, errors)
        .or_else(|| spaced(text, grid, errors))
        .or_else(|| hexagonal(text, grid).filter(|_| is_open()))
        .or_else(|| numbered(text, grid))
        .or_else(|| other_tile_set(errors))
        .or_else(|| words_in_row(text, grid, errors))
}

/// Finds the same signs before every row, as in an e-mail's `> #####`.
fn prefixed(text: &str, grid: &Grid, errors: &[FormError]) -> Option<FormError> {
    if !errors.iter().any(|error| matches!(error.kind, FormErrorKind::UnknownTile { .. })) {
        return None;
    }
    let rows = (0..grid.height()).map(|row| text.get(grid.row_span(row)).unwrap_or_default());
    let signs = prefix::shared_by(rows)?;
    let kind = FormErrorKind::Unsupported(Unsupported::PrefixedRows(signs.into()));
    signs
        .chars()
        .all(|sign| grid.legend.tile(sign).is_none() || sign == ' ')
        .then(|| FormError::new(span_in(text, signs), kind))
}

/// Finds the same separator in every other column, as in `# S . B T #`.
fn spaced(text: &str, grid: &Grid, errors: &[FormError]) -> Option<FormError> {
    let mut gaps = grid.letters(text).filter(|(_, square, _)| square.column % 2 == 1);
    let (span, _, separator) = gaps.next()?;
    // One row such as `@ $ .` is good XSB.
    let is_xsb = errors.is_empty() && grid.height() == 1;
    let is_spaced = matches!(separator, ' ' | '\t' | ',')
        && !is_xsb
        && grid.widths().any(|width| width >= 5)
        && gaps.all(|(_, _, letter)| letter == separator);
    is_spaced.then(|| FormError::new(span, FormErrorKind::SpacedTiles { separator }))
}

/// Hexoban writes its tiles on one colour of a chessboard, so its top wall is `# # #`.
/// A diamond is on one colour too, but its wall holds the player in.
fn hexagonal(text: &str, grid: &Grid) -> Option<FormError> {
    let colour = |square: Square| (square.row + square.column) % 2;
    let mut tiles = grid.letters(text).filter(|&(_, _, letter)| !matches!(letter, ' ' | '-' | '_'));
    let (_, first, _) = tiles.next()?;
    let mut walls = 0;
    let is_chequered = tiles.all(|(_, square, letter)| {
        walls += usize::from(letter == '#');
        colour(square) == colour(first)
    });
    let kind = FormErrorKind::Unsupported(Unsupported::Hexagonal);
    (is_chequered
        && walls >= 6
        && grid.height() >= 3
        && text[grid.first_row()].matches('#').count() >= 2)
        .then(|| FormError::new(grid.first_row(), kind))
}

/// Finds several different unknown characters where the player, the boxes or the targets are
/// missing.
fn other_tile_set(errors: &[FormError]) -> Option<FormError> {
    use FormErrorKind::{MissingBox, MissingPlayer, MissingTarget, UnknownTile};
    if !errors.iter().any(|error| matches!(error.kind, MissingPlayer | MissingBox | MissingTarget))
    {
        return None;
    }
    let unknown = errors.iter().filter_map(|error| match error.kind {
        UnknownTile { found, meant: None } => Some((error.span.clone(), found)),
        _ => None,
    });
    let (span, _) = unknown.clone().next()?;
    let letters: BTreeSet<char> = unknown.map(|(_, found)| found).collect();
    let named: Vec<String> =
        letters.iter().take(8).map(|letter| format!("'{}'", letter.escape_debug())).collect();
    let kind = FormErrorKind::Unsupported(Unsupported::TileSet(named.join(" ").into()));
    (letters.len() >= 2).then(|| FormError::new(span, kind))
}

fn numbered(text: &str, grid: &Grid) -> Option<FormError> {
    let rows = (0..grid.height()).map(|row| text.get(grid.row_bytes(row)?));
    let kind = FormErrorKind::Unsupported(Unsupported::NumberedRows);
    are_numbered(rows.map(Option::unwrap_or_default))
        .then(|| FormError::new(grid.first_row(), kind))
}

/// Finds words as in `[code]#####` or `#####Pushes: 9`, and marks them from the first wrong
/// character to the last.
fn words_in_row(text: &str, grid: &Grid, errors: &[FormError]) -> Option<FormError> {
    let is_unknown = |error: &&FormError| matches!(error.kind, FormErrorKind::UnknownTile { .. });
    let mut unknown = errors.iter().filter(is_unknown).map(|error| &error.span);
    let first = unknown.next()?;
    let row = grid.row_bytes(grid.square_at(first.start)?.row.into())?;
    let words = first.start..unknown.take_while(|span| span.end <= row.end).last()?.end;
    let kind = FormErrorKind::Unsupported(Unsupported::WordsInRow);
    has_word(&text[words.clone()]).then(|| FormError::new(words, kind))
}
