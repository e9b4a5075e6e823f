//! The reader of files that declare no tiles. Each board is in S/B/T or XSB, as its letters suggest.

use super::Reader;
use crate::syntax::legend::Legend;
use crate::syntax::marks::{Marks, has_word, is_tile};
use crate::syntax::plain::line::{Kind, Line, comment, field, is_heading};
use crate::syntax::plain::uva;
use crate::syntax::run_length::are_numbered;
use crate::syntax::section::Container;
use crate::syntax::span::Span;

#[derive(Clone, Copy)]
pub struct Guessing {
    /// The legend of a board whose letters leave it open.
    pub usual_legend: Legend,
}

impl Reader for Guessing {
    fn file_legend(self) -> Legend {
        self.usual_legend
    }

    #[inline(always)]
    fn line(self, text: &str, span: Span) -> Line<'_> {
        self.plain_row(text, span.clone())
            .unwrap_or_else(|| Line::new(text, span, self.usual_legend, kind))
    }

    /// Most lines are plainly rows or blank, so they skip the tests of [`kind`].
    #[inline(always)]
    fn plain_row(self, text: &str, Span { start, end }: Span) -> Option<Line<'_>> {
        let mut content = &text[start..end];
        let mut marks: Marks = content.bytes().map(Marks::of_byte).collect();
        let is_plain = marks.any(Marks::WALL) || !marks.any(Marks::XSB_VOTE | Marks::XSB_FLOOR);
        if !is_plain || !marks.only(Marks::TILE) {
            return None;
        }
        if marks.any(Marks::SPACE) {
            content = content.trim_ascii();
            if !content.as_bytes().contains(&b' ') {
                marks = marks.without(Marks::SPACE);
            }
        }
        let kind = if start == end { Kind::Blank } else { Kind::Row };
        Some(Line { start, end, content, kind, marks })
    }

    /// Letters and digits beside the outer wall of an XSB board are a title, such as `B.B.` or `$5.`
    fn set_headings_apart(self, _: &str, rows: &mut [Line]) {
        let walled = rows.iter().map(|row| row.marks).filter(|marks| marks.any(Marks::WALL));
        if !walled.collect::<Marks>().any(Marks::XSB_VOTE | Marks::XSB_FLOOR) {
            return;
        }
        let is_outer_wall = |row: &Line| {
            row.marks.any(Marks::WALL)
                && row.marks.only(Marks::WALL | Marks::XSB_FLOOR | Marks::DIGIT)
        };
        for index in 0..rows.len() {
            let row = &rows[index];
            let beside = [index.wrapping_sub(1), index + 1];
            if !row.marks.any(Marks::WALL | Marks::BAR)
                && row.content.contains(char::is_alphanumeric)
                && beside.iter().filter_map(|&other| rows.get(other)).any(is_outer_wall)
            {
                rows[index].kind = Kind::Heading;
            }
        }
    }

    fn are_a_board(self, text: &str, rows: &[Line], marks: Marks) -> bool {
        marks.make_a_board() || uva::size_line_above(text, rows[0].start).is_some()
    }

    fn container(self, rows: &[Line], marks: Marks, legend: Legend) -> Container {
        if marks.any(Marks::DIGIT | Marks::BAR) && is_coded(rows, legend) {
            Container::Coded
        } else {
            Container::Plain
        }
    }
}

/// Sorts a line by the first test that holds. `row` is the line without its remark.
fn kind(line: &str, row: &str, marks: Marks) -> Kind {
    match () {
        () if comment(line).is_some() => Kind::Comment,
        () if is_heading(row) => Kind::Heading,
        () if is_floor(row, marks) => Kind::Floor,
        () if is_sbt_with_one_slip(row) => Kind::Row,
        () if field(line).is_some() => Kind::Field,
        () if has_word(row) => Kind::Words,
        () if is_mostly_tiles(row, marks) || is_run_length_code(row, marks) => Kind::Row,
        () => Kind::Scrawl,
    }
}

/// Whether the row is all floor, as in `-----`, or `5-|` in run-length code.
fn is_floor(row: &str, marks: Marks) -> bool {
    marks.only(Marks::XSB_FLOOR | Marks::DIGIT | Marks::BAR)
        && row.trim_end_matches('|').ends_with(is_tile)
}

/// A row such as `SBA.T` or `T:..#` would otherwise be taken for a word or a key.
fn is_sbt_with_one_slip(row: &str) -> bool {
    let mut slips = row.chars().filter(|&letter| Legend::SBT.tile(letter).is_none());
    slips.nth(1).is_none() && row.chars().count() > 4 && row.contains(['.', '#'])
}

fn is_mostly_tiles(row: &str, marks: Marks) -> bool {
    let is_walled = row.starts_with('#') || row.ends_with('#');
    let has_one_slip = row.chars().filter(|&letter| !is_tile(letter)).count() == 1;
    let weight = |letter: char| match letter {
        // With no wall to go by, these tiles are likelier to be from a title: `B-1`, `Pt. 2`.
        ' ' | '-' | '_' | 'p' | 'P' | 'b' | 's' | 't' if !marks.any(Marks::WALL) => -1,
        ' ' => i64::from(is_walled && has_one_slip),
        '0'..='9' | '|' | '(' | ')' if marks.any(Marks::BAR) && marks.any(Marks::WALL) => 0,
        _ if is_tile(letter) => 1,
        _ => -1,
    };
    marks.only(Marks::TILE) || row.chars().map(weight).sum::<i64>() > 0
}

/// Whether the line is code for rows that start and end with a wall, or that a `|` ends.
fn is_run_length_code(row: &str, marks: Marks) -> bool {
    let is_sign = |c: char| c.is_ascii_digit() || "()|".contains(c);
    let tiles = row.trim_matches(|c| is_sign(c) || Marks::of_char(c).any(Marks::XSB_FLOOR));
    let is_walled = tiles.starts_with('#') && tiles.ends_with('#');
    row.chars().all(|c| is_sign(c) || is_tile(c))
        && !row.ends_with(|c: char| c.is_ascii_digit())
        && (is_walled || marks.any(Marks::BAR) && marks.any(Marks::TILE))
}

/// Whether the rows are run-length code. One lone digit or `|` among plain rows is a slip.
fn is_coded(rows: &[Line], legend: Legend) -> bool {
    let count = |is_sign: fn(char) -> bool| {
        rows.iter().map(|row| row.content.matches(is_sign).count()).sum::<usize>()
    };
    let digits = count(|c| c.is_ascii_digit());
    let bars = count(|c| c == '|');
    let is_slip = digits + bars == 1 && rows.len() > 1 + bars;
    let has_words = || rows.iter().any(|row| matches!(row.kind, Kind::Words | Kind::Field));
    (bars > 0 || legend == Legend::XSB)
        && !is_slip
        && !has_words()
        && !are_numbered(rows.iter().map(|row| row.content))
}
