//! Puts tiles on squares of a level, which need not be finished.

use std::iter::repeat_n;

use super::drawing;
use super::read_back::{Meaning, Refusal};
use super::writer::{Writer, Written};
use crate::board::{Board, MAX_SIDE, Square, Tile};
use crate::syntax::fault::TooLarge;
use crate::syntax::legend::Legend;
use crate::syntax::section::Container;

impl Writer<'_> {
    /// Replaces the tiles on squares of the grid, padding included.
    pub fn paint(&self, tiles: &[(Square, Tile)]) -> Written {
        let mut canvas = self.canvas();
        tiles.iter().try_for_each(|&(square, tile)| canvas.put(square, tile))?;
        self.redraw(self.meaning_with(canvas)?, Vec::new())
    }

    /// Paints the squares in which a board of the level's size differs from it.
    pub fn change_to(&self, changed: &Board) -> Written {
        let board = self.board()?;
        let squares = Square::grid(board.width(), board.height());
        let tiles = squares.map(|square| (square, changed.tile(square)));
        self.paint(&tiles.filter(|&(square, tile)| tile != board.tile(square)).collect::<Vec<_>>())
    }

    /// Draws a tile [over](Tile::over) what is on each square, given as its row and column. The
    /// board grows to hold them all. The player is moved to the last one.
    pub fn stroke(&self, tile: Tile, mut squares: &[(i32, i32)]) -> Written {
        let mut canvas = self.canvas();
        if let (Tile::Player, [.., last]) = (tile, squares) {
            squares = std::slice::from_ref(last);
            canvas.remove_players()?;
        }
        for square in canvas.grow_to_hold(squares)? {
            canvas.put(square, tile.over(canvas.tile(square)))?;
        }
        let intended = Meaning { is_well_formed: false, ..self.meaning_with(canvas)? };
        self.redraw(intended, Vec::new()).map_err(|refusal| match refusal {
            Refusal::Misread(number) if number == self.index + 1 => Refusal::Unrecognisable,
            other => other,
        })
    }

    fn canvas(&self) -> Canvas {
        self.canvas_of(self.level.grid.rows(self.text))
    }

    fn canvas_of(&self, rows: Vec<Vec<char>>) -> Canvas {
        Canvas { rows, legend: self.plan.legend, floor: self.floor_letter(), last_painted_row: 0 }
    }

    /// The rows in a form that this level's container reads back.
    pub(super) fn as_read(&self, rows: Vec<Vec<char>>) -> Result<Vec<Vec<char>>, Refusal> {
        self.finished(self.canvas_of(rows))
    }

    fn meaning_with(&self, canvas: Canvas) -> Result<Meaning, Refusal> {
        Ok(Meaning { rows: self.finished(canvas)?, ..self.meaning() })
    }

    fn finished(&self, mut canvas: Canvas) -> Result<Vec<Vec<char>>, Refusal> {
        if self.plan.container == Container::Plain && self.plan.legend.pads_rows() {
            canvas.show_edges()?;
        }
        Ok(canvas.rows)
    }
}

/// The letters of a board that is being changed.
struct Canvas {
    rows: Vec<Vec<char>>,
    legend: Legend,
    /// The board's own spelling of floor.
    floor: char,
    last_painted_row: usize,
}

impl Canvas {
    fn width(&self) -> usize {
        drawing::width(&self.rows)
    }

    fn letter(&self, tile: Tile) -> char {
        if tile == Tile::Floor { self.floor } else { self.legend.letter(tile) }
    }

    /// What new squares are made of: whatever the legend writes outside a level.
    fn filler(&self) -> char {
        self.letter(if self.legend.pads_rows() { Tile::Floor } else { Tile::Wall })
    }

    fn tile(&self, square: Square) -> Tile {
        let letter = self.rows[usize::from(square.row)].get(usize::from(square.column));
        letter.and_then(|&letter| self.legend.tile(letter)).unwrap_or(Tile::Floor)
    }

    /// A letter that stands for the tile already stays as it is spelled.
    fn put(&mut self, square: Square, tile: Tile) -> Result<(), Refusal> {
        if self.legend.spellings(tile).is_empty() {
            return Err(Refusal::LacksTile(tile.key()));
        }
        let (letter, filler, column) =
            (self.letter(tile), self.filler(), usize::from(square.column));
        self.last_painted_row = square.row.into();
        let row = &mut self.rows[self.last_painted_row];
        row.resize(row.len().max(column + 1), filler);
        if self.legend.tile(row[column]) != Some(tile) {
            row[column] = letter;
        }
        Ok(())
    }

    fn remove_players(&mut self) -> Result<(), Refusal> {
        for square in Square::grid(self.width(), self.rows.len()) {
            match self.tile(square) {
                Tile::Player => self.put(square, Tile::Floor)?,
                Tile::PlayerOnTarget => self.put(square, Tile::Target)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds rows and columns where squares lie outside, and gives the squares as they then count.
    fn grow_to_hold(&mut self, squares: &[(i32, i32)]) -> Result<Vec<Square>, Refusal> {
        let (width, filler) = (self.width(), self.filler());
        let [top, bottom] = margins(squares.iter().map(|square| square.0), self.rows.len())?;
        let [left, right] = margins(squares.iter().map(|square| square.1), width)?;
        for row in &mut self.rows {
            row.extend(repeat_n(filler, if row.len() == width { right } else { 0 }));
            row.splice(0..0, repeat_n(filler, left));
        }
        let new_row = vec![filler; left + width + right];
        self.rows.splice(0..0, repeat_n(new_row.clone(), top));
        self.rows.extend(repeat_n(new_row, bottom));
        let moved = |at: i32, by: usize| by.saturating_add_signed(at as isize);
        Ok(squares.iter().map(|at| Square::new(moved(at.0, top), moved(at.1, left))).collect())
    }

    /// A space at either end of a line is not read as a square. So those go that are only padding,
    /// and those that the size of the board depends on become visible.
    fn show_edges(&mut self) -> Result<(), Refusal> {
        let floor =
            self.legend.visible_floor().ok_or(Refusal::LacksTile("floor that shows at the edge"));
        let (width, painted) = (self.width(), self.last_painted_row);
        for row in &mut self.rows {
            row.truncate(row.iter().rposition(|&letter| letter != ' ').map_or(0, |last| last + 1));
            if row.is_empty() {
                row.push(floor?);
            }
        }
        if self.width() < width {
            self.rows[painted].resize(width, ' ');
            self.rows[painted][width - 1] = floor?;
        }
        if self.rows.iter().all(|row| row[0] == ' ') {
            self.rows[painted][0] = floor?;
        }
        Ok(())
    }
}

/// How far these places lie before the start of a side of this length, and past its end.
fn margins(places: impl Iterator<Item = i32>, length: usize) -> Result<[usize; 2], Refusal> {
    let (start, end) = places
        .map(i64::from)
        .fold((0, length as i64), |(start, end), at| (at.min(start), end.max(at + 1)));
    if end - start > MAX_SIDE as i64 {
        return Err(Refusal::TooLarge(TooLarge::Side));
    }
    Ok([-start as usize, end as usize - length])
}
