//! Where each tileset anchors its objects. A tileset is in the map, or in a file of its own.

use super::element::Element;
use super::parse::{is_json, parse};
use crate::syntax::anchors::{Anchor, FileAnchors};
use crate::syntax::escapes::Escapes;

const BOTTOM_LEFT: Anchor = Anchor { across: 0, down: 2 };

fn stated_anchor(tileset: &Element) -> Option<Anchor> {
    let name = tileset.attribute("objectalignment").filter(|&name| name != "unspecified")?;
    let halves = |start, end| 1 + u8::from(name.contains(end)) - u8::from(name.contains(start));
    Some(Anchor { across: halves("left", "right"), down: halves("top", "bottom") })
}

/// `read` gives the text of a file by its path from the map's folder.
pub fn anchors_in_files(map: &str, read: impl Fn(&str) -> Option<String>) -> FileAnchors {
    // Only tile objects have a `gid`, and most maps have none.
    let has_objects = map.contains(" gid=") || map.contains("\"gid\"");
    let Some(Ok(root)) = has_objects.then(|| parse(map)) else { return FileAnchors::default() };
    let escapes = if is_json(map) { Escapes::Backslash } else { Escapes::Xml };
    let in_file = |tileset: &Element| {
        let path = escapes.undo(tileset.attribute("source")?);
        stated_anchor(&parse(&read(&path)?).ok()?)
    };
    FileAnchors::new(root.children_named("tileset").map(in_file).collect())
}

/// The first id of each of a map's tilesets, with its anchor.
pub struct Tilesets(Vec<(u32, Anchor)>);

impl Tilesets {
    pub fn new(root: &Element, in_files: FileAnchors) -> Self {
        let entry = |(index, tileset): (usize, &Element)| {
            let anchor = stated_anchor(tileset).or(in_files.of_tileset(index));
            (tileset.number("firstgid", None).unwrap_or(0), anchor.unwrap_or(BOTTOM_LEFT))
        };
        Self(root.children_named("tileset").enumerate().map(entry).collect())
    }

    pub fn anchor_of(&self, id: u32) -> Anchor {
        let after = self.0.partition_point(|&(first, _)| first <= id);
        self.0[..after].last().map_or(BOTTOM_LEFT, |&(_, anchor)| anchor)
    }
}
