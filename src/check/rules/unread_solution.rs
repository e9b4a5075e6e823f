//! `unread-solution`: a note that is called a solution but holds no moves, and so goes unchecked.
//!
//! ```text
//! SBT
//! Solution: right
//! ```

use crate::check::{Code, Diagnostic};
use crate::syntax::{ParsedLevel, Role};

pub fn check(level: &ParsedLevel) -> impl Iterator<Item = Diagnostic> {
    let message = "this solution is not checked, since it is not moves; write it with l, u, r and d, \
                   or give the note another key";
    let unread = level.notes(Role::UnreadSolution);
    unread.map(move |note| Diagnostic::new(Code::UnreadSolution, note.value.clone(), message))
}
