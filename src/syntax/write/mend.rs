//! The edits that remove an error of form.

use std::collections::HashMap;

use super::read_back::{Meaning, Refusal};
use super::writer::{Writer, Written};
use crate::board::Tile;
use crate::syntax::escapes::letter_of;
use crate::syntax::fault::{BadContainer, Fault, FaultKind};
use crate::syntax::lines::{line_end, line_spans, line_start, next_line_start};
use crate::syntax::span::{Edit, Span};

/// One way to remove a fault.
pub struct Mend {
    pub title: String,
    pub edits: Vec<Edit>,
}

type Attempt = (String, Written);

impl Writer<'_> {
    /// The ways to remove one of the level's faults, the likeliest first.
    pub fn mends(&self, fault: &Fault) -> Vec<Mend> {
        let span = &fault.span;
        let attempts = match fault.kind {
            FaultKind::UnknownTile { meant: Some(tile), found } => {
                let removal = found.is_whitespace().then(|| self.remove(span));
                [self.replace(span, tile)].into_iter().chain(removal).collect()
            }
            FaultKind::UnknownTile { meant: None, .. } => {
                vec![
                    self.replace(span, Tile::Floor),
                    self.replace(span, Tile::Wall),
                    self.remove(span),
                ]
            }
            FaultKind::SpacedTiles { .. } => vec![("Close up the tiles".into(), self.close_up())],
            FaultKind::RaggedRow { expected, .. } => self.even_out(span, expected),
            FaultKind::StrayRow => vec![
                ("Join the row to the board".into(), self.join(span)),
                ("Make the line a comment".into(), self.edit(Edit::insert(span.start, "; "))),
            ],
            FaultKind::ExtraPlayer { ref first } => vec![
                ("Remove this player".into(), self.remove_player(span)),
                ("Keep this player and remove the first".into(), self.remove_player(first)),
            ],
            FaultKind::BadContainer(BadContainer::WrongSize { found: (rows, columns), .. }) => {
                let size = format!("{rows} {columns}");
                vec![(
                    format!("Change the size to '{size}'"),
                    self.edit(Edit::replace(span.clone(), size)),
                )]
            }
            _ => Vec::new(),
        };
        attempts
            .into_iter()
            .filter_map(|(title, edits)| Some(Mend { title, edits: edits.ok()? }))
            .collect()
    }

    /// Writes a tile in the place of each character, on all the squares that it stands for.
    pub fn replace_all<'s>(&self, tiles: impl IntoIterator<Item = (&'s Span, Tile)>) -> Written {
        let tiles: HashMap<&Span, Tile> = tiles.into_iter().collect();
        let squares = self.level.grid.letters(self.text);
        self.paint(
            &squares
                .filter_map(|(span, square, _)| Some((square, *tiles.get(&span)?)))
                .collect::<Vec<_>>(),
        )
    }

    fn replace(&self, span: &Span, tile: Tile) -> Attempt {
        let letter =
            if tile == Tile::Floor { self.floor_letter() } else { self.plan.legend.letter(tile) };
        let name = if letter == ' ' { "a space".to_owned() } else { format!("'{letter}'") };
        (format!("Replace with {name}"), self.replace_all([(span, tile)]))
    }

    fn remove_player(&self, player: &Span) -> Written {
        let tile = self.plan.legend.resembled_tile(letter_of(&self.text[player.clone()]));
        let is_on_target = tile.is_some_and(Tile::has_target);
        self.replace_all([(player, if is_on_target { Tile::Target } else { Tile::Floor })])
    }

    fn remove(&self, span: &Span) -> Attempt {
        let square = self.level.grid.square_at(span.start).ok_or(Refusal::NoPlace);
        let removed = square.and_then(|square| {
            self.change_rows(|rows| _ = rows[usize::from(square.row)].remove(square.column.into()))
        });
        ("Remove this character".into(), removed)
    }

    /// Drops every other column.
    fn close_up(&self) -> Written {
        self.change_rows(|rows| {
            rows.iter_mut().for_each(|row| *row = row.iter().copied().step_by(2).collect())
        })
    }

    fn even_out(&self, span: &Span, expected: usize) -> Vec<Attempt> {
        let (grid, legend) = (&self.level.grid, self.plan.legend);
        let Some(index) = (0..grid.height()).find(|&row| grid.row_span(row) == *span) else {
            return Vec::new();
        };
        let row: Vec<char> = grid.cells_of(index).map(|cell| letter_of(&self.text[cell])).collect();
        let attempt =
            |title: &str, row| (title.to_owned(), self.change_rows(|rows| rows[index] = row));
        let (wall, floor) = (legend.letter(Tile::Wall), legend.letter(Tile::Floor));
        if row.len() < expected {
            let padded = |letter| [row.clone(), vec![letter; expected - row.len()]].concat();
            let mut pads = vec![
                attempt("Pad the row with floor", padded(floor)),
                attempt("Pad the row with wall", padded(wall)),
            ];
            pads.rotate_left(usize::from(
                matches!(row[..], [first, .., last] if [first, last] == [wall; 2]),
            ));
            return pads;
        }
        let excess = row.len() - expected;
        let without = |start: usize, spare: &[char]| {
            let is_spare = row[start..][..excess].iter().all(|letter| spare.contains(letter));
            is_spare.then(|| [&row[..start], &row[start + excess..]].concat())
        };
        let less_floor = (0..=expected).rev().find_map(|start| without(start, &[floor]));
        let trimmed = without(expected, &[floor, wall])
            .filter(|trimmed| Some(trimmed) != less_floor.as_ref());
        let cuts =
            [("Remove spare floor from the row", less_floor), ("Trim the end of the row", trimmed)];
        cuts.into_iter().filter_map(|(title, row)| Some(attempt(title, row?))).collect()
    }

    /// Moves the row over the line between it and the board. A blank one goes.
    fn join(&self, row: &Span) -> Written {
        let (text, body, line_break) = (self.text, &self.plan.body, self.line_break());
        let line = line_start(text, row.start)..line_end(text, row.end);
        let is_below = row.start > body.start;
        let gap = if is_below { body.end..line.start } else { line.end..body.start };
        let between = line_spans(text, next_line_start(text, gap.start)..gap.end)
            .next()
            .ok_or(Refusal::NoPlace)?;
        let mut lines = vec![&text[line.clone()]];
        lines.extend(Some(&text[between]).filter(|between| !between.trim().is_empty()));
        self.edit(if is_below {
            Edit::replace(gap.start..line.end, line_break.to_owned() + &lines.join(line_break))
        } else {
            lines.reverse();
            Edit::replace(line.start..gap.end, lines.join(line_break) + line_break)
        })
    }

    fn change_rows(&self, change: impl FnOnce(&mut Vec<Vec<char>>)) -> Written {
        let mut intended = self.meaning();
        change(&mut intended.rows);
        self.redraw(intended, Vec::new())
    }

    /// An edit beside the grid, which may add rows to the level but must take nothing from it.
    fn edit(&self, edit: Edit) -> Written {
        let before = self.meaning();
        let keeps_all = |found: &Meaning| {
            found.rows.len() >= before.rows.len()
                && before.has_records_of(found)
                && (before.title.is_none() || before.title == found.title)
        };
        self.checked(self.located([edit]), keeps_all)
    }
}
