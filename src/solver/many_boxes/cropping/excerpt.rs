//! A small board that has all the short solutions of a large one.
//!
//! It keeps the squares with the least detours for a box, and their rim. Of the other floor it keeps
//! only how that connects the rim, so its pushes are the large board's but its moves are not.
//!
//! ```text
//! SB.T.......    SB.T..    The passage round the wall still lets the player get behind the box.
//! .#########.    .####.    Columns that only repeat the one before are left out.
//! ...........    ......
//! ```

use super::detours::Detours;
use super::outskirts::{with_rim, without_outskirts};
use crate::board::{Board, Push, Square, SquareSet};
use crate::solver::many_boxes::bounds::INFINITE;

/// The greatest detours to keep, in the order that they are tried.
const DETOURS: [usize; 10] = [INFINITE, 256, 128, 64, 32, 16, 8, 4, 2, 0];

pub struct Excerpt {
    pub board: Board,
    /// Each solution of the large board with fewer pushes than this is one of the excerpt too.
    pub ceiling: usize,
    /// The large board's row or column for each of the excerpt's.
    rows: Vec<u16>,
    columns: Vec<u16>,
}

impl Excerpt {
    /// The most bytes that it takes to make an excerpt.
    pub fn bytes_for(board: &Board) -> usize {
        board.area() * Detours::BYTES_A_SQUARE
    }

    /// The fullest excerpt that `fits`, which none does with more than `most_squares` for boxes.
    pub fn fullest(
        board: &Board,
        most_squares: usize,
        fits: impl Fn(&Board) -> bool,
    ) -> Option<Self> {
        let detours = Detours::new(board)?;
        let kept = |most| detours.squares.iter().filter(|&&(_, detour)| detour <= most).count();
        let affordable = DETOURS.into_iter().filter(|&most| kept(most) <= most_squares);
        affordable
            .filter_map(|most| Self::new(board, &detours, most))
            .find(|excerpt| fits(&excerpt.board))
    }

    /// The excerpt for boxes that make no greater detour than this. `None`: the player can get to none.
    pub fn new(board: &Board, detours: &Detours, most: usize) -> Option<Self> {
        let mut for_boxes = board.no_squares();
        let mut ceiling = INFINITE;
        for &(square, detour) in &detours.squares {
            if detour <= most {
                for_boxes.insert(square);
            } else {
                ceiling = ceiling.min(detours.shortest + detour);
            }
        }
        for_boxes.extend(board.boxes().iter().chain(board.targets()).copied());
        let near = with_rim(board.floor(), &for_boxes);
        let player = board.walkable().iter().find(|&square| near.contains(square))?;
        let floor = with_links_alone(board, &for_boxes, &near);

        let rows = distinct_lines((board.height(), board.width()), Square::new, &floor, &near);
        let transposed = |column, row| Square::new(row, column);
        let columns = distinct_lines((board.width(), board.height()), transposed, &floor, &near);
        let whole = Board::new(floor, player, board.boxes().into(), board.targets().into());
        let tile = |at| whole.tile(outside(&rows, &columns, at));
        Some(Self {
            board: Board::from_tiles(columns.len(), rows.len(), tile)?,
            ceiling,
            rows,
            columns,
        })
    }

    /// Pushes of the excerpt as those of the large board. They may fail there if they cross a line
    /// that was left out.
    pub fn to_large(&self, pushes: &[Push]) -> Vec<Push> {
        let large =
            |&push: &Push| Push { from: outside(&self.rows, &self.columns, push.from), ..push };
        pushes.iter().map(large).collect()
    }

    /// Pushes of the large board as those of the excerpt. `None`: a push is on a line that was left
    /// out.
    pub fn to_small(&self, pushes: &[Push]) -> Option<Vec<Push>> {
        let small = |&push: &Push| {
            let row = self.rows.binary_search(&push.from.row).ok()?;
            let column = self.columns.binary_search(&push.from.column).ok()?;
            Some(Push { from: Square::new(row, column), ..push })
        };
        pushes.iter().map(small).collect()
    }
}

fn outside(rows: &[u16], columns: &[u16], inside: Square) -> Square {
    Square { row: rows[usize::from(inside.row)], column: columns[usize::from(inside.column)] }
}

/// The floor without the outskirts whose gates are connected along the rim anyway.
fn with_links_alone(board: &Board, for_boxes: &SquareSet, near: &SquareSet) -> SquareSet {
    let mut rim = near.clone();
    for_boxes.iter().for_each(|square| rim.remove(square));
    without_outskirts(board.floor(), near, |gates| {
        let joined = rim.connected_to(gates.first().copied());
        gates.iter().all(|&gate| joined.contains(gate))
    })
}

/// The lines that have a square `near` the boxes, or other floor than the line before.
fn distinct_lines(
    (count, length): (usize, usize),
    square: impl Fn(usize, usize) -> Square,
    floor: &SquareSet,
    near: &SquareSet,
) -> Vec<u16> {
    let matters = |line: usize, place| {
        let here = square(line, place);
        near.contains(here) || floor.contains(here) != floor.contains(square(line - 1, place))
    };
    let is_distinct = |&line: &usize| line == 0 || (0..length).any(|place| matters(line, place));
    (0..count).filter(is_distinct).map(|line| line as u16).collect()
}
