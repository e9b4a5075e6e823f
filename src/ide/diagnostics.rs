//! A document's diagnostics. While a board is typed at its end, much that is wrong is only not there yet.

use super::{Analysis, Placed};
use crate::check::{Audience, Code, Diagnostic, Report, Shortlist};
use crate::syntax::{FormError, FormErrorKind, ParsedLevel, is_tile_in};

const MOST_DIAGNOSTICS: usize = 500;

impl Analysis {
    /// With the cursor of someone who is typing a board, it leaves out what more typing may mend.
    pub fn diagnostics(&self, cursor: Option<usize>) -> Vec<Diagnostic> {
        let unfinished = cursor.and_then(|cursor| unfinished_level(self, cursor));
        let mut report = Report::new(Audience::Editor);
        let mut shortlist = Shortlist::new(MOST_DIAGNOSTICS);
        for level in self.levels_in(self.whole()) {
            let checked = &level.analysed.checked;
            let known = level.analysed.known();
            let found = report.level(self.pack(), level.number - 1, checked, known.as_deref());
            let is_unfinished = unfinished.is_some_and(|typed| typed.number == level.number);
            let found = found.filter(|problem| !self.allows(problem));
            shortlist
                .extend(found.filter(|problem| !is_unfinished || is_beyond_typing(level, problem)));
        }
        shortlist.extend(report.end_document(self.pack()).filter(|_| cursor.is_none()));
        shortlist.finish().into_iter().filter(|problem| !self.allows(problem)).collect()
    }
}

/// Whether any problem might be held back for this cursor. A first board is no level at first.
pub fn is_typing_a_board(analysis: &Analysis, cursor: usize) -> bool {
    analysis.pack().sections().is_empty() || unfinished_level(analysis, cursor).is_some()
}

/// The level whose board the cursor is at the end of: only blanks and tiles lie between the two.
fn unfinished_level(analysis: &Analysis, cursor: usize) -> Option<Placed<'_>> {
    let level = analysis.levels_in(0..cursor).next_back()?;
    let end = level.start + level.parsed().grid.last_row()?.end;
    let between = analysis.text().get(end..cursor)?;
    let is_tile = |letter| is_tile_in(level.parsed().grid.legend, letter);
    between.chars().all(|letter| letter.is_whitespace() || is_tile(letter)).then_some(level)
}

/// Whether a problem of that level stays, whatever more is typed. Its span is the document's.
fn is_beyond_typing(level: Placed, problem: &Diagnostic) -> bool {
    match problem.code {
        Code::UnknownTile | Code::ExtraPlayer | Code::TooLarge => true,
        Code::RaggedRow => !is_short_last_row(level, problem),
        _ => false,
    }
}

fn is_short_last_row(level: Placed, problem: &Diagnostic) -> bool {
    let is_short = |error: &FormError| {
        level.locate(&error.span) == problem.span
            && matches!(error.kind, FormErrorKind::RaggedRow { width, expected } if width < expected)
    };
    let ParsedLevel { grid, board, .. } = level.parsed();
    grid.last_row().is_some_and(|row| level.locate(&row) == problem.span)
        && board.as_ref().is_err_and(|errors| errors.iter().any(is_short))
}
