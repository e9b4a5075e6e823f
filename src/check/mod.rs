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

use crate::solver::Verdict;
use crate::syntax::Level;

/// What shows in a well-formed level without the solver.
pub fn content(text: &str, level: &Level) -> Vec<Diagnostic> {
    let Ok(board) = &level.board else { return Vec::new() };
    let already_solved = board.is_solved().then(|| {
        let message = "every box starts on a target, so the level takes 0 pushes";
        Diagnostic::new(Code::AlreadySolved, level.places.first_row(), message)
    });
    let solutions = level.solutions.iter();
    already_solved
        .into_iter()
        .chain(open_wall::open_wall(level, board))
        .chain(records::unreadable_pushes(level))
        .chain(solutions.filter_map(|solution| records::bad_solution(text, board, solution)))
        .collect()
}

/// What the solver's verdict proves wrong.
pub fn verdict(level: &Level, verdict: &Verdict) -> Vec<Diagnostic> {
    let unsolvable = match (verdict, &level.board) {
        (Verdict::Unsolvable, Ok(board)) => Some(unsolvable::explain(&level.places, board)),
        _ => None,
    };
    unsolvable.into_iter().chain(records::wrong_pushes(level, verdict)).collect()
}

pub fn undecided(level: &Level, verdict: &Verdict) -> Option<Diagnostic> {
    matches!(verdict, Verdict::Undecided { .. }).then(|| {
        let message = format!(
            "the limits ran out before a solution was found ({verdict}); \
             raise --time-limit or --memory-limit"
        );
        Diagnostic::new(Code::Undecided, level.places.first_row(), message)
    })
}

pub fn no_levels(severity: Severity) -> Diagnostic {
    let message = "no level found; a level is rows of tiles such as `#SB..T#`, \
                   with `#` wall, `.` floor, `S` player, `B` box and `T` target";
    Diagnostic { severity, ..Diagnostic::new(Code::NoLevels, 0..0, message) }
}

/// `1 box` or `2 boxes`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
