//! The letters of a board that is being changed, which need not be finished.

use std::iter::repeat_n;
use std::ops::Range;

use super::cropping::surroundings;
use super::error::WriteError;
use super::patch::Patch;
use crate::board::{MAX_SIDE, Point, Square, SquareSet, Symmetry, Tile};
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

    /// The board grows to hold the patch's tiles, and shrinks where its edge is erased. Gives the
    /// point at which the old top left square then lies.
    pub fn lay(&mut self, patch: &Patch) -> Result<Point, WriteError> {
        if patch.brings_player {
            self.remove_players()?;
        }
        let old_grid = SquareSet::new(self.width(), self.rows.len());
        let (top, left) = self.grow_to_hold(patch.tiles.iter().map(|&(point, _)| point))?;
        let mut erased = SquareSet::new(self.width(), self.rows.len());
        let moved = |(row, column): Point| {
            Square::at((row.saturating_add(top), column.saturating_add(left)))
        };
        let is_filler = |square: Square| {
            let point = (i32::from(square.row) - top, i32::from(square.column) - left);
            !Square::at(point).is_some_and(|old| old_grid.is_on_grid(old))
        };
        let mut filler = SquareSet::of(erased.width(), erased.height(), is_filler);
        for &(point, tile) in &patch.tiles {
            let square = moved(point).expect("the board has grown to hold it");
            filler.remove(square);
            self.put(square, tile)?;
        }
        for square in patch.erased.iter().filter_map(|&point| moved(point)) {
            if erased.is_on_grid(square) {
                erased.insert(square);
            }
        }
        if erased.count() == 0 {
            return Ok((top, left));
        }
        self.erase(&erased);
        let (dropped_rows, dropped_columns) = self.drop_erased_edges(&erased, filler)?;
        Ok((top - dropped_rows, left - dropped_columns))
    }

    /// Erases the board's [`surroundings`], and gives what [`Self::lay`] does. A character that is no
    /// tile might be meant for a piece, and is kept like one.
    pub fn crop(&mut self) -> Result<Point, WriteError> {
        let tile = |square| match self.letter_at(square) {
            Some(letter) => self.legend.tile(letter).unwrap_or(Tile::Target),
            None => Tile::Floor,
        };
        let spare =
            surroundings(self.width(), self.rows.len(), tile).ok_or(WriteError::Malformed)?;
        self.lay(&Patch::erasing(&spare))
    }

    /// What is outside the board, or is no tile, counts as floor.
    pub fn tile_at(&self, point: Point) -> Tile {
        Square::at(point).map_or(Tile::Floor, |square| self.tile(square))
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
        self.letter_at(square).and_then(|letter| self.legend.tile(letter)).unwrap_or(Tile::Floor)
    }

    fn letter_at(&self, Square { row, column }: Square) -> Option<char> {
        self.rows.get(usize::from(row))?.get(usize::from(column)).copied()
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

    /// Adds rows and columns where points lie outside, and gives how many came at the top and the left.
    fn grow_to_hold(
        &mut self,
        points: impl Iterator<Item = Point> + Clone,
    ) -> Result<Point, WriteError> {
        let width = self.width();
        let filler = self.filler();
        let [top, bottom] = margins(points.clone().map(|(row, _)| row), self.rows.len())?;
        let [left, right] = margins(points.map(|(_, column)| column), width)?;
        for row in &mut self.rows {
            row.extend(repeat_n(filler, if row.len() == width { right } else { 0 }));
            row.splice(0..0, repeat_n(filler, left));
        }
        let new_row = vec![filler; left + width + right];
        self.rows.splice(0..0, repeat_n(new_row.clone(), top));
        self.rows.extend(repeat_n(new_row, bottom));
        Ok((top as i32, left as i32))
    }

    fn erase(&mut self, squares: &SquareSet) {
        let blank = self.blank();
        for Square { row, column } in squares.iter() {
            if let Some(letter) = self.rows[usize::from(row)].get_mut(usize::from(column))
                && self.legend.tile(*letter) != self.legend.tile(blank)
            {
                *letter = blank;
            }
        }
    }

    /// What an erased square becomes. A board that spells out the floor round it keeps to that.
    fn blank(&self) -> char {
        if !self.legend.pads_rows() || matches!(self.layout, Layout::Code | Layout::Separated) {
            return self.filler();
        }
        let mut first_letters = self.rows.iter().filter_map(|row| row.first().copied());
        first_letters.find(|&letter| self.legend.tile(letter) == Some(Tile::Floor)).unwrap_or(' ')
    }

    /// Drops the rows and columns at the edges that erasing has left empty, and gives how many
    /// went at the top and the left. The `filler` that has come with growth counts as empty.
    fn drop_erased_edges(
        &mut self,
        erased: &SquareSet,
        filler: SquareSet,
    ) -> Result<Point, WriteError> {
        let width = self.width();
        let height = self.rows.len();
        let mut empty = self.empty_squares(erased);
        empty.extend(filler.iter());
        let row = |row| (0..width).map(move |column| Square::new(row, column));
        let column = |column| (0..height).map(move |row| Square::new(row, column));
        let rows = kept_lines(height, row, erased, &empty);
        let columns = kept_lines(width, column, erased, &empty);
        if rows.is_empty() || columns.is_empty() {
            return Err(WriteError::ErasesAll);
        }
        self.rows = self.rows.drain(rows.clone()).collect();
        for row in &mut self.rows {
            row.truncate(columns.end);
            row.drain(..columns.start.min(row.len()));
        }
        self.last_painted_row = self.last_painted_row.clamp(rows.start, rows.end - 1) - rows.start;
        Ok((rows.start as i32, columns.start as i32))
    }

    /// The squares that are erased, blank, not written or outside the level.
    fn empty_squares(&self, erased: &SquareSet) -> SquareSet {
        let is_blank = |at| self.letter_at(at).is_none_or(|letter| letter == ' ');
        let width = erased.width();
        let height = erased.height();
        let mut empty = SquareSet::of(width, height, |at| erased.contains(at) || is_blank(at));
        if self.legend.pads_rows() {
            let floor = SquareSet::of(width, height, |at| self.tile(at) != Tile::Wall);
            let pieces = floor.iter().filter(|&at| self.tile(at) != Tile::Floor);
            empty.extend(floor.outside(pieces).iter());
        }
        empty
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

/// The rows, or the columns, that stay. An edge that the eraser has not touched keeps its padding.
fn kept_lines<Line: Iterator<Item = Square>>(
    count: usize,
    line: impl Fn(usize) -> Line,
    erased: &SquareSet,
    empty: &SquareSet,
) -> Range<usize> {
    let is_touched = |index| line(index).any(|square| erased.contains(square));
    let is_empty = |&index: &usize| line(index).all(|square| empty.contains(square));
    let before = if is_touched(0) { (0..count).take_while(is_empty).count() } else { 0 };
    let after =
        if is_touched(count - 1) { (0..count).rev().take_while(is_empty).count() } else { 0 };
    before..count - after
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
