//! The ways to remove an error of form.

use std::collections::HashMap;

use super::change::Change;
use super::layout::{Blanks, Neighbours};
use super::site::Site;
use super::sizes::StatedSize;
use crate::board::{Square, Tile};
use crate::syntax::form_error::{BadContainer, FormError, FormErrorKind};
use crate::syntax::lines::{line_end, line_start, next_line_start};
use crate::syntax::size::Size;
use crate::syntax::span::Span;

pub enum Remedy {
    Paint(Vec<(Square, Tile)>),
    Rows(Vec<Vec<char>>),
    BesideTheGrid(Vec<Change>),
}

/// A remedy with its title.
type Offer = (String, Remedy);

/// The likeliest first. `floor` is the board's spelling of floor.
pub fn remedies(site: &Site, error: &FormError, floor: char) -> Vec<Offer> {
    let span = &error.span;
    let replace = |tile| {
        let letter = if tile == Tile::Floor { floor } else { site.plan.legend.letter(tile) };
        let written = site.plan.legend.written(letter)?;
        let name = if letter == ' ' { "a space".to_owned() } else { format!("'{written}'") };
        Some((format!("Replace with {name}"), Remedy::Paint(squares_of(site, [(span, tile)]))))
    };
    let offer = |title: &str, remedy| Some((title.to_owned(), remedy));
    let offers = match error.kind {
        FormErrorKind::UnknownTile { meant: Some(tile), found } => {
            vec![replace(tile), remove(site, span).filter(|_| found.is_whitespace())]
        }
        FormErrorKind::UnknownTile { meant: None, .. } => {
            vec![replace(Tile::Floor), replace(Tile::Wall), remove(site, span)]
        }
        FormErrorKind::UnknownWord(_) => vec![replace(Tile::Floor), replace(Tile::Wall)],
        FormErrorKind::SpacedTiles { .. } => vec![offer("Close up the tiles", close_up(site))],
        FormErrorKind::RaggedRow { expected, .. } => return even_out(site, span, expected),
        FormErrorKind::StrayRow => {
            let comment = Change::Insert(site.locate(span).start, "; ".to_owned());
            vec![
                join(site, span).and_then(|remedy| offer("Join the row to the board", remedy)),
                offer("Make the line a comment", Remedy::BesideTheGrid(vec![comment])),
            ]
        }
        FormErrorKind::ExtraPlayer { ref first } => vec![
            offer("Remove this player", remove_player(site, span)),
            offer("Keep this player and remove the first", remove_player(site, first)),
        ],
        FormErrorKind::BadContainer(BadContainer::WrongSize { found: (rows, columns), .. }) => {
            let size = Size { width: columns as usize, height: rows as usize };
            let changes = StatedSize::of_size_line(site, size).into_iter().map(Change::Size);
            let title = format!("Change the size to '{rows} {columns}'");
            vec![offer(&title, Remedy::BesideTheGrid(changes.collect()))]
        }
        _ => Vec::new(),
    };
    offers.into_iter().flatten().collect()
}

/// All the squares that some characters stand for, each with the tile given for its character.
pub fn squares_of<'s>(
    site: &Site,
    tiles: impl IntoIterator<Item = (&'s Span, Tile)>,
) -> Vec<(Square, Tile)> {
    let tiles: HashMap<&Span, Tile> = tiles.into_iter().collect();
    let squares = site.level.grid.letters(site.text);
    squares.filter_map(|(span, square, _)| Some((square, *tiles.get(&span)?))).collect()
}

fn changed_rows(site: &Site, change: impl FnOnce(&mut Vec<Vec<char>>)) -> Remedy {
    let mut rows = site.level.grid.rows(site.text);
    change(&mut rows);
    Remedy::Rows(rows)
}

fn remove_player(site: &Site, player: &Span) -> Remedy {
    let legend = site.plan.legend;
    let tile = legend.resembled_tile(legend.letter_of(&site.text[player.clone()]));
    let left = if tile.is_some_and(Tile::has_target) { Tile::Target } else { Tile::Floor };
    Remedy::Paint(squares_of(site, [(player, left)]))
}

fn remove(site: &Site, span: &Span) -> Option<Offer> {
    let square = site.level.grid.square_at(span.start)?;
    let remove =
        |rows: &mut Vec<Vec<char>>| _ = rows[usize::from(square.row)].remove(square.column.into());
    Some(("Remove this character".to_owned(), changed_rows(site, remove)))
}

/// Drops every other column.
fn close_up(site: &Site) -> Remedy {
    changed_rows(site, |rows| {
        rows.iter_mut().for_each(|row| *row = row.iter().copied().step_by(2).collect())
    })
}

fn even_out(site: &Site, span: &Span, expected: usize) -> Vec<Offer> {
    let grid = &site.level.grid;
    let Some(index) = (0..grid.height()).find(|&row| grid.row_span(row) == *span) else {
        return Vec::new();
    };
    let row: Vec<char> = grid.letters_of(site.text, index).collect();
    let offer = |title: &str, row| (title.to_owned(), changed_rows(site, |rows| rows[index] = row));
    let wall = grid.legend.letter(Tile::Wall);
    let floor = grid.legend.letter(Tile::Floor);
    if row.len() < expected {
        let padded = |letter| [row.clone(), vec![letter; expected - row.len()]].concat();
        let mut pads = vec![
            offer("Pad the row with floor", padded(floor)),
            offer("Pad the row with wall", padded(wall)),
        ];
        if matches!(row[..], [first, .., last] if [first, last] == [wall; 2]) {
            pads.reverse();
        }
        return pads;
    }
    let excess = row.len() - expected;
    let without = |start: usize, spare: &[char]| {
        let is_spare = row[start..][..excess].iter().all(|letter| spare.contains(letter));
        is_spare.then(|| [&row[..start], &row[start + excess..]].concat())
    };
    let less_floor = (0..=expected).rev().find_map(|start| without(start, &[floor]));
    let trimmed =
        without(expected, &[floor, wall]).filter(|trimmed| Some(trimmed) != less_floor.as_ref());
    let cuts =
        [("Remove spare floor from the row", less_floor), ("Trim the end of the row", trimmed)];
    cuts.into_iter().filter_map(|(title, row)| Some(offer(title, row?))).collect()
}

/// Moves the row over the line between it and the board. A blank one goes.
fn join(site: &Site, row: &Span) -> Option<Remedy> {
    let text = site.pack.text();
    let row = site.locate(row);
    let body = site.locate(&site.plan.body);
    let is_below = row.start > body.start;
    let gap = if is_below {
        body.end..line_start(text, row.start)
    } else {
        line_end(text, row.end)..body.start
    };
    let between = next_line_start(text, gap.start);
    let change = match Blanks::at(text, gap.clone()) {
        _ if between >= gap.end => return None,
        Some(blanks) => Change::Blanks(blanks, 1),
        None => Change::Swap(Neighbours::lines(text, if is_below { between } else { row.start })?),
    };
    Some(Remedy::BesideTheGrid(vec![change]))
}
