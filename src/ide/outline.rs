//! The outline: a line about each level.

use super::{Analysis, Placed};
use crate::board::{Board, counted};
use crate::syntax::Span;

pub struct Symbol {
    pub name: String,
    pub detail: String,
    /// The level with its title and notes, less the blank lines round them.
    pub extent: Span,
    pub first_row: Span,
}

pub fn symbols(analysis: &Analysis) -> Vec<Symbol> {
    analysis.levels_to_list(analysis.whole()).map(symbol).collect()
}

fn symbol(level: Placed) -> Symbol {
    let detail = match &level.analysed.puzzle {
        // No refresh reaches an outline, so it says nothing that is about to change.
        Some(puzzle) => match puzzle.progress() {
            progress if progress.is_solving() => measures(puzzle.board()),
            progress => format!("{}, {progress}", measures(puzzle.board())),
        },
        None => "malformed".to_owned(),
    };
    let board = level.parsed().grid.board();
    let written = level.text.len() - level.text.trim_start().len()..level.text.trim_end().len();
    let extent = level.locate(&(written.start.min(board.start)..written.end.max(board.end)));
    Symbol { name: level.name(), detail, extent, first_row: level.first_row() }
}

/// `7×5, 2 boxes`.
pub(super) fn measures(board: &Board) -> String {
    format!(
        "{}×{}, {}",
        board.width(),
        board.height(),
        counted(board.boxes().len(), "box", "boxes")
    )
}
