//! `no-levels`: nothing in the document reads as a board, so a check of it would pass unseen.

use super::form::{OWN_TILES, tiles_of};
use crate::check::{Code, Diagnostic};
use crate::syntax::{FileKind, GameFormat, Pack, prefix};

const WHAT_A_LEVEL_IS: &str = "a level is rows of tiles such as '#SB..T#', with '#' wall, '.' \
                               floor, 'S' player, 'B' box and 'T' target";
const BY_SCRIPT: &str = "have a script print its levels as XSB into 'soko check -'";

/// So many of one tile in a row are likely to be a wall.
const SHORTEST_WALL: usize = 4;

pub fn check(pack: &Pack) -> Option<Diagnostic> {
    let message = || format!("no level found; {}", advice(pack));
    pack.sections().is_empty().then(|| Diagnostic::new(Code::NoLevels, 0..0, message()))
}

/// What would work for this text. It points to `soko.toml` only where that could help.
fn advice(pack: &Pack) -> String {
    let text = pack.text();
    let dialect = pack.dialect();
    let legend = dialect.file_legend;
    match GameFormat::of(text, dialect) {
        Some(GameFormat::PuzzleScript) if legend.is_declared() => {
            "a PuzzleScript game has its boards under the heading 'LEVELS'".to_owned()
        }
        Some(GameFormat::PuzzleScript) => "this is a PuzzleScript game, so declare its tiles \
                                           under [[tiles]] in soko.toml"
            .to_owned(),
        Some(GameFormat::Tiled) => "this is a Tiled map, so list its ids under [[tiles]] in \
                                    soko.toml, as in wall = [\"101\", \"102\"]"
            .to_owned(),
        None if is_binary(text) => format!("this is no text, so {BY_SCRIPT}"),
        None if is_scene(text) => format!("this is a game engine's scene, so {BY_SCRIPT}"),
        None if let Some(signs) = prefix::of_hidden_board(text) => {
            format!("a board here has '{signs}' before every row; remove that")
        }
        None if legend.is_declared() => format!(
            "soko.toml gives this file the tiles {}, and it has no rows of them as bare lines or as \
             the items of one list; if it keeps them otherwise, {BY_SCRIPT}",
            tiles_of(legend)
        ),
        None if has_wall(text) => format!("{WHAT_A_LEVEL_IS}{OWN_TILES}"),
        None if matches!(dialect.kind, FileKind::Soko | FileKind::Sok) => {
            WHAT_A_LEVEL_IS.to_owned()
        }
        None => format!("{WHAT_A_LEVEL_IS}; if this file gives pieces as coordinates, {BY_SCRIPT}"),
    }
}

fn is_binary(text: &str) -> bool {
    let start = text.chars().take(1000);
    let controls = start.clone().filter(|letter| letter.is_control() && !letter.is_whitespace());
    20 * controls.count() > start.count()
}

/// Scenes of Godot and of Unity say so on their first line.
fn is_scene(text: &str) -> bool {
    ["[gd_scene", "[gd_resource", "%YAML"].iter().any(|start| text.starts_with(start))
}

/// Whether one character or one word is repeated as in a wall, so that there may be rows of tiles.
fn has_wall(text: &str) -> bool {
    fn repeats<T: PartialEq>(items: Vec<T>) -> bool {
        items.chunk_by(T::eq).any(|run| run.len() >= SHORTEST_WALL)
    }
    let is_separator = |sign: char| sign.is_whitespace() || ",'\"".contains(sign);
    text.split(['\n', '\r', '[', ']', '{', '}', '(', ')']).any(|part| {
        let words = part.split(is_separator).filter(|word| !word.is_empty());
        // These draw the rulers in comments.
        let is_wall =
            |word: &str| repeats(word.chars().collect()) && !word.contains(['-', '/', '=']);
        words.clone().any(is_wall) || repeats(words.collect())
    })
}
