//! Under a legend of digits, tells a level's number or size from its rows.
//!
//! ```text
//! 12          a number
//! 7 3         a size
//! 1111111
//! 1420031
//! 1111111
//! ```

use crate::syntax::legend::Legend;
use crate::syntax::marks::Marks;
use crate::syntax::plain::line::{Kind, Line};

const MOST_DIGITS: usize = 4;

/// Whether the line is one short number or two.
pub fn is_count(line: &Line) -> bool {
    let is_number =
        |word: &str| word.len() <= MOST_DIGITS && word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = line.content.split_whitespace();
    words.by_ref().take(2).all(is_number) && words.next().is_none()
}

/// Makes headings of the counts on top of some rows, and between two boards that touch.
pub fn set_apart(text: &str, rows: &mut [Line], legend: Legend) {
    let widest = rows.iter().map(Line::width).max().unwrap_or(0);
    // A row that lacks only one tile is a slip.
    let stands_out =
        |row: &Line| is_count(row) && row.width() + 1 < widest && !may_be_row(text, row, legend);
    let has_player = |row: &Line| row.marks.any(Marks::PLAYER) && !stands_out(row);
    let top = rows.iter().take_while(|row| stands_out(row)).count();
    let players = rows.iter().position(has_player).zip(rows.iter().rposition(has_player));
    for index in (0..top).chain(players.map_or(0..0, |(first, last)| first..last)) {
        if stands_out(&rows[index]) {
            rows[index].kind = Kind::Heading;
        }
    }
}

/// Whether a count could as well be a short row. Where rows differ in length, that is a piece of wall
/// or anything indented.
fn may_be_row(text: &str, count: &Line, legend: Legend) -> bool {
    let is_wall = count.marks.only(Marks::WALL | Marks::SPACE) && count.width() > 2;
    let is_long = count.width() == MOST_DIGITS && !count.content.contains(' ');
    is_long || legend.pads_rows() && (is_wall || text[count.start..].starts_with(' '))
}
