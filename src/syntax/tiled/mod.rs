//! Maps of the Tiled editor, as TMX or as JSON. A map is one level, and its tiles are ids.

mod element;
mod json;
mod map;
mod tmx;

use rustc_hash::FxHashSet;

use self::map::Map;
use super::form_error::{BadContainer, BadMap, FormError, FormErrorKind, TooLarge};
use super::grid::Grid;
use super::legend::Legend;
use super::lines::trim;
use super::note::{Note, Role};
use super::section::{Container, NotePlace, Section};
use super::size::Side;
use super::span::{Span, span_in};
use super::stand_in::StandIn;
use crate::board::Tile;

/// The bits of an id from this one up say how its picture is flipped.
const FIRST_FLIP_BIT: u32 = 28;

/// The id of a square on which a layer has nothing.
const EMPTY: u32 = 0;

pub fn is_map(text: &str) -> bool {
    match trim(text).chars().next() {
        Some('<') => text.contains("<map ") && text.contains(" tilewidth="),
        Some('{') => text.contains("\"tilewidth\"") && text.contains("\"layers\""),
        _ => false,
    }
}

fn without_flips(written: &str) -> Option<u32> {
    written.parse::<u32>().ok().map(|id| id % (1 << FIRST_FLIP_BIT))
}

/// Each flip of an id is a spelling of its own, so that a square that moves keeps its flips.
fn with_flips(declared: Legend) -> Legend {
    declared.with_variants(|tile| {
        let flips =
            |id: u32| (0..16).map(move |flips: u32| (flips << FIRST_FLIP_BIT | id).to_string());
        without_flips(tile).into_iter().flat_map(flips).collect()
    })
}

pub fn section(text: &str, declared: Legend) -> Section {
    let legend = with_flips(declared);
    let mut section = match Map::read(text) {
        Ok(map) => {
            let container = Container::Tiled { has_one_layer: map.only_layer().is_some() };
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
    let is_json = trim(text).starts_with('{');
    section.plan.note_place = if is_json { NotePlace::Code } else { NotePlace::Element };
    section
}

/// The letter for each square of the map, and the errors among its ids. An unknown one is named once.
fn stack(map: &Map, text: &str, legend: Legend) -> (Vec<char>, Vec<FormError>) {
    let mut squares: Vec<Option<char>> = vec![None; map.layers[0].len()];
    let mut errors = Vec::new();
    let mut named = FxHashSet::default();
    let mut letter_of = |written: &str, errors: &mut Vec<FormError>| {
        let letter = legend.letter_of(written);
        let name = || without_flips(written).map_or(written.to_owned(), |id| id.to_string());
        if legend.tile(letter).is_none() && named.insert(name()) {
            let kind = FormErrorKind::UnknownWord(name().into());
            errors.push(FormError::new(span_in(text, written), kind));
        }
        letter
    };
    let in_layers = map.layers.iter().flat_map(|layer| layer.iter().copied().enumerate());
    let ids = in_layers.chain(map.objects.iter().copied());
    for (index, written) in ids.filter(|(_, written)| without_flips(written) != Some(EMPTY)) {
        let upper = letter_of(written, &mut errors);
        let stacked = squares[index].map_or(Some(upper), |lower| laid_over(lower, upper, legend));
        if stacked.is_none() {
            let cause = BadContainer::Map(BadMap::PlayerOnBox);
            errors.push(FormError::bad_container(span_in(text, written), cause));
        }
        squares[index] = stacked.or(squares[index]);
    }
    let or_empty = |(letter, &written): (Option<char>, _)| {
        letter.unwrap_or_else(|| letter_of(written, &mut errors))
    };
    let letters = squares.into_iter().zip(&map.layers[0]).map(or_empty).collect();
    (letters, errors)
}

/// What two letters on one square add up to, unless they are a box and the player.
fn laid_over(lower: char, upper: char, legend: Legend) -> Option<char> {
    let Some(tiles) = legend.tile(lower).zip(legend.tile(upper)).map(<[Tile; 2]>::from) else {
        return Some(StandIn::Unknown.letter());
    };
    let has = |piece: fn(Tile) -> bool| tiles.into_iter().any(piece);
    let piece = match (has(Tile::has_player), has(Tile::has_box)) {
        _ if tiles.contains(&Tile::Wall) => return Some(StandIn::Tile(Tile::Wall).letter()),
        (true, true) => return None,
        (true, false) => Tile::Player,
        (false, true) => Tile::Box,
        (false, false) => Tile::Floor,
    };
    let tile = if has(Tile::has_target) { Tile::Target.over(piece) } else { piece };
    Some(StandIn::Tile(tile).letter())
}

/// The squares have their places in the lowest layer, and their letters from all the layers.
pub fn grid(text: &str, legend: Legend) -> Result<Grid, TooLarge> {
    let mut grid = Grid::of_cells(legend, 0..text.len());
    let Ok(map) = Map::read(text) else { return Ok(grid) };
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
    let Ok(Map { root, .. }) = Map::read(text) else { return Vec::new() };
    let properties = root.children_named("properties").flat_map(|list| &list.children);
    let note = |property: &element::Element| {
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
    let Ok(map) = Map::read(text) else { return Vec::new() };
    let sides = [("width", Side::Width), ("height", Side::Height)];
    let elements = [Some(&map.root), map.only_layer()].into_iter().flatten();
    let stated = elements.flat_map(|element| {
        sides.map(|(name, side)| Some((span_in(text, element.attribute(name)?), side)))
    });
    stated.flatten().collect()
}
