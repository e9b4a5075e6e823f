//! The reader of a game's own tiles. Only those make a row, and a row may spell a word or a number.

use rustc_hash::FxHashSet;

use super::{Reader, counts};
use crate::syntax::census::Census;
use crate::syntax::legend::Legend;
use crate::syntax::marks::{Marks, has_word};
use crate::syntax::plain::line::{Kind, Line, comment, field, is_heading};
use crate::syntax::plain::spaced::{is_spaced, squares, words};
use crate::syntax::section::Container;
use crate::syntax::span::Span;

#[derive(Clone, Copy)]
pub struct Declared {
    pub legend: Legend,
    pub may_be_program: bool,
}

impl Reader for Declared {
    fn file_legend(self) -> Legend {
        self.legend
    }

    fn line(self, text: &str, span: Span) -> Line<'_> {
        let written = &text[span.clone()];
        let line =
            Line::new(text, span, self.legend, |line, row, marks| self.kind(line, row, marks));
        let is_all_spaces = !written.is_empty() && written.bytes().all(|byte| byte == b' ');
        if is_all_spaces && self.legend.counts_trailing_spaces() {
            return Line { kind: Kind::Floor, marks: Marks::SPACE, ..line };
        }
        if self.legend.has_words() && line.kind == Kind::Row && is_spaced(line.content, self.legend)
        {
            let tiles = Marks::of_text(self.legend, &String::from_iter(self.letters(&line)));
            return Line { marks: tiles | line.marks.without(Marks::TILE), ..line };
        }
        line
    }

    fn set_headings_apart(self, text: &str, rows: &mut [Line]) {
        counts::set_apart(text, rows, self.legend);
    }

    fn are_a_board(self, _: &str, rows: &[Line], marks: Marks) -> bool {
        match rows {
            [only] if counts::is_count(only) => {
                marks.has_player_and_box() && only.has_pieces_of_a_level(self.legend)
            }
            _ => {
                marks.make_a_board()
                    && (!self.may_be_program || self.are_more_than_code(rows, marks))
            }
        }
    }

    fn container(self, rows: &[Line], _: Marks, _: Legend) -> Container {
        let spaced_rows = rows.iter().filter(|row| is_spaced(row.content, self.legend)).count();
        if 2 * spaced_rows > rows.len() { Container::Spaced } else { Container::Plain }
    }
}

impl Declared {
    /// Sorts a line by the first test that holds. `row` is the line without its remark.
    fn kind(self, line: &str, row: &str, marks: Marks) -> Kind {
        let has_few_slips = || {
            let slips = row.chars().filter(|&letter| self.legend.tile(letter).is_none()).count();
            4 * slips < row.chars().count() && marks.any(Marks::WALL | Marks::DOT)
        };
        let is_list = marks.any(Marks::LITERAL) && row.contains([']', '}', ')']);
        // `Tile::Wall` is no field.
        let starts_with_tile =
            || words(row, self.legend).first().is_some_and(|word| self.legend.is_word(word));
        match () {
            () if marks.only(Marks::XSB_FLOOR) && !row.is_empty() => Kind::Floor,
            () if marks.only(Marks::TILE) && !row.is_empty() => Kind::Row,
            () if comment(line).is_some() => Kind::Comment,
            () if field(line).is_some() && !starts_with_tile() => Kind::Field,
            () if is_spaced(row, self.legend) && !is_list => Kind::Row,
            () if is_heading(row) => Kind::Heading,
            () if has_few_slips() && !marks.any(Marks::LITERAL) && !row.ends_with(',') => Kind::Row,
            () if has_word(row) => Kind::Words,
            () => Kind::Scrawl,
        }
    }

    fn letters(self, row: &Line) -> Vec<char> {
        squares(row.content, self.legend).map(|square| self.legend.letter_of(square)).collect()
    }

    /// The margin of a comment, a table of numbers or a list of the tiles' names may be written in
    /// a game's tiles too.
    fn are_more_than_code(self, rows: &[Line], marks: Marks) -> bool {
        if !self.legend.has_digits() && !self.legend.has_words() {
            return marks.any(Marks::WALL) || marks.has_player_and_box();
        }
        let letters: Vec<char> = rows.iter().flat_map(|row| self.letters(row)).collect();
        let census: Census =
            letters.iter().filter_map(|&letter| self.legend.tile(letter)).collect();
        let names_each_once = || letters.len() == FxHashSet::from_iter(&letters).len();
        census.is_more_than_numbers(letters.len(), rows.len())
            && !(self.legend.has_words() && names_each_once())
    }
}
