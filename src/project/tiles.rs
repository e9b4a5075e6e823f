//! A `[[tiles]]` table: a game's own tile set.

use std::collections::HashMap;

use serde::Deserialize;
use toml::Spanned;

use super::error::ParseError;
use crate::board::Tile;
use crate::syntax::{Dialect, FileKind, Legend};

const LISTS: &str = "; a tile of several characters goes in a list, as in [\"12\"]";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table under [[tiles]]")]
pub struct WrittenTiles {
    pub files: Vec<Spanned<String>>,
    format: Option<Format>,
    wall: Spanned<Spellings>,
    floor: Spanned<Spellings>,
    player: Spanned<Spellings>,
    r#box: Spanned<Spellings>,
    target: Spanned<Spellings>,
    box_on_target: Option<Spanned<Spellings>>,
    player_on_target: Option<Spanned<Spellings>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    PuzzleScript,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a tile is in quotes, as in \"#\", and so is each in a list")]
enum Spellings {
    /// Each character is one.
    Characters(String),
    List(Vec<String>),
}

pub struct TileSet {
    legend: Legend,
    format: Option<Format>,
}

impl TileSet {
    /// The dialect of a file that has these tiles, given what its name says.
    pub fn applied_to(&self, by_name: Dialect) -> Dialect {
        let kind = self.format.map_or(by_name.kind, |Format::PuzzleScript| FileKind::PuzzleScript);
        Dialect { file_legend: self.legend, kind, ..by_name }
    }
}

impl WrittenTiles {
    pub fn checked(&self) -> Result<TileSet, ParseError> {
        let mut tiles: [Vec<String>; 7] = Default::default();
        let mut meanings = HashMap::new();
        for tile in Tile::ALL {
            let Some(written) = self.written(tile) else { continue };
            let error = |message: String| Err((written.span(), message));
            let (spellings, advice) = match written.get_ref() {
                Spellings::List(words) => (words.clone(), ""),
                Spellings::Characters(letters) => {
                    let may_be_word =
                        letters.len() > 1 && letters.chars().all(char::is_alphanumeric);
                    (
                        letters.chars().map(String::from).collect(),
                        if may_be_word { LISTS } else { "" },
                    )
                }
            };
            for spelling in &spellings {
                let other = meanings.insert(spelling.clone(), tile).filter(|&other| other != tile);
                let clash = other.map(|other| format!("it is {} already{advice}", other.key()));
                if let Some(cause) = clash.as_deref().or(self.unfit(spelling, tile)) {
                    let shown = spelling.chars().flat_map(char::escape_debug).collect::<String>();
                    return error(format!("'{shown}' cannot be {}: {cause}", tile.key()));
                }
            }
            if spellings.is_empty() {
                return error(format!("{} needs a character", tile.key()));
            }
            if meanings.len() > Legend::MOST_TILES {
                return error(format!("a set has at most {} tiles", Legend::MOST_TILES));
            }
            tiles[tile as usize] = spellings;
        }
        Ok(TileSet { legend: Legend::declared(&tiles), format: self.format })
    }

    fn written(&self, tile: Tile) -> Option<&Spanned<Spellings>> {
        match tile {
            Tile::Wall => Some(&self.wall),
            Tile::Floor => Some(&self.floor),
            Tile::Player => Some(&self.player),
            Tile::Box => Some(&self.r#box),
            Tile::Target => Some(&self.target),
            Tile::BoxOnTarget => self.box_on_target.as_ref(),
            Tile::PlayerOnTarget => self.player_on_target.as_ref(),
        }
    }

    /// Why a board could not be read with this spelling for this tile.
    fn unfit(&self, spelling: &str, tile: Tile) -> Option<&'static str> {
        let is_script = self.format.is_some();
        let shows = |letter: char| letter.is_ascii_graphic() || letter.escape_debug().len() == 1;
        match spelling {
            _ if is_script && (spelling.chars().count() != 1 || "() ".contains(spelling)) => {
                Some("in PuzzleScript a tile is one character, and no space or round bracket")
            }
            " " if tile != Tile::Floor => {
                Some("a space is lost at the end of a line, so it is only floor")
            }
            ";" | "/" if !is_script => Some("it starts a comment"),
            _ if spelling.chars().all(shows) => None,
            _ => Some("it does not show by itself"),
        }
    }
}
