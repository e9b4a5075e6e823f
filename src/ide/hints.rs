//! The inlay hints.

use super::{Analysis, Placed, Progress};
use crate::syntax::Span;

pub struct Hint {
    pub offset: usize,
    pub progress: Progress,
}

/// A hint at the end of the first row of each well-formed level.
pub fn hints(analysis: &Analysis, span: Span) -> Vec<Hint> {
    let hint = |level: Placed| {
        Some(Hint {
            offset: level.first_row().end,
            progress: level.analysed.puzzle.as_ref()?.progress(),
        })
    };
    let hints = analysis.levels_to_list(span.clone()).filter_map(hint);
    hints.filter(|hint| (span.start..=span.end).contains(&hint.offset)).collect()
}
