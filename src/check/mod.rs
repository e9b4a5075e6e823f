//! From levels and verdicts to diagnostics, and the repairs that answer them.
//!
//! A level's diagnostics have spans in the level's own text, so they can be cached by it.

mod code;
mod diagnostic;
mod duplicates;
mod form;
mod open_wall;
mod records;
pub mod repair;
mod shortlist;
#[cfg(test)]
mod tests;
mod unsolvable;

pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Related};
pub use duplicates::{Duplicates, Shape};
pub use form::{fault, form};
pub use open_wall::gap;
pub use shortlist::Shortlist;

use crate::board::Game;
use crate::solver::Verdict;
use crate::syntax::{ParsedLevel, Role, TooLarge};

/// What shows in a level without the solver, errors of form aside.
pub struct Content {
    pub diagnostics: Vec<Diagnostic>,
    /// The fewest pushes among the stored solutions that replay.
    pub stored_pushes: Option<usize>,
}

pub fn content(text: &str, level: &ParsedLevel) -> Content {
    let unclear = records::unclear_title(level).into_iter().chain(records::unread_solutions(level));
    let mut diagnostics: Vec<_> = unclear.collect();
    let Ok(board) = &level.board else { return Content { diagnostics, stored_pushes: None } };
    let already_solved = board.is_solved().then(|| {
        let message = "every box starts on a target, so the level takes 0 pushes";
        Diagnostic::new(Code::AlreadySolved, level.grid.first_row(), message)
    });
    let found =
        [already_solved, open_wall::open_wall(level, board), records::unreadable_pushes(level)];
    diagnostics.extend(found.into_iter().flatten());
    let mut game = None;
    let replays = level.notes(Role::Solution).filter_map(|solution| {
        let game = game.get_or_insert_with(|| Game::new(board));
        records::replay(text, game, solution).map_err(|bad| diagnostics.push(bad)).ok()
    });
    let stored_pushes = replays.min();
    Content { diagnostics, stored_pushes }
}

/// What the solver's verdict, and the [`Content::stored_pushes`], prove wrong.
pub fn verdict(
    level: &ParsedLevel,
    verdict: &Verdict,
    stored_pushes: Option<usize>,
) -> Vec<Diagnostic> {
    let unsolvable = match (verdict, &level.board) {
        (Verdict::Unsolvable, Ok(board)) => Some(unsolvable::explain(&level.grid, board)),
        _ => None,
    };
    unsolvable.into_iter().chain(records::wrong_pushes(level, verdict, stored_pushes)).collect()
}

pub fn undecided(level: &ParsedLevel, verdict: &Verdict) -> Option<Diagnostic> {
    matches!(verdict, Verdict::Undecided { .. }).then(|| {
        let message = format!(
            "the limits ran out before a solution was found ({verdict}); \
             raise --time-limit or --memory-limit"
        );
        Diagnostic::new(Code::Undecided, level.grid.first_row(), message)
    })
}

pub fn no_levels(severity: Severity) -> Diagnostic {
    let message = "no level found; a level is rows of tiles such as `#SB..T#`, \
                   with `#` wall, `.` floor, `S` player, `B` box and `T` target";
    Diagnostic { severity, ..Diagnostic::new(Code::NoLevels, 0..0, message) }
}

/// For a file that is refused unread.
pub fn too_large() -> Diagnostic {
    Diagnostic::new(Code::TooLarge, 0..0, TooLarge::Document.to_string())
}

/// `1 box` or `2 boxes`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
