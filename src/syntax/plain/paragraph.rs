//! Which lines of a paragraph make boards. `docs/format.md` states the rule for designers.
//!
//! Rows that touch are a board. A line beside them is prose, unless the board lacks a row there
//! that the line could be. It then belongs to the board, where it gives an error.

use std::ops::Range;

use smallvec::SmallVec;

use super::line::{Kind, Line};
use super::reader::Reader;
use super::rows::is_open;
use crate::syntax::legend::Legend;
use crate::syntax::marks::{Marks, is_tile_in};

/// Rows that belong together. Some have too few tiles to be a board.
pub struct Block {
    /// The indexes of the block's lines in the paragraph.
    pub lines: Range<usize>,
    pub marks: Marks,
}

pub fn blocks(text: &str, lines: &mut [Line], reader: impl Reader) -> SmallVec<[Block; 2]> {
    for rows in lines.chunk_by_mut(are_rows).filter(|chunk| chunk[0].kind == Kind::Row) {
        reader.set_headings_apart(text, rows);
    }
    let chunks: SmallVec<[&[Line]; 8]> = lines.chunk_by(are_rows).collect();
    let edge = |index: usize, is_top| {
        let rows = chunks.get(index).filter(|chunk| chunk[0].kind == Kind::Row)?;
        Some(Edge::new(text, rows, is_top, reader.file_legend()))
    };
    let mut blocks = SmallVec::<[Block; 2]>::new();
    let mut goes_on = false;
    let mut next = 0;
    for (index, chunk) in chunks.iter().enumerate() {
        let line = &chunk[0];
        let place = next..next + chunk.len();
        next = place.end;
        let is_damaged =
            || is_damaged_row(line, edge(index.wrapping_sub(1), false), edge(index + 1, true));
        let chunk_marks = match line.kind {
            Kind::Floor => continue,
            Kind::Row => marks(chunk),
            // The letters of a banner between two walls make no board of them.
            Kind::Heading if is_damaged() => Marks::default(),
            kind if kind != Kind::Heading && is_damaged() => line.marks,
            _ => {
                goes_on = false;
                continue;
            }
        };
        // Lines of floor are empty rows, unless there is a player on each side of them.
        let are_two = |block: &Block| {
            block.lines.end < place.start
                && block.marks.any(Marks::PLAYER)
                && chunk_marks.any(Marks::PLAYER)
        };
        match blocks.last_mut().filter(|block| goes_on && !are_two(block)) {
            Some(block) => {
                block.marks =
                    block.marks | marks(&lines[block.lines.end..place.start]) | chunk_marks;
                block.lines.end = place.end;
            }
            None => blocks.push(Block { lines: place, marks: chunk_marks }),
        }
        goes_on = true;
    }
    blocks
}

fn marks(lines: &[Line]) -> Marks {
    lines.iter().map(|line| line.marks).collect()
}

/// Words that are stuck to a row have no vote.
pub fn legend(lines: &[Line], marks: Marks, file_legend: Legend) -> Legend {
    let rows = lines.iter().filter(|line| line.kind == Kind::Row);
    marks.legend(rows.flat_map(|row| row.content.chars()), file_legend)
}

fn are_rows(one: &Line, other: &Line) -> bool {
    one.kind == Kind::Row && other.kind == Kind::Row
}

fn is_damaged_row(line: &Line, above: Option<Edge>, below: Option<Edge>) -> bool {
    let inside = above.as_ref().zip(below.as_ref()).filter(|(above, below)| {
        // Between two boards that each have a player, the line is the title of the second.
        !(above.has_player() && below.has_player())
    });
    let mut edges = above.iter().chain(&below);
    edges.any(|edge| edge.has_slip_in(line) || edge.has_words_on(line, inside.is_some()))
        || inside.is_some_and(|(above, below)| fills_gap(line, above, below))
}

/// Whether the line is like `xxx` or `# 4 #` between two rows of its width, or `#SBT# note` between
/// any two.
fn fills_gap(line: &Line, above: &Edge, below: &Edge) -> bool {
    let legend = if above.legend.is_declared() { above.legend } else { Legend::XSB };
    let is_solid =
        !line.marks.any(Marks::SPACE) && !matches!(line.kind, Kind::Field | Kind::Comment);
    let is_as_wide = [above, below].iter().all(|edge| edge.row.width() == line.width());
    is_as_wide && (is_solid || line.slips(legend) == 1)
        || line.content.starts_with(|letter| legend.is_wall(letter)) && line.kind != Kind::Heading
}

/// The top or the bottom of some rows.
struct Edge<'a> {
    text: &'a str,
    rows: &'a [Line<'a>],
    /// The first of the rows, or the last.
    row: &'a Line<'a>,
    is_top: bool,
    legend: Legend,
}

impl<'a> Edge<'a> {
    fn new(text: &'a str, rows: &'a [Line<'a>], is_top: bool, file_legend: Legend) -> Self {
        let row = &rows[if is_top { 0 } else { rows.len() - 1 }];
        Self { text, rows, row, is_top, legend: legend(rows, marks(rows), file_legend) }
    }

    fn has_player(&self) -> bool {
        marks(self.rows).any(Marks::PLAYER)
    }

    /// Whether the line is the next row but for one character, as `;.B.` or `T:..` is. Where no wall
    /// closes the board, so is `BaT`.
    fn has_slip_in(&self, line: &Line) -> bool {
        let is_as_wide = line.width() == self.row.width();
        // A row with a `;` before it is commented out on purpose.
        let is_one_longer = line.width() == self.row.width() + 1 && line.kind != Kind::Comment;
        let shows_a_row = if self.legend.pads_rows() {
            line.marks.any(Marks::WALL)
        } else {
            let may_be_word = matches!(line.kind, Kind::Words | Kind::Scrawl);
            line.marks.any(Marks::WALL | Marks::DOT)
                || may_be_word && is_as_wide && !self.row.marks.only(Marks::WALL)
        };
        shows_a_row
            && (is_as_wide || is_one_longer)
            && line.width() >= 3
            && !line.marks.any(Marks::SPACE)
            && line.slips(self.legend) == 1
    }

    /// Whether the line holds the next row with words stuck to it, as `[code]#####` does.
    fn has_words_on(&self, line: &Line, is_inside: bool) -> bool {
        if !self.legend.pads_rows() {
            return self.is_matched_at_an_end_of(line);
        }
        let body = self.rows[0].start..self.rows[self.rows.len() - 1].end;
        line.marks.any(Marks::WALL)
            && (is_inside || has_outer_wall(line, self.legend))
            && is_open(self.text, body, self.legend, self.is_top)
    }

    /// Whether the line starts or ends with as many tiles as the board is wide.
    fn is_matched_at_an_end_of(&self, line: &Line) -> bool {
        let content = line.content;
        let width = self.row.width();
        let is_row = |tiles: String| {
            let marks = Marks::of_text(self.legend, &tiles);
            // Walls beyond a solid wall are a frame round a title.
            let is_frame = (marks | self.row.marks).only(Marks::WALL);
            tiles.chars().count() >= width.max(3)
                && marks.any(Marks::WALL | Marks::DOT)
                && !is_frame
        };
        let is_tile = |letter| self.legend.tile(letter).is_some();
        let after = content.trim_start_matches(is_tile);
        let before = content.trim_end_matches(is_tile);
        let first = &content[..content.len() - after.len()];
        let last = &content[before.len()..];
        // `Wait...` and `Level 1 ....` end with no row, but `grid = #####` does.
        let is_stuck_on = match before.strip_suffix(' ') {
            Some(words) => words.trim_end().ends_with([':', '=']) && last.chars().count() == width,
            None => width >= 5 || !before.ends_with(char::is_alphabetic),
        };
        matches!(line.kind, Kind::Words | Kind::Field | Kind::Scrawl)
            && (is_row(first.chars().take(width).collect())
                || is_stuck_on && is_row(last.chars().rev().take(width).collect()))
    }
}

/// Whether a line of prose has enough wall in it to be the top or the bottom of an XSB board.
fn has_outer_wall(line: &Line, legend: Legend) -> bool {
    let content = line.content;
    let has_count =
        || content.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'#');
    match line.kind {
        // Markdown headings start with up to three.
        Kind::Heading => content.starts_with("####"),
        // This row is commented out on purpose.
        Kind::Comment
            if content
                .strip_prefix("; ")
                .is_some_and(|rest| rest.chars().all(|c| is_tile_in(legend, c))) =>
        {
            false
        }
        _ => content.matches(|letter| legend.is_wall(letter)).count() >= 2 || has_count(),
    }
}
