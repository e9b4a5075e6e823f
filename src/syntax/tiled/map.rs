//! What a map shows on each square: the ids of its visible tile layers and tile objects.

use super::element::{Element, MapError};
use super::ids::without_flips;
use super::parse::parse;
use super::tilesets::Tilesets;
use crate::syntax::anchors::{Anchor, FileAnchors};
use crate::syntax::form_error::BadMap;
use crate::syntax::lines::trim;
use crate::syntax::size::Size;

const LAYERS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

pub struct Map<'a> {
    pub root: Element<'a>,
    pub size: Size,
    /// The ids of each visible tile layer as they are written, row by row. There is at least one.
    pub layers: Vec<Vec<&'a str>>,
    /// The index of each visible tile object's square, and its id.
    pub objects: Vec<(usize, &'a str)>,
}

impl<'a> Map<'a> {
    pub fn read(text: &'a str, in_files: FileAnchors) -> Result<Self, MapError<'a>> {
        let root = parse(text)?;
        if root.flag("infinite") == Some(true) {
            return Err((root.attribute("infinite").unwrap_or(root.start), BadMap::Infinite));
        }
        let orientation = root.attribute("orientation");
        if let Some(name) = orientation.filter(|&name| !matches!(name, "orthogonal" | "isometric"))
        {
            return Err((name, BadMap::Orientation(name.into())));
        }
        let size =
            Size { width: root.number("width", None)?, height: root.number("height", None)? };
        let mut layers = Vec::new();
        let mut objects = Vec::new();
        let tilesets = Tilesets::new(&root, in_files);
        for element in visible(&root) {
            ensure_in_place(element, &root)?;
            match (element.name, element.attribute("gid")) {
                ("layer", _) => layers.push(ids(element, size)?),
                ("object", Some(id)) => {
                    let anchor = tilesets.anchor_of(without_flips(id).unwrap_or_default());
                    objects.push((square_of(element, anchor, &root, size)?, id));
                }
                ("object", None) if let Some(template) = element.attribute("template") => {
                    return Err((template, BadMap::Template));
                }
                _ => {}
            }
        }
        if layers.is_empty() {
            return Err((root.start, BadMap::NoTileLayer));
        }
        Ok(Self { root, size, layers, objects })
    }
}

/// The tile layer of a map that has no other layer of any kind, visible or not.
pub fn only_layer<'e, 'a>(root: &'e Element<'a>) -> Option<&'e Element<'a>> {
    let mut layers = root.children.iter().filter(|child| LAYERS.contains(&child.name));
    layers.next().filter(|layer| layer.name == "layer" && layers.next().is_none())
}

/// The layers and objects that are shown, from the bottom up.
fn visible<'e, 'a>(parent: &'e Element<'a>) -> Vec<&'e Element<'a>> {
    let is_shown = |child: &&Element| {
        (LAYERS.contains(&child.name) || child.name == "object")
            && child.flag("visible") != Some(false)
    };
    let with_contents = |child| [child].into_iter().chain(visible(child));
    parent.children.iter().filter(is_shown).flat_map(with_contents).collect()
}

/// An offset of less than a square is for the looks. With a larger one, it is in doubt whether the
/// game has the tiles where they are drawn.
fn ensure_in_place<'a>(layer: &Element<'a>, root: &Element<'a>) -> Result<(), MapError<'a>> {
    for (offset, side) in [("offsetx", "tilewidth"), ("offsety", "tileheight")] {
        if let Some(written) = layer.attribute(offset).filter(|_| layer.name != "imagelayer")
            && layer.number::<f64>(offset, None)?.abs() >= root.number(side, None)?
        {
            return Err((written, BadMap::Offset));
        }
    }
    Ok(())
}

fn ids<'a>(layer: &Element<'a>, size: Size) -> Result<Vec<&'a str>, MapError<'a>> {
    let data = layer.children_named("data").next();
    match data.map(|data| (data.start, data.attribute("encoding"))) {
        Some((start, None)) => return Err((start, BadMap::Encoding("XML".into()))),
        Some((_, Some(name))) if name != "csv" => {
            return Err((name, BadMap::Encoding(name.into())));
        }
        _ => {}
    }
    let list = data.and_then(|data| data.content).map(trim);
    let ids: Vec<&str> =
        list.iter().flat_map(|list| list.split_terminator(',')).map(trim).collect();
    if ids.is_empty() || size.width.checked_mul(size.height) != Some(ids.len()) {
        let Size { width, height } = size;
        return Err((layer.start, BadMap::WrongCount { found: ids.len(), width, height }));
    }
    Ok(ids)
}

/// The index of the square that a tile object stands on. A tall picture stands on its lowest one.
fn square_of<'a>(
    object: &Element<'a>,
    anchor: Anchor,
    root: &Element<'a>,
    size: Size,
) -> Result<usize, MapError<'a>> {
    if root.attribute("orientation") == Some("isometric") {
        return Err((object.start, BadMap::IsometricObject));
    }
    let square_width: f64 = root.number("tilewidth", None)?;
    let square_height: f64 = root.number("tileheight", None)?;
    let width = object.number("width", Some(square_width))?;
    let height = object.number("height", Some(square_height))?;
    let [anchor_x, anchor_y] = [anchor.across, anchor.down].map(|halves| f64::from(halves) / 2.0);
    // The way from the anchor to the middle of the picture's foot turns with the object.
    let right = (0.5 - anchor_x) * width;
    let down = (1.0 - anchor_y) * height - height.min(square_height) / 2.0;
    let (sine, cosine) = object.number("rotation", Some(0.0_f64))?.to_radians().sin_cos();
    let x = object.number("x", Some(0.0))? + right * cosine - down * sine;
    let y = object.number("y", Some(0.0))? + right * sine + down * cosine;
    let place = |at: f64, count: usize| (0.0..count as f64).contains(&at).then_some(at as usize);
    match (place(y / square_height, size.height), place(x / square_width, size.width)) {
        (Some(row), Some(column)) => Ok(row.saturating_mul(size.width).saturating_add(column)),
        _ => Err((object.start, BadMap::ObjectOutside)),
    }
}
