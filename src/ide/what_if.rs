//! The map of what a wall would do on each free square.

use serde::Serialize;

use super::{Puzzle, drawing};
use crate::design::{Findings, WallEffect};
use crate::solver::Known;

#[derive(Serialize)]
pub struct Map {
    squares: Vec<MappedSquare>,
    settled: bool,
}

#[derive(Serialize)]
struct MappedSquare {
    row: u16,
    column: u16,
    label: String,
    more: Option<usize>,
}

pub fn can_map(puzzle: &Puzzle) -> bool {
    drawing::check_size(puzzle.board().area()).is_ok()
}

/// `findings` are those of the trials so far, and have no walls before those have begun.
pub fn map(puzzle: &Puzzle, findings: Findings, is_over: bool) -> Result<Map, String> {
    drawing::check_size(puzzle.board().area())?;
    let present_pushes = puzzle.progress().verdict().and_then(|verdict| verdict.push_count());
    let mapped = |WallEffect { square, label, is_decided, pushes }| MappedSquare {
        row: square.row,
        column: square.column,
        label: match label {
            Some(label) if is_decided || is_over => label,
            Some(bounds) => format!("{bounds}, solving…"),
            None if is_over => Known::default().verdict.to_string(),
            None => "solving…".to_owned(),
        },
        more: pushes.zip(present_pushes).and_then(|(walled, present)| walled.checked_sub(present)),
    };
    let has_begun = !findings.walls.is_empty();
    let walls = if has_begun { findings.walls } else { WallEffect::untried(puzzle.board()) };
    Ok(Map { squares: walls.into_iter().map(mapped).collect(), settled: is_over })
}
