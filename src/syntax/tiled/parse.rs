//! A map or a tileset, in either of Tiled's two formats.

use super::element::{Element, MapError};
use super::{json, tmx};
use crate::syntax::lines::trim;

pub fn is_json(text: &str) -> bool {
    trim(text).starts_with('{')
}

pub fn parse(text: &str) -> Result<Element<'_>, MapError<'_>> {
    if is_json(text) { json::parse(trim(text)) } else { tmx::parse(trim(text)) }
}
