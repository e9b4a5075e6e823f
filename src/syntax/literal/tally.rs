//! What a list's strings are made of, and whether that is a board.

use super::cells::{is_one_tile, squares};
use super::keys::{BOARD_KEYS, is_named_a_board, is_under};
use super::list::Item;
use crate::syntax::census::Census;
use crate::syntax::legend::Legend;
use crate::syntax::marks::{Marks, has_word};
use crate::syntax::section::List;

pub struct Tally {
    file_legend: Legend,
    shape: List,
    strings: usize,
    words: usize,
    rows: usize,
    letters: usize,
    tiles: usize,
    marks: Marks,
    /// The census is taken only where a program's numbers and names could pass for tiles.
    census: Option<Census>,
    /// The letters that may tell the legend.
    voters: Vec<char>,
}

impl Tally {
    pub fn new(file_legend: Legend, shape: List) -> Self {
        Self {
            file_legend,
            shape,
            strings: 0,
            words: 0,
            rows: 0,
            letters: 0,
            tiles: 0,
            marks: Marks::default(),
            census: (file_legend.has_digits() || shape == List::OfBareTiles).then(Census::default),
            voters: Vec::new(),
        }
    }

    pub fn add(&mut self, text: &str, item: Item) {
        let Item::Tiles(span) = item else {
            self.rows += 1;
            return;
        };
        let legend = self.file_legend;
        // A number or a name that the legend lacks is one square, and no tile.
        if self.shape == List::OfBareTiles && !is_one_tile(text, span.clone(), legend) {
            self.letters += 1;
            return;
        }
        let mut string_marks = Marks::default();
        for square in squares(text, span.clone(), self.shape, legend) {
            let letter = legend.letter_of(&text[square]);
            let marks = Marks::of_char_in(legend, letter);
            self.letters += 1;
            self.tiles += usize::from(marks.any(Marks::TILE));
            string_marks = string_marks | marks;
            if let Some(census) = &mut self.census
                && let Some(tile) = legend.tile(letter)
            {
                census.add(tile);
            }
            if !marks.any(Marks::WALL | Marks::DOT | Marks::XSB_FLOOR) {
                self.voters.push(letter);
            }
        }
        let is_drawn = string_marks.any(Marks::WALL | Marks::DOT) || string_marks.only(Marks::TILE);
        self.strings += 1;
        self.words += usize::from(!is_drawn && has_word(&text[span]));
        self.marks = self.marks | string_marks;
    }

    pub fn legend(self) -> Legend {
        self.marks.legend(self.voters.into_iter(), self.file_legend)
    }

    /// Programs are full of short lists of tiles that are no board: `c in ('S', 'B', 'T')`.
    pub fn is_board(&self, text: &str, start: usize) -> bool {
        let is_grid = self.rows >= 2 && self.letters >= 2 * self.rows;
        let is_shaped = match self.shape {
            List::InString if is_grid => self.marks.any(Marks::PLAYER | Marks::BOX),
            List::InString => self.marks.has_player_and_box() && is_under(text, start, &BOARD_KEYS),
            List::OfRows if self.letters == self.rows => {
                self.marks.has_player_and_box() && is_named_a_board(text, start)
            }
            _ => is_grid || self.marks.has_player_and_box() && !text[start..].starts_with('('),
        };
        let is_drawn = 2 * self.tiles > self.letters && 2 * self.words < self.strings;
        is_shaped
            && is_drawn
            && self.marks.make_a_board()
            && self
                .census
                .as_ref()
                .is_none_or(|census| census.is_more_than_numbers(self.letters, self.rows))
    }
}
