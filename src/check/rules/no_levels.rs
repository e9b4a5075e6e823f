//! `no-levels`: nothing in the document reads as a board, so a check of it would pass unseen.

use crate::check::{Code, Diagnostic};
use crate::syntax::Pack;

pub const MESSAGE: &str = "no level found; a level is rows of tiles such as '#SB..T#', \
                           with '#' wall, '.' floor, 'S' player, 'B' box and 'T' target";

pub fn check(pack: &Pack) -> Option<Diagnostic> {
    pack.sections().is_empty().then(|| Diagnostic::new(Code::NoLevels, 0..0, MESSAGE))
}
