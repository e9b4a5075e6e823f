//! Actions that rotate, mirror or respell a level and keep its puzzle.

use super::Action;
use crate::board::{Board, Symmetry};
use crate::ide::Placed;
use crate::syntax::Legend;

/// Each offer holds the whole board, and the menu must open at once.
const MOST_SQUARES: usize = 250_000;

const TURNS: [(&str, Symmetry); 4] = [
    ("Rotate the level clockwise", Symmetry::ROTATE_CLOCKWISE),
    ("Rotate the level anticlockwise", Symmetry::ROTATE_ANTICLOCKWISE),
    ("Mirror the level left to right", Symmetry::MIRROR_LEFT_RIGHT),
    ("Mirror the level top to bottom", Symmetry::MIRROR_TOP_BOTTOM),
];

pub(super) fn reshapings(level: Placed, board: &Board) -> Vec<Action> {
    if board.area() > MOST_SQUARES {
        return Vec::new();
    }
    let writer = level.drafter();
    let turned = TURNS.map(|(title, symmetry)| (title.to_owned(), writer.turn(symmetry)));
    let other = if level.parsed().grid.legend == Legend::SBT { Legend::XSB } else { Legend::SBT };
    let respelled = (format!("Change the notation to {other}"), writer.respell(other));
    let attempts = turned.into_iter().chain([respelled]);
    attempts.filter_map(|(title, edits)| Some(Action::new(level, title, edits.ok()?))).collect()
}
