//! Lays a map's layers and objects on each other.

use rustc_hash::FxHashSet;

use super::ids::without_flips;
use super::map::Map;
use crate::board::Tile;
use crate::syntax::form_error::{BadContainer, BadMap, FormError, FormErrorKind};
use crate::syntax::legend::Legend;
use crate::syntax::span::span_in;
use crate::syntax::stand_in::StandIn;

/// The id of a square on which a layer has nothing.
const EMPTY: u32 = 0;

/// The letter for each square of the map, and the errors among its ids. An unknown one is named once.
pub fn stack(map: &Map, text: &str, legend: Legend) -> (Vec<char>, Vec<FormError>) {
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
