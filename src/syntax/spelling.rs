//! How a board's rows are spelt in their container, so that others can be written the same way.

use super::grid::Grid;
use super::legend::Legend;
use super::lines::{line_end, trim};
use super::plain::rows::indentation;
use super::section::{Container, List, Plan};
use crate::board::Tile;

/// The XSB floor that shows where a space would be lost: at the edges, and in run-length code.
pub const VISIBLE_FLOOR: char = '-';

pub struct Spelling {
    pub layout: Layout,
    /// What stands between two tiles of a row.
    pub tile_gap: String,
    /// What stands between two rows. `None` if there is a remark between every two.
    pub row_gap: Option<String>,
    /// The letter for new floor. In XSB it is the one that the board has most of.
    pub floor: char,
    /// Whether the board could be written in the other notation.
    pub is_notation_free: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A row on each line, where any row can take over another's remark.
    Lines,
    /// Run-length code.
    Code,
    /// Separators or line ends part the tiles and the rows, and a remark stays where it is.
    Separated,
    /// Quotes or brackets show where each row ends.
    Literal,
    /// Tags show where each row ends.
    Tags,
}

impl Spelling {
    /// The spelling of a board, unless its rows could not be read.
    pub fn of(text: &str, plan: &Plan, grid: &Grid, line_break: &str) -> Option<Self> {
        if grid.height() == 0 {
            return None;
        }
        let first_row = grid.row_span(0);
        let quote = text[..first_row.start].chars().next_back().unwrap_or('"');
        let new_line = || Some([line_break, indentation(text, grid.board())].concat());
        let between_lists = || {
            let open = trim(&text[plan.body.start + 1..first_row.start]);
            let close = &text[first_row.end..grid.first_row().end];
            (line_end(open, 0) == open.len() || Layout::Literal.is_bare(open))
                .then(|| format!("{close}, {open}"))
        };
        // The gaps are those to use where the board has no two tiles or rows to show them.
        let (layout, tile_gap, row_gap) = match plan.container {
            Container::Refused => return None,
            Container::Plain | Container::Uva => (Layout::Lines, String::new(), new_line()),
            Container::Coded => (Layout::Code, String::new(), None),
            Container::Spaced => (Layout::Separated, " ".to_owned(), new_line()),
            Container::Tiled { .. } => (Layout::Separated, ",".to_owned(), Some(",".to_owned())),
            Container::PuzzleScript => (Layout::Separated, String::new(), Some(line_break.into())),
            Container::Slc => (Layout::Tags, String::new(), Some("</L><L>".to_owned())),
            Container::List(shape) => {
                let (tile_gap, row_gap) = match shape {
                    List::OfRows => (String::new(), Some(format!("{quote}, {quote}"))),
                    List::OfTiles => (format!("{quote},{quote}"), between_lists()),
                    List::OfBareTiles => (",".to_owned(), between_lists()),
                    List::InString => (String::new(), Some("\\n".to_owned())),
                };
                (Layout::Literal, tile_gap, row_gap)
            }
        };
        let mut spelling = Self {
            layout,
            tile_gap,
            row_gap,
            floor: floor(text, grid, layout),
            is_notation_free: !matches!(plan.container, Container::Uva | Container::Slc)
                && !grid.legend.is_declared(),
        };
        if !matches!(layout, Layout::Lines | Layout::Code) {
            spelling.copy_gaps(text, grid);
        }
        Some(spelling)
    }

    fn copy_gaps(&mut self, text: &str, grid: &Grid) {
        let is_bare = |gap: &&str| self.layout.is_bare(gap);
        let mut cells = grid.cells_of(0);
        let tile_gap = cells.next().zip(cells.next()).map(|(one, next)| &text[one.end..next.start]);
        if let Some(gap) = tile_gap.filter(is_bare)
            && !gap.is_empty()
            && !self.tile_gap.is_empty()
        {
            self.tile_gap = gap.to_owned();
        }
        if grid.height() > 1 {
            let gap = |row| &text[grid.row_span(row - 1).end..grid.row_span(row).start];
            self.row_gap = (1..grid.height()).map(gap).find(is_bare).map(str::to_owned);
        }
    }
}

impl Layout {
    /// Whether the text between two tiles or rows does nothing but part them.
    pub fn is_bare(self, gap: &str) -> bool {
        match self {
            Self::Literal => !["#", "//", "/*", "--"].iter().any(|sign| gap.contains(sign)),
            Self::Tags => {
                let mut parts = gap.split(|c: char| c.is_whitespace() || "<>/![]".contains(c));
                parts.all(|part| matches!(part, "" | "L" | "l" | "CDATA"))
            }
            _ => gap.chars().all(|c| c.is_whitespace() || ",;[]{}'\"".contains(c)),
        }
    }

    /// Whether a space at the end of a row can be seen to be a square.
    pub fn marks_row_ends(self) -> bool {
        matches!(self, Self::Literal | Self::Tags)
    }
}

fn floor(text: &str, grid: &Grid, layout: Layout) -> char {
    let uses = |floor: &char| grid.letters(text).filter(|(.., letter)| letter == floor).count();
    match layout {
        _ if grid.legend != Legend::XSB => grid.legend.letter(Tile::Floor),
        Layout::Code => VISIBLE_FLOOR,
        _ => ['_', '-', ' '].into_iter().max_by_key(uses).unwrap_or(' '),
    }
}
