//! Actions that rotate, mirror or respell a level and keep its puzzle.

use super::Action;
use crate::board::{Board, Direction, Move, Symmetry};
use crate::ide::Placed;
use crate::syntax::{Edit, Notation, StoredSolution};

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
    let written = &level.reading.level;
    let turned = TURNS.into_iter().filter_map(|(title, symmetry)| {
        let mut edits = written.redraw(level.text, &symmetry.board(board), written.notation)?;
        edits.extend(
            written.solutions.iter().map(|stored| turned_solution(level.text, stored, symmetry)),
        );
        Some(Action::new(title, edits))
    });
    let other = match written.notation {
        Notation::Sbt => Notation::Xsb,
        Notation::Xsb => Notation::Sbt,
    };
    let respelled = written.redraw(level.text, board, other);
    turned
        .chain(respelled.map(|edits| Action::new(format!("Change the notation to {other}"), edits)))
        .collect()
}

/// Turns the letters one for one, which keeps counts, groups and line breaks.
fn turned_solution(text: &str, stored: &StoredSolution, symmetry: Symmetry) -> Edit {
    let turn = |letter: char| match Direction::from_letter(letter) {
        Some(direction) => {
            Move { direction: symmetry.direction(direction), pushes: letter.is_uppercase() }
                .letter()
        }
        None => letter,
    };
    Edit { span: stored.span.clone(), text: text[stored.span.clone()].chars().map(turn).collect() }
}
