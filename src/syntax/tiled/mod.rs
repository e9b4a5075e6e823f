//! Maps of the Tiled editor, as TMX or as JSON. A map is one level, and its tiles are ids.

mod element;
mod ids;
mod json;
mod map;
mod parse;
mod stack;
mod tilesets;
mod tmx;

use self::element::Element;
use self::ids::with_flips;
use self::map::{Map, only_layer};
use self::parse::{is_json, parse};
use self::stack::stack;
pub use self::tilesets::anchors_in_files;
use super::anchors::FileAnchors;
use super::form_error::{BadContainer, FormError, TooLarge};
use super::grid::Grid;
use super::legend::Legend;
use super::lines::trim;
use super::note::{Note, Role};
use super::section::{Container, NotePlace, Section};
use super::size::Side;
use super::span::{Span, span_in};

pub fn is_map(text: &str) -> bool {
    match trim(text).chars().next() {
        Some('<') => text.contains("<map ") && text.contains(" tilewidth="),
        Some('{') => text.contains("\"tilewidth\"") && text.contains("\"layers\""),
        _ => false,
    }
}

pub fn section(text: &str, declared: Legend, anchors: FileAnchors) -> Section {
    let legend = with_flips(declared);
    let mut section = match Map::read(text, anchors) {
        Ok(map) => {
            let has_one_layer = only_layer(&map.root).is_some();
            let container = Container::Tiled { has_one_layer, anchors };
            let mut section = Section::new(0..text.len(), container, legend);
            section.plan.errors = stack(&map, text, legend).1;
            section
        }
        Err((place, cause)) => {
            let place = span_in(text, place);
            let error = FormError::bad_container(place.clone(), BadContainer::Map(cause));
            Section::refused(place, legend, error)
        }
    };
    section.plan.note_place = if is_json(text) { NotePlace::Code } else { NotePlace::Element };
    section
}

/// The squares have their places in the lowest layer, and their letters from all the layers.
pub fn grid(text: &str, legend: Legend, anchors: FileAnchors) -> Result<Grid, TooLarge> {
    let mut grid = Grid::of_cells(legend, 0..text.len());
    let Ok(map) = Map::read(text, anchors) else { return Ok(grid) };
    let extent = |ids: &[&str]| span_in(text, ids[0]).start..span_in(text, ids[ids.len() - 1]).end;
    let lowest = &map.layers[0];
    for row in lowest.chunks(map.size.width) {
        row.iter().try_for_each(|id| grid.push_cell(span_in(text, id)))?;
        grid.end_row(extent(row).end)?;
    }
    grid.board = extent(lowest);
    grid.first_row = extent(&lowest[..map.size.width]);
    grid.set_letters(stack(&map, text, legend).0);
    Ok(grid)
}

/// The map's custom properties, as fields.
pub fn notes(text: &str) -> Vec<Note> {
    let Ok(root) = parse(text) else { return Vec::new() };
    let properties = root.children_named("properties").flat_map(|list| &list.children);
    let note = |property: &Element| {
        let name = property.attribute("name")?;
        let value = property.attribute("value").or(property.content)?;
        let is_name = name.eq_ignore_ascii_case("name");
        let role = if is_name { Role::Label } else { Role::of_field(name, value) };
        let value = span_in(text, value);
        Some(Note { role, key: span_in(text, name), span: value.clone(), value })
    };
    properties.filter_map(note).collect()
}

/// Where a map of one layer states its size, and that of the layer.
pub fn stated_sizes(text: &str) -> Vec<(Span, Side)> {
    let Ok(root) = parse(text) else { return Vec::new() };
    let sides = [("width", Side::Width), ("height", Side::Height)];
    let elements = [Some(&root), only_layer(&root)].into_iter().flatten();
    let stated = elements.flat_map(|element| {
        sides.map(|(name, side)| Some((span_in(text, element.attribute(name)?), side)))
    });
    stated.flatten().collect()
}
