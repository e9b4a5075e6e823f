//! Names the one cause behind many faults, such as a board that is written for another game.

use std::collections::BTreeSet;

use crate::board::Square;
use crate::syntax::fault::{Fault, FaultKind, Unsupported};
use crate::syntax::grid::Grid;
use crate::syntax::marks::has_word;
use crate::syntax::prefix;
use crate::syntax::run_length::are_numbered;
use crate::syntax::span::span_in;

/// The fault that explains a board better than the faults of its tiles.
/// `is_open` tells whether the player can get to the edge.
pub fn common_cause(
    text: &str,
    grid: &Grid,
    faults: &[Fault],
    is_open: impl Fn() -> bool,
) -> Option<Fault> {
    // A game that declares its tiles has said what it is.
    if grid.legend.is_declared() {
        return prefixed(text, grid, faults).or_else(|| words_in_row(text, grid, faults));
    }
    // Where a space is floor, spaces between the tiles are no fault by themselves.
    if faults.is_empty() && !grid.legend.pads_rows() {
        return None;
    }
    prefixed(text, grid, faults)
        .or_else(|| spaced(text, grid, faults))
        .or_else(|| hexagonal(text, grid).filter(|_| is_open()))
        .or_else(|| numbered(text, grid))
        .or_else(|| other_tile_set(faults))
        .or_else(|| words_in_row(text, grid, faults))
}

/// Finds the same signs before every row, as in an e-mail's `> #####`.
fn prefixed(text: &str, grid: &Grid, faults: &[Fault]) -> Option<Fault> {
    if !faults.iter().any(|fault| matches!(fault.kind, FaultKind::UnknownTile { .. })) {
        return None;
    }
    let rows = (0..grid.height()).map(|row| text.get(grid.row_span(row)).unwrap_or_default());
    let signs = prefix::shared_by(rows)?;
    let kind = FaultKind::Unsupported(Unsupported::PrefixedRows(signs.into()));
    signs
        .chars()
        .all(|sign| grid.legend.tile(sign).is_none() || sign == ' ')
        .then(|| Fault::new(span_in(text, signs), kind))
}

/// Finds the same separator in every other column, as in `# S . B T #`.
fn spaced(text: &str, grid: &Grid, faults: &[Fault]) -> Option<Fault> {
    let mut gaps = grid.letters(text).filter(|(_, square, _)| square.column % 2 == 1);
    let (span, _, separator) = gaps.next()?;
    // One row such as `@ $ .` is good XSB.
    let is_xsb = faults.is_empty() && grid.height() == 1;
    let is_spaced = matches!(separator, ' ' | '\t' | ',')
        && !is_xsb
        && grid.widths().any(|width| width >= 5)
        && gaps.all(|(_, _, letter)| letter == separator);
    is_spaced.then(|| Fault::new(span, FaultKind::SpacedTiles { separator }))
}

/// Hexoban writes its tiles on one colour of a chessboard, so its top wall is `# # #`.
/// A diamond is on one colour too, but its wall holds the player in.
fn hexagonal(text: &str, grid: &Grid) -> Option<Fault> {
    let colour = |square: Square| (square.row + square.column) % 2;
    let mut tiles = grid.letters(text).filter(|&(_, _, letter)| !matches!(letter, ' ' | '-' | '_'));
    let (_, first, _) = tiles.next()?;
    let mut walls = 0;
    let is_chequered = tiles.all(|(_, square, letter)| {
        walls += usize::from(letter == '#');
        colour(square) == colour(first)
    });
    let kind = FaultKind::Unsupported(Unsupported::Hexagonal);
    (is_chequered
        && walls >= 6
        && grid.height() >= 3
        && text[grid.first_row()].matches('#').count() >= 2)
        .then(|| Fault::new(grid.first_row(), kind))
}

/// Finds several different unknown characters where the player, the boxes or the targets are
/// missing.
fn other_tile_set(faults: &[Fault]) -> Option<Fault> {
    use FaultKind::{MissingBox, MissingPlayer, MissingTarget, UnknownTile};
    if !faults.iter().any(|fault| matches!(fault.kind, MissingPlayer | MissingBox | MissingTarget))
    {
        return None;
    }
    let unknown = faults.iter().filter_map(|fault| match fault.kind {
        UnknownTile { found, meant: None } => Some((fault.span.clone(), found)),
        _ => None,
    });
    let (span, _) = unknown.clone().next()?;
    let letters: BTreeSet<char> = unknown.map(|(_, found)| found).collect();
    let named: Vec<String> =
        letters.iter().take(8).map(|letter| format!("'{}'", letter.escape_debug())).collect();
    let kind = FaultKind::Unsupported(Unsupported::TileSet(named.join(" ").into()));
    (letters.len() >= 2).then(|| Fault::new(span, kind))
}

fn numbered(text: &str, grid: &Grid) -> Option<Fault> {
    let rows = (0..grid.height()).map(|row| text.get(grid.row_bytes(row)?));
    let kind = FaultKind::Unsupported(Unsupported::NumberedRows);
    are_numbered(rows.map(Option::unwrap_or_default)).then(|| Fault::new(grid.first_row(), kind))
}

/// Finds words as in `[code]#####` or `#####Pushes: 9`, and marks them from the first wrong
/// character to the last.
fn words_in_row(text: &str, grid: &Grid, faults: &[Fault]) -> Option<Fault> {
    let is_unknown = |fault: &&Fault| matches!(fault.kind, FaultKind::UnknownTile { .. });
    let mut unknown = faults.iter().filter(is_unknown).map(|fault| &fault.span);
    let first = unknown.next()?;
    let row = grid.row_bytes(grid.square_at(first.start)?.row.into())?;
    let words = first.start..unknown.take_while(|span| span.end <= row.end).last()?.end;
    let kind = FaultKind::Unsupported(Unsupported::WordsInRow);
    has_word(&text[words.clone()]).then(|| Fault::new(words, kind))
}
