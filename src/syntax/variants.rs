//! Names the cause when a board is written for another game or program.

use std::collections::BTreeSet;

use super::fault::Unsupported;
use super::{Fault, FaultKind, Notation, Places};
use crate::board::Square;

/// The one fault that explains a board better than the faults of its tiles.
pub(super) fn recognise(
    text: &str,
    places: &Places,
    notation: Notation,
    faults: &[Fault],
) -> Option<Fault> {
    if notation == Notation::Sbt && faults.is_empty() {
        return None;
    }
    spaced(text, places, faults)
        .or_else(|| hexagonal(text, places))
        .or_else(|| other_tile_set(faults))
}

/// `# S . B T #`: every other column holds the same separator.
fn spaced(text: &str, places: &Places, faults: &[Fault]) -> Option<Fault> {
    let mut gaps = places.letters(text).filter(|(_, square, _)| square.column % 2 == 1);
    let (span, _, separator) = gaps.next()?;
    // One row such as `@ $ .` is good XSB.
    let is_xsb = faults.is_empty() && places.height() == 1;
    let is_spaced = matches!(separator, ' ' | '\t' | ',')
        && !is_xsb
        && places.widths().any(|width| width >= 5)
        && gaps.all(|(_, _, letter)| letter == separator);
    is_spaced.then(|| Fault::new(span, FaultKind::SpacedTiles { separator }))
}

/// Hexoban writes its tiles on one colour of a chessboard.
fn hexagonal(text: &str, places: &Places) -> Option<Fault> {
    let colour = |square: Square| (square.row + square.column) % 2;
    let mut tiles =
        places.letters(text).filter(|&(_, _, letter)| !matches!(letter, ' ' | '-' | '_'));
    let (_, first, _) = tiles.next()?;
    let mut walls = 0;
    let is_chequered = tiles.all(|(_, square, letter)| {
        walls += usize::from(letter == '#');
        colour(square) == colour(first)
    });
    let kind = FaultKind::Unsupported(Unsupported::Hexagonal);
    (is_chequered && walls >= 6 && places.height() >= 3)
        .then(|| Fault::new(places.first_row(), kind))
}

/// Several different unknown characters, where the player, the boxes or the targets are missing.
fn other_tile_set(faults: &[Fault]) -> Option<Fault> {
    use FaultKind::{MissingBox, MissingPlayer, MissingTarget, UnknownTile};
    faults.iter().find(|fault| matches!(fault.kind, MissingPlayer | MissingBox | MissingTarget))?;
    let unknown = faults.iter().filter_map(|fault| match fault.kind {
        UnknownTile { found, meant: None } => Some((fault.span.clone(), found)),
        _ => None,
    });
    let (span, _) = unknown.clone().next()?;
    let letters: BTreeSet<char> = unknown.map(|(_, found)| found).collect();
    let named: Vec<String> =
        letters.iter().take(8).map(|letter| format!("`{}`", letter.escape_debug())).collect();
    let kind = FaultKind::Unsupported(Unsupported::TileSet(named.join(" ").into()));
    (letters.len() >= 2).then(|| Fault::new(span, kind))
}
