//! Actions that rotate, mirror, respell, crop or move a level, and keep its puzzle.

use super::Action;
use crate::board::{Board, Symmetry};
use crate::ide::{Analysis, Placed};
use crate::syntax::{Edit, Legend};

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

/// Cropping is offered even if the level is malformed.
pub(super) fn cropping(level: Placed) -> Option<Action> {
    let grid = &level.parsed().grid;
    let edits = (grid.width() * grid.height() <= MOST_SQUARES).then(|| level.drafter().crop())?;
    Some(Action::new(level, "Crop the board", edits.ok().filter(|edits| !edits.is_empty())?))
}

/// A move up or down is offered even if the level or its neighbour is malformed.
pub(super) fn moves_in_pack(analysis: &Analysis, level: Placed) -> Vec<Action> {
    let mut neighbourhood =
        (level.number - 1).max(1)..=analysis.level_count().min(level.number + 1);
    if neighbourhood.any(|number| analysis.level(number).text.len() > MOST_SQUARES) {
        return Vec::new();
    }
    let writer = level.drafter();
    let attempts =
        [("Move the level up", writer.move_up()), ("Move the level down", writer.move_down())];
    let action = |(title, edits): (&str, Result<Vec<Edit>, _>)| {
        Some(Action::new(level, title, edits.ok().filter(|edits| !edits.is_empty())?))
    };
    attempts.into_iter().filter_map(action).collect()
}
