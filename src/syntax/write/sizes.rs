//! The numbers that state a board's size as part of a file's structure, and so follow the board.

use super::declaration;
use super::site::Site;
use crate::syntax::lines::has_blank_line;
use crate::syntax::note::{Note, Role};
use crate::syntax::plain::uva;
use crate::syntax::section::{Container, List};
use crate::syntax::size::{Side, Size, names_both_sides, numbers};
use crate::syntax::span::{Span, shifted};
use crate::syntax::{slc, tiled};

/// Digits that are known to be a size, and the number that they become.
#[derive(Clone)]
pub struct StatedSize {
    digits: Span,
    new_value: usize,
}

impl StatedSize {
    /// Those that change when the level's board gets a new size.
    pub fn all(site: &Site, new: Size) -> Vec<Self> {
        let old = site.level.grid.size();
        if old == new {
            return Vec::new();
        }
        let in_notes = site.level.notes.iter().flat_map(|note| in_note(site, note));
        let mut sizes: Vec<Self> = in_notes
            .map(|(digits, side)| Self { digits: site.locate(&digits), new_value: new.of(side) })
            .collect();
        match site.plan.container {
            Container::Uva => sizes.extend(Self::of_size_line(site, new)),
            Container::Slc => sizes.extend(of_collection(site, new)),
            Container::Tiled { .. } => sizes.extend(of_map(site, new)),
            Container::List(shape) => sizes.extend(of_declaration(site, shape, new)),
            _ => {}
        }
        sizes
    }

    /// The two numbers of a UVa size line, whatever they are now.
    pub fn of_size_line(site: &Site, new: Size) -> Vec<Self> {
        let line = site.locate(&uva::size_line(site.text, site.plan.body.start));
        let stated = numbers(&site.pack.text()[line.clone()]).zip([new.height, new.width]);
        let size =
            |((digits, _), new_value)| Self { digits: shifted(&digits, line.start), new_value };
        stated.map(size).collect()
    }

    pub fn digits(&self) -> Span {
        self.digits.clone()
    }

    pub fn new_value(&self) -> usize {
        self.new_value
    }
}

fn in_note(site: &Site, note: &Note) -> Vec<(Span, Side)> {
    let value = note.value(site.text);
    let size = site.level.grid.size();
    let sides = match note.role {
        Role::Field => in_field(note.key(site.text), value, size),
        Role::Size if !has_blank_line(site.text, note.span.end..site.plan.body.start) => {
            in_pair(value, size)
        }
        _ => Vec::new(),
    };
    sides.into_iter().map(|(digits, side)| (shifted(&digits, note.value.start), side)).collect()
}

/// The numbers in the value of a field whose key names a size, if that whole value is this size.
pub fn in_field(key: &str, value: &str, size: Size) -> Vec<(Span, Side)> {
    match Side::named(key) {
        Some(side) if value == size.of(side).to_string() => vec![(0..value.len(), side)],
        _ if names_both_sides(key) => in_pair(value, size),
        _ => Vec::new(),
    }
}

/// `7 4`, `7x4`, `[7, 4]` or `{"w": 7, "h": 4}`, with either side first.
fn in_pair(value: &str, size: Size) -> Vec<(Span, Side)> {
    let mut words = value.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_only_a_size =
        words.clone().all(|word| word.eq_ignore_ascii_case("x") || Side::named(word).is_some());
    let numbers: Vec<_> = numbers(value).take(3).collect();
    let ([(first, one), (second, other)], true) = (&numbers[..], is_only_a_size) else {
        return Vec::new();
    };
    // The numbers of a square board do not show which comes first. `7x7` is width by height.
    let named_first = words.find_map(Side::named);
    let orders = [[Side::Width, Side::Height], [Side::Height, Side::Width]];
    let fits = |order: &[Side; 2]| {
        order.map(|side| size.of(side)) == [*one, *other]
            && named_first.is_none_or(|side| side == order[0])
    };
    let is_in_doubt = one == other && named_first.is_none() && !value.contains(['x', 'X', '×']);
    let order = orders.into_iter().find(fits).filter(|_| !is_in_doubt);
    order.map_or(Vec::new(), |[a, b]| vec![(first.clone(), a), (second.clone(), b)])
}

fn of_declaration(site: &Site, shape: List, new: Size) -> Vec<StatedSize> {
    let before = &site.pack.text()[..site.locate(&site.plan.body).start];
    let old = site.level.grid.size();
    let size = |(length, side): (Option<(Span, usize)>, Side)| {
        let (digits, stated) = length?;
        // A string in C ends with a zero.
        let zero = usize::from(side == Side::Width && shape == List::OfRows && stated > old.width);
        (stated == old.of(side) + zero)
            .then(|| StatedSize { digits, new_value: new.of(side) + zero })
    };
    declaration::lengths(before)
        .into_iter()
        .zip([Side::Height, Side::Width])
        .filter_map(size)
        .collect()
}

fn of_map(site: &Site, new: Size) -> Vec<StatedSize> {
    let size =
        |(digits, side)| StatedSize { digits: site.locate(&digits), new_value: new.of(side) };
    tiled::stated_sizes(site.text).into_iter().map(size).collect()
}

/// `MaxWidth` and `MaxHeight` of the level's collection in SLC.
fn of_collection(site: &Site, new: Size) -> Vec<StatedSize> {
    let pack = site.pack;
    let old = site.level.grid.size();
    let size = |(note, levels): (Note, std::ops::Range<usize>)| {
        let sides = [("maxwidth", Side::Width), ("maxheight", Side::Height)];
        let (_, side) = sides.into_iter().find(|(name, _)| note.is_named(pack.text(), name))?;
        let stated: usize = note.value(pack.text()).parse().ok()?;
        let others = levels.clone().filter(|&other| other != site.index);
        let new_value = match levels.contains(&site.index) {
            false => return None,
            true if new.of(side) < stated && old.of(side) == stated => others
                .map(|other| pack.level(other).0.grid.size().of(side))
                .fold(new.of(side), usize::max),
            true => stated.max(new.of(side)),
        };
        (new_value != stated).then_some(StatedSize { digits: note.value, new_value })
    };
    slc::notes::round_levels(pack.text(), pack.sections()).into_iter().filter_map(size).collect()
}
