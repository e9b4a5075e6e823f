//! From the text of a `soko.toml` to settings that make sense.

use std::collections::HashMap;

use serde::Deserialize;
use toml::Spanned;

use super::pattern::Pattern;
use crate::board::Tile;
use crate::check::Code;
use crate::syntax::{Legend, Span};

/// Its patterns count from its folder.
pub struct Project {
    pub include: Vec<Pattern>,
    pub allowed: Vec<Code>,
    /// The first that matches a file is that file's.
    pub tiles: Vec<(Vec<Pattern>, Legend)>,
}

/// Where a mistake is, and what it is.
type ParseError = (Span, String);
type Text = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    include: Vec<Text>,
    allow: Vec<Text>,
    tiles: Vec<WrittenTiles>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table under [[tiles]]")]
struct WrittenTiles {
    files: Vec<Text>,
    wall: Text,
    floor: Text,
    player: Text,
    r#box: Text,
    target: Text,
    box_on_target: Option<Text>,
    player_on_target: Option<Text>,
}

impl Project {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let Written { include, allow, tiles } = toml::from_str(text)
            .map_err(|error| (error.span().unwrap_or_default(), explained(error.message())))?;
        let tiles = tiles.iter().map(|tiles| Ok((patterns(&tiles.files)?, legend(tiles)?)));
        Ok(Self {
            include: patterns(&include)?,
            allowed: allow.iter().map(code).collect::<Result<_, _>>()?,
            tiles: tiles.collect::<Result<_, ParseError>>()?,
        })
    }
}

/// The parser quotes with backticks, which an editor would show as they are or take for Markdown.
fn explained(message: &str) -> String {
    let forms = "; a list is in brackets, a tile in quotes, and each tile set under [[tiles]]";
    message.replace('`', "'") + if message.starts_with("invalid type") { forms } else { "" }
}

fn code(name: &Text) -> Result<Code, ParseError> {
    Code::named(name.get_ref()).ok_or_else(|| {
        let all: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
        (name.span(), format!("'{}' is no code; the codes are {}", name.get_ref(), all.join(", ")))
    })
}

fn patterns(written: &[Text]) -> Result<Vec<Pattern>, ParseError> {
    let pattern = |text: &Text| {
        Pattern::new(text.get_ref())
            .map_err(|cause| (text.span(), format!("'{}': {cause}", text.get_ref())))
    };
    written.iter().map(pattern).collect()
}

fn legend(tiles: &WrittenTiles) -> Result<Legend, ParseError> {
    let written = Tile::ALL.map(|tile| match tile {
        Tile::Wall => Some(&tiles.wall),
        Tile::Floor => Some(&tiles.floor),
        Tile::Player => Some(&tiles.player),
        Tile::Box => Some(&tiles.r#box),
        Tile::Target => Some(&tiles.target),
        Tile::BoxOnTarget => tiles.box_on_target.as_ref(),
        Tile::PlayerOnTarget => tiles.player_on_target.as_ref(),
    });
    let mut meanings = HashMap::new();
    for (tile, letters) in Tile::ALL.into_iter().zip(written) {
        let Some(letters) = letters else { continue };
        if letters.get_ref().is_empty() {
            return Err((letters.span(), format!("{} needs a character", tile.key())));
        }
        for letter in letters.get_ref().chars() {
            let other = meanings.insert(letter, tile).filter(|&other| other != tile);
            let clash = other.map(|other| format!("it is {} already", other.key()));
            if let Some(cause) = clash.as_deref().or(unfit(letter, tile)) {
                return Err((
                    letters.span(),
                    format!("{letter:?} cannot be {}: {cause}", tile.key()),
                ));
            }
        }
    }
    Ok(Legend::declared(written.map(|letters| letters.map_or("", |letters| letters.get_ref()))))
}

/// Why a board could not be read with this letter for this tile.
fn unfit(letter: char, tile: Tile) -> Option<&'static str> {
    match letter {
        ' ' if tile != Tile::Floor => {
            Some("a space is lost at the end of a line, so it is only floor")
        }
        ';' | '/' => Some("it starts a comment"),
        _ if letter.is_ascii_graphic() || letter.escape_debug().len() == 1 => None,
        _ => Some("it does not show by itself"),
    }
}
