//! Errors of form, such as `unknown-tile` and `missing-player`, in a designer's words.
//!
//! Reading finds them, in `syntax/form/`, and `syntax/write/mend.rs` has their fixes.

use crate::board::{Tile, counted};
use crate::check::{Code, Diagnostic};
use crate::syntax::{FormError, FormErrorKind, Legend, ParsedLevel, TooLarge};

/// A diagnostic for each error. A board can have millions, so they are worded as they are taken.
pub fn check(level: &ParsedLevel) -> impl Iterator<Item = Diagnostic> {
    level.board.as_ref().err().into_iter().flatten().map(|error| describe(level, error))
}

/// The diagnostic for a file that is refused unread.
pub fn too_large_file() -> Diagnostic {
    Diagnostic::new(Code::TooLarge, 0..0, TooLarge::Document.to_string())
}

pub fn describe(level: &ParsedLevel, error: &FormError) -> Diagnostic {
    let legend = level.grid.legend;
    let missing = |tile| {
        format!("this level has no {}; add one with '{}'", name(tile), legend.spelling(tile))
    };
    let (code, message) = match &error.kind {
        FormErrorKind::UnknownTile { found, meant } => {
            let pointer = if may_be_a_games_own(level, *found) { OWN_TILES } else { "" };
            (Code::UnknownTile, unknown_tile(&shown(*found), *meant, legend) + pointer)
        }
        FormErrorKind::UnknownWord(word) => {
            (Code::UnknownTile, unknown_tile(&shown_word(word), None, legend))
        }
        FormErrorKind::SpacedTiles { separator } => (
            Code::UnknownTile,
            format!("these tiles have {} between them; write them side by side", shown(*separator)),
        ),
        FormErrorKind::Unsupported(cause) => (Code::UnknownTile, cause.to_string()),
        FormErrorKind::RaggedRow { width, expected } => {
            (Code::RaggedRow, ragged_row(*width, *expected))
        }
        FormErrorKind::StrayRow => (Code::StrayRow, STRAY_ROW.to_owned()),
        FormErrorKind::BadContainer(cause) => (Code::BadContainer, cause.to_string()),
        FormErrorKind::MissingPlayer => (Code::MissingPlayer, missing(Tile::Player)),
        FormErrorKind::MissingBox => (Code::MissingBox, missing(Tile::Box)),
        FormErrorKind::MissingTarget => (Code::MissingTarget, missing(Tile::Target)),
        FormErrorKind::ExtraPlayer { first } => {
            return Diagnostic::new(Code::ExtraPlayer, error.span.clone(), EXTRA_PLAYER)
                .related(first.clone(), "the first player");
        }
        FormErrorKind::CountMismatch { boxes, targets } => {
            (Code::CountMismatch, count_mismatch(*boxes, *targets))
        }
        FormErrorKind::TooLarge(limit) => (Code::TooLarge, limit.to_string()),
    };
    Diagnostic::new(code, error.span.clone(), message)
}

/// Whether an unknown character comes again early in a board, as a wall of another tile set would.
fn may_be_a_games_own(level: &ParsedLevel, letter: char) -> bool {
    let first_errors = level.board.as_ref().err().into_iter().flatten().take(16);
    let same = first_errors
        .filter(|error| error.kind == FormErrorKind::UnknownTile { found: letter, meant: None });
    !level.grid.legend.is_declared() && same.count() >= 2
}

const LONGEST_WORD_SHOWN: usize = 60;
pub(super) const OWN_TILES: &str = "; a game's own tiles are declared in soko.toml";
const STRAY_ROW: &str = "this line looks like a row that has come off its board; join it to the board, \
                         or comment it out with ';'";
const EXTRA_PLAYER: &str = "a level has one player (Multiban is not supported); remove this one, \
                            or put a blank line between two levels";

fn unknown_tile(found: &str, meant: Option<Tile>, legend: Legend) -> String {
    let advice = match meant {
        Some(tile) => {
            format!("write {} for the {}", shown_word(&legend.spelling(tile)), name(tile))
        }
        None if legend.is_declared() => format!("add it to soko.toml, or use {}", tiles_of(legend)),
        None => format!("use {}", tiles_of(legend)),
    };
    format!("{found} is no tile in {legend} notation; {advice}")
}

/// Lists a legend's tiles for a message: `'#' wall, '.' floor, …`.
pub(super) fn tiles_of(legend: Legend) -> String {
    let tiles = [Tile::Wall, Tile::Floor, Tile::Player, Tile::Box, Tile::Target];
    tiles.map(|tile| format!("{} {}", shown_word(&legend.spelling(tile)), name(tile))).join(", ")
}

fn ragged_row(width: usize, expected: usize) -> String {
    let verb = if width < expected { "add" } else { "remove" };
    format!(
        "this row has {} but the board is {expected} wide; {verb} {}",
        counted(width, "tile", "tiles"),
        width.abs_diff(expected)
    )
}

fn count_mismatch(boxes: usize, targets: usize) -> String {
    format!(
        "this level has {} but {}; add or remove some until they match",
        counted(boxes, "box", "boxes"),
        counted(targets, "target", "targets")
    )
}

fn shown_word(word: &str) -> String {
    let start = &word[..word.floor_char_boundary(LONGEST_WORD_SHOWN)];
    word.parse().map_or_else(|_| format!("'{}'", start.escape_debug()), shown)
}

/// A character as a message shows it. One that might be invisible or a look-alike is named.
fn shown(character: char) -> String {
    let code_point = format!("U+{:04X}", u32::from(character));
    match character {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        '`' => "a backtick".to_owned(),
        '\'' => "an apostrophe".to_owned(),
        _ if character.is_ascii_graphic() => format!("'{character}'"),
        _ if character.escape_debug().len() == 1 => format!("'{character}' ({code_point})"),
        _ => code_point,
    }
}

fn name(tile: Tile) -> &'static str {
    match tile {
        Tile::Wall => "wall",
        Tile::Floor => "floor",
        Tile::Player => "player",
        Tile::Box => "box",
        Tile::Target => "target",
        Tile::BoxOnTarget => "box on a target",
        Tile::PlayerOnTarget => "player on a target",
    }
}
