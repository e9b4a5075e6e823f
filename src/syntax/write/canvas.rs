//! The letters of a board that is being changed, which need not be finished.

use std::iter::repeat_n;

use super::error::WriteError;
use crate::board::{MAX_SIDE, Square, Symmetry, Tile};
use crate::syntax::form_error::TooLarge;
use crate::syntax::legend::Legend;
use crate::syntax::size::Size;
use crate::syntax::spelling::{Layout, Spelling};

pub struct Canvas {
    rows: Vec<Vec<char>>,
    legend: Legend,
    layout: Layout,
    /// The board's own spelling of floor.
    floor: char,
    /// Whether its rows end in spaces that are squares, as a game may need to see them.
    has_trailing_spaces: bool,
    last_painted_row: usize,
}

impl Canvas {
    pub fn new(rows: Vec<Vec<char>>, legend: Legend, spelling: &Spelling) -> Self {
        let &Spelling { layout, floor, .. } = spelling;
        let has_trailing_spaces = rows.iter().any(|row| row.last() == Some(&' '));
        Self { rows, legend, layout, floor, has_trailing_spaces, last_painted_row: 0 }
    }

    /// Draws a tile [over](Tile::over) what is on each square, given as its row and column. The
    /// board grows to hold them all. The player is moved to the last one.
    pub fn stroke(&mut self, tile: Tile, mut squares: &[(i32, i32)]) -> Result<(), WriteError> {
        if let (Tile::Player, [.., last]) = (tile, squares) {
            squares = std::slice::from_ref(last);
            self.remove_players()?;
        }
        let squares = self.grow_to_hold(squares)?;
        squares.into_iter().try_for_each(|square| self.put(square, tile.over(self.tile(square))))
    }

    /// Drops those at the right, which could not be written at any other edge.
    pub fn drop_columns_of_spaces(&mut self) {
        let last_visible = |row: &Vec<char>| row.iter().rposition(|&letter| letter != ' ');
        let width = self.rows.iter().filter_map(last_visible).max().map_or(0, |last| last + 1);
        self.rows.iter_mut().for_each(|row| row.truncate(width));
        self.has_trailing_spaces &= self.rows.iter().any(|row| row.last() == Some(&' '));
    }

    /// Each letter keeps its spelling, which may mean something to a game.
    pub fn turn(&mut self, symmetry: Symmetry) {
        let width = self.width();
        let height = self.rows.len();
        let (new_width, new_height) = symmetry.size(width, height);
        let mut turned = vec![vec![' '; new_width]; new_height];
        for (row, letters) in self.rows.iter().enumerate() {
            for (column, &letter) in letters.iter().enumerate() {
                let to = symmetry.square(Square::new(row, column), width, height);
                turned[usize::from(to.row)][usize::from(to.column)] = letter;
            }
        }
        self.rows = turned;
    }

    /// The rows in a form that the board's container reads back.
    pub fn into_rows(mut self) -> Result<Vec<Vec<char>>, WriteError> {
        if self.layout == Layout::Lines && self.legend.pads_rows() {
            self.show_edges()?;
        }
        Ok(self.rows)
    }

    fn width(&self) -> usize {
        Size::of_rows(&self.rows).width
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
    pub fn put(&mut self, square: Square, tile: Tile) -> Result<(), WriteError> {
        if self.legend.spellings(tile).is_empty() {
            return Err(WriteError::LacksTile(tile.key()));
        }
        let letter = self.letter(tile);
        let filler = self.filler();
        let column = usize::from(square.column);
        self.last_painted_row = square.row.into();
        let row = &mut self.rows[self.last_painted_row];
        row.resize(row.len().max(column + 1), filler);
        if self.legend.tile(row[column]) != Some(tile) {
            row[column] = letter;
        }
        Ok(())
    }

    fn remove_players(&mut self) -> Result<(), WriteError> {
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
    fn grow_to_hold(&mut self, squares: &[(i32, i32)]) -> Result<Vec<Square>, WriteError> {
        let width = self.width();
        let filler = self.filler();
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

    /// A space at the start of a line is not read as a square, and in XSB neither is one at its end.
    /// So those go that are only padding, and those that the size of the board depends on become visible.
    fn show_edges(&mut self) -> Result<(), WriteError> {
        let floor = self
            .legend
            .visible_floor()
            .ok_or(WriteError::LacksTile("floor that shows at the edge"));
        let width = self.width();
        let painted = self.last_painted_row;
        let inner_rows = 1..self.rows.len().saturating_sub(1);
        for (index, row) in self.rows.iter_mut().enumerate() {
            match row.iter().rposition(|&letter| letter != ' ') {
                Some(_) if self.has_trailing_spaces => {}
                Some(last) => row.truncate(last + 1),
                None if self.legend.counts_trailing_spaces() && inner_rows.contains(&index) => {}
                None => *row = vec![floor?],
            }
        }
        if self.width() < width {
            self.rows[painted].resize(width, ' ');
            if !self.legend.counts_trailing_spaces() {
                self.rows[painted][width - 1] = floor?;
            }
        }
        if self.rows.iter().all(|row| row[0] == ' ') {
            self.rows[painted][0] = floor?;
        }
        Ok(())
    }
}

/// How far these places lie before the start of a side of this length, and past its end.
fn margins(places: impl Iterator<Item = i32>, length: usize) -> Result<[usize; 2], WriteError> {
    let (start, end) = places
        .map(i64::from)
        .fold((0, length as i64), |(start, end), at| (at.min(start), end.max(at + 1)));
    if end - start > MAX_SIDE as i64 {
        return Err(WriteError::TooLarge(TooLarge::Side));
    }
    Ok([-start as usize, end as usize - length])
}
