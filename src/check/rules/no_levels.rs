//! `no-levels`: nothing in the document reads as a board, so a check of it would pass unseen.

use super::form::{OWN_TILES, tiles_of};
use crate::check::{Code, Diagnostic};
use crate::syntax::{Pack, prefix};

pub fn check(pack: &Pack) -> Option<Diagnostic> {
    if !pack.sections().is_empty() {
        return None;
    }
    let legend = pack.dialect().file_legend;
    let advice = if let Some(signs) = prefix::of_hidden_board(pack.text()) {
        format!("a board here has '{signs}' before every row; remove that")
    } else if legend.is_declared() {
        format!("soko.toml gives this file the tiles {}", tiles_of(legend))
    } else {
        "a level is rows of tiles such as '#SB..T#', with '#' wall, '.' floor, 'S' player, 'B' box \
         and 'T' target"
            .to_owned()
            + OWN_TILES
    };
    Some(Diagnostic::new(Code::NoLevels, 0..0, format!("no level found; {advice}")))
}
