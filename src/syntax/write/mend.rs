//! The edits that remove an error of form.

use crate::board::{Square, Tile};
use crate::syntax::containers::{Container, letter_of};
use crate::syntax::fault::BadContainer;
use crate::syntax::line_index::{line_end, line_spans, line_start, next_line_start};
use crate::syntax::{Edit, Fault, FaultKind, Level, Span};

/// One way to remove a fault.
#[derive(Clone, Debug)]
pub struct Mend {
    pub title: String,
    pub edit: Edit,
}

fn mend(title: impl Into<String>, edit: Option<Edit>) -> Option<Mend> {
    Some(Mend { title: title.into(), edit: edit? })
}

impl Level {
    /// The ways to remove one of this level's faults, the likeliest first. `text` is the section's.
    pub fn mend(&self, text: &str, fault: &Fault) -> Vec<Mend> {
        let span = fault.span.clone();
        let mends = match fault.kind {
            FaultKind::UnknownTile { meant: Some(tile), found } => {
                let removal = self.remove(span.clone()).filter(|_| found.is_whitespace());
                vec![self.respell(span, tile), removal]
            }
            FaultKind::UnknownTile { meant: None, .. } => vec![
                self.respell(span.clone(), Tile::Floor),
                self.respell(span.clone(), Tile::Wall),
                self.remove(span),
            ],
            FaultKind::SpacedTiles { .. } => vec![mend("Close up the tiles", self.close_up(text))],
            FaultKind::RaggedRow { width, expected } => self.even_out(text, &span, width, expected),
            FaultKind::StrayRow => vec![
                mend("Join the row to the board", self.join(text, &span)),
                mend("Make the line a comment", Some(Edit::insert(span.start, "; "))),
            ],
            FaultKind::ExtraPlayer { ref first } => vec![
                mend("Remove this player", self.remove_player(text, &span)),
                mend("Keep this player and remove the first", self.remove_player(text, first)),
            ],
            FaultKind::BadContainer(BadContainer::WrongSize { found: (rows, columns), .. }) => {
                let size = format!("{rows} {columns}");
                vec![mend(format!("Change the size to `{size}`"), Some(Edit::replace(span, size)))]
            }
            _ => Vec::new(),
        };
        mends.into_iter().flatten().collect()
    }

    fn respell(&self, span: Span, tile: Tile) -> Option<Mend> {
        let letter = self.notation.letter(tile);
        let name = if letter == ' ' { "a space".to_owned() } else { format!("`{letter}`") };
        mend(format!("Replace with {name}"), Some(Edit::replace(span, letter)))
    }

    fn remove(&self, span: Span) -> Option<Mend> {
        let edit = (self.container != Container::TileList).then(|| Edit::delete(span));
        mend("Remove this character", edit)
    }

    /// Drops every other column.
    fn close_up(&self, text: &str) -> Option<Edit> {
        if matches!(self.container, Container::Coded | Container::TileList) {
            return None;
        }
        let board = self.places.board();
        let (mut kept, mut from) = (String::new(), board.start);
        for (gap, ..) in self.places.letters(text).filter(|(_, square, _)| square.column % 2 == 1) {
            kept += &text[from..gap.start];
            from = gap.end;
        }
        Some(Edit::replace(board.start..from, kept))
    }

    fn even_out(
        &self,
        text: &str,
        span: &Span,
        width: usize,
        expected: usize,
    ) -> Vec<Option<Mend>> {
        let row = (0..self.places.height()).find(|&row| self.places.row_span(row) == *span);
        let Some(row) = row.filter(|_| self.container != Container::Coded) else {
            return Vec::new();
        };
        let cells: Vec<Span> = self.places.cells_of(row).collect();
        let is_walled =
            width >= 2 && [0, width - 1].iter().all(|&end| &text[cells[end].clone()] == "#");
        if width < expected {
            let pad = |tile| {
                let letters = std::iter::repeat_n(self.notation.letter(tile), expected - width);
                self.append(text, row, letters)
            };
            let mut pads = vec![
                mend("Pad the row with floor", pad(Tile::Floor)),
                mend("Pad the row with wall", pad(Tile::Wall)),
            ];
            pads.rotate_left(usize::from(is_walled));
            return pads;
        }
        // Cutting from the end of one cell to the end of another takes a list's commas along.
        let cut = |last: usize, spare: &[&str]| {
            let kept = (last + expected).checked_sub(width)?;
            let is_spare = |cell: &Span| spare.contains(&&text[cell.clone()]);
            let edit = Edit::delete(cells[kept].end..cells[last].end);
            cells[kept + 1..=last].iter().all(is_spare).then_some(edit)
        };
        let floor = (0..width).rev().find_map(|last| cut(last, &["."]));
        let end = cut(width - 1, &[".", "#"]).filter(|end| Some(end) != floor.as_ref());
        vec![mend("Remove spare floor from the row", floor), mend("Trim the end of the row", end)]
    }

    /// Moves the row over the line between it and the board. A blank one goes.
    fn join(&self, text: &str, row: &Span) -> Option<Edit> {
        let line = line_start(text, row.start)..line_end(text, row.end);
        let is_below = row.start > self.body.start;
        let gap = if is_below { self.body.end..line.start } else { line.end..self.body.start };
        let between = &text[line_spans(text, next_line_start(text, gap.start)..gap.end).next()?];
        let mut lines = vec![&text[line.clone()]];
        lines.extend(Some(between).filter(|between| !between.trim().is_empty()));
        Some(if is_below {
            Edit::replace(
                gap.start..line.end,
                self.line_end.to_owned() + &lines.join(self.line_end),
            )
        } else {
            lines.reverse();
            Edit::replace(line.start..gap.end, lines.join(self.line_end) + self.line_end)
        })
    }

    fn remove_player(&self, text: &str, player: &Span) -> Option<Edit> {
        let square: Square = self.places.square_at(player.start)?;
        let on_target =
            self.notation.resembled_tile(letter_of(&text[player.clone()]))?.has_target();
        self.set_tile(text, square, if on_target { Tile::Target } else { Tile::Floor })
    }
}
