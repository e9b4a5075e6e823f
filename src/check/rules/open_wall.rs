//! `open-wall`: a gap in the wall round an XSB board, which other programs may refuse. The fix closes it.
//!
//! ```text
//! ##-##
//! #@$.#
//! #####
//! ```

use std::collections::VecDeque;
use std::iter::successors;

use crate::board::{Board, Direction, MAX_SIDE, Square, SquareSet};
use crate::check::{Code, Diagnostic};
use crate::solver::BoardFacts;
use crate::syntax::Grid;

pub fn check(grid: &Grid, facts: &BoardFacts) -> Option<Diagnostic> {
    if !grid.legend.pads_rows() {
        return None;
    }
    let gap = gap(facts)?;
    let message = "the player can get out through this gap, and other Sokoban programs may refuse \
                   the level; close it with a wall";
    Some(Diagnostic::new(Code::OpenWall, grid.span_of(gap), message))
}

/// Where the player gets out, if they can reach the edge of the grid.
///
/// That is the last doorway on the shortest way out that looks straight at the edge, or else the
/// way's end.
pub fn gap(facts: &BoardFacts) -> Option<Square> {
    let area = facts.playable_area();
    let way_back = way_back_from_edge(facts.board(), area)?;
    let doorway = way_back.iter().copied().find(|&square| is_outer_doorway(area, square));
    Some(doorway.unwrap_or(way_back[0]))
}

/// The end of a shortest walk to the edge, from the edge inward.
fn way_back_from_edge(board: &Board, area: &SquareSet) -> Option<Vec<Square>> {
    let start = board.player();
    let index = |square| board.index(square);
    let mut back: Vec<Option<Direction>> = vec![None; board.area()];
    let mut queue = VecDeque::from([start]);
    let exit = loop {
        let square = queue.pop_front()?;
        if square.neighbours().into_iter().any(|next| !area.is_on_grid(next)) {
            break square;
        }
        for direction in Direction::ALL {
            let next = square.step(direction);
            if area.contains(next) && next != start && back[index(next)].is_none() {
                back[index(next)] = Some(direction.opposite());
                queue.push_back(next);
            }
        }
    };
    let way = successors(Some(exit), |&square| Some(square.step(back[index(square)]?)));
    Some(way.take(MAX_SIDE).collect())
}

fn is_outer_doorway(area: &SquareSet, square: Square) -> bool {
    let is_wall = |square| area.is_on_grid(square) && !area.contains(square);
    Direction::ALL.into_iter().any(|outward| {
        let aside = Direction::ALL[(outward as usize + 1) % 4];
        let mut view = successors(Some(square), |square| Some(square.step(outward)))
            .take_while(|&square| area.is_on_grid(square));
        is_wall(square.step(aside)) && is_wall(square.step(aside.opposite())) && !view.any(is_wall)
    })
}
