//! A board that is being typed at its end, where much that is wrong is only not there yet.

use super::{Analysis, Placed};
use crate::check::{Code, Diagnostic};
use crate::syntax::{Fault, FaultKind, ParsedLevel, is_tile};

/// Whether any problem might be held back for this cursor. A first board is no level at first.
pub fn is_typing_a_board(analysis: &Analysis, cursor: usize) -> bool {
    analysis.pack().sections().is_empty() || unfinished_level(analysis, cursor).is_some()
}

/// The level whose board the cursor is at the end of: only blanks and tiles lie between the two.
pub fn unfinished_level(analysis: &Analysis, cursor: usize) -> Option<Placed<'_>> {
    let level = analysis.levels_in(0..cursor).next_back()?;
    let end = level.start + level.parsed().grid.last_row()?.end;
    let between = analysis.text().get(end..cursor)?;
    between.chars().all(|letter| letter.is_whitespace() || is_tile(letter)).then_some(level)
}

/// Whether a problem of that level stays, whatever more is typed. Its span is the document's.
pub fn is_beyond_typing(level: Placed, problem: &Diagnostic) -> bool {
    match problem.code {
        Code::UnknownTile | Code::ExtraPlayer | Code::TooLarge => true,
        Code::RaggedRow => !is_short_last_row(level, problem),
        _ => false,
    }
}

fn is_short_last_row(level: Placed, problem: &Diagnostic) -> bool {
    let is_short = |fault: &Fault| {
        level.locate(&fault.span) == problem.span
            && matches!(fault.kind, FaultKind::RaggedRow { width, expected } if width < expected)
    };
    let ParsedLevel { grid, board, .. } = level.parsed();
    grid.last_row().is_some_and(|row| level.locate(&row) == problem.span)
        && board.as_ref().is_err_and(|faults| faults.iter().any(is_short))
}
