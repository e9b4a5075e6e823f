//! From the text of a `soko.toml` to settings that make sense.

use serde::Deserialize;
use toml::Spanned;

use super::error::ParseError;
use super::pattern::Pattern;
use super::tiles::{TileSet, WrittenTiles};
use crate::check::Code;

/// Its patterns count from its folder.
pub struct Project {
    pub include: Vec<Pattern>,
    pub allowed: Vec<Code>,
    /// The first that matches a file is that file's.
    pub tiles: Vec<(Vec<Pattern>, TileSet)>,
}

type Text = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    include: Vec<Text>,
    allow: Vec<Text>,
    tiles: Vec<WrittenTiles>,
}

impl Project {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let Written { include, allow, tiles } = toml::from_str(text)
            .map_err(|error| (error.span().unwrap_or_default(), explained(error.message())))?;
        let tiles = tiles.iter().map(|tiles| Ok((patterns(&tiles.files)?, tiles.checked()?)));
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
