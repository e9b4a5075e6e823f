//! The games that are stored with a level, in its text or in the lock.

use super::Placed;
use crate::syntax::{Role, Span};

/// A solution or a saved game. It need not finish, and its moves need not be legal.
pub(super) struct StoredGame<'a> {
    /// The key of its field, which is empty if it has none.
    pub heading: &'a str,
    /// The moves are at `span` in this text.
    pub text: &'a str,
    pub span: Span,
}

impl<'a> StoredGame<'a> {
    /// Those in the level's text come first. The solver's solution in the lock is not among them,
    /// since it is found again whenever it is lost.
    pub fn all_of(level: Placed<'a>) -> impl Iterator<Item = Self> {
        let Placed { text, analysed, .. } = level;
        let notes =
            level.parsed().notes(Role::Solution).chain(level.parsed().notes(Role::SavedGame));
        let in_text =
            notes.map(move |note| Self { heading: note.key(text), text, span: note.value.clone() });
        let played = analysed.record.iter().flat_map(|record| &record.played);
        in_text.chain(played.map(|text| Self { heading: "", text, span: 0..text.len() }))
    }
}
