//! When a stored solution gives way to a new one, and the counts that then follow.

use super::sizes::numbers;
use super::writer::Writer;
use crate::board::Score;
use crate::syntax::moves::score_of_solution;
use crate::syntax::note::{Note, Role, mentions};
use crate::syntax::span::{Edit, Span, shifted};

impl<'a> Writer<'a> {
    /// Whether a stored solution has no more pushes and no more moves than these.
    pub fn has_as_good_as(&self, moves: &str) -> bool {
        let mut stored =
            self.level.notes(Role::Solution).filter_map(|stored| self.score_of(stored));
        self.score(moves).is_some_and(|new| stored.any(|stored| stored.is_no_worse_than(new)))
    }

    /// The first stored solution that these moves may take the place of.
    pub fn superseded_by(&self, moves: &str) -> Option<&'a Note> {
        self.level.notes(Role::Solution).find(|stored| {
            self.may_replace(stored, moves)
                && (self.is_bare(stored) || self.score_of(stored).is_some())
        })
    }

    /// A solution that works gives way only to one as good, and only if nothing is said of it:
    /// `Best Solution`, `(by Ann)` or its count of moves would not be true of the new one.
    pub(super) fn may_replace(&self, stored: &Note, moves: &str) -> bool {
        let written = stored.value(self.text);
        let Some(old) = self.score_of(stored) else { return !written.contains(';') };
        let is_counted = |note: &Note| {
            let mut counts =
                numbers(note.value(self.text)).skip(usize::from(note.role == Role::Pushes));
            matches!(note.role, Role::Pushes | Role::Field | Role::Prose | Role::Label)
                && counts.any(|(_, count)| count == old.moves)
        };
        let is_as_good = self.score(moves).is_some_and(|new| new.is_no_worse_than(old));
        written == moves
            || is_as_good && self.is_bare(stored) && !self.level.notes.iter().any(is_counted)
    }

    fn is_bare(&self, stored: &Note) -> bool {
        stored.is_named(self.text, "solution")
            && !stored.value(self.text).contains(';')
            && !self.text[stored.value.end..stored.span.end].contains(char::is_alphanumeric)
    }

    /// `None` unless the moves solve the level.
    pub(super) fn score(&self, moves: &str) -> Option<Score> {
        score_of_solution(self.board().ok()?, moves)
    }

    fn score_of(&self, stored: &Note) -> Option<Score> {
        self.score(stored.value(self.text))
    }

    /// Updates the counts in a broken solution's heading and remark, and in `Moves:`.
    pub(super) fn recount(&self, stored: &Note, new: Score) -> Vec<Edit> {
        let is_first = self.level.notes(Role::Solution).next() == Some(stored);
        let field = self.field("moves").filter(|_| is_first).map(|note| note.span.clone());
        let spans =
            [stored.key.clone(), stored.value.end..stored.span.end].into_iter().chain(field);
        let recounted = |span: Span| {
            let said = &self.text[span.clone()];
            let counts = numbers(said).filter_map(move |(number, _)| recounted(said, number, new));
            counts.map(move |edit| Edit { span: shifted(&edit.span, span.start), ..edit })
        };
        spans.flat_map(recounted).collect()
    }
}

/// The new count for a number that starts `230/97`, or is in `230 moves` or `pushes: 97`.
fn recounted(said: &str, number: Span, new: Score) -> Option<Edit> {
    let (before, after) = (&said[..number.start], &said[number.end..]);
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '/');
    let label = match before.trim_end().strip_suffix(':') {
        Some(label) => label.rsplit([' ', '(']).next(),
        None => after.trim_start().split([' ', '/']).next(),
    }?;
    match after[..after.len() - rest.len()].matches('/').count() {
        // Three numbers are a date.
        1 | 3.. if !before.ends_with('/') => Some(Edit::replace(
            number.start..said.len() - rest.len(),
            format!("{}/{}", new.moves, new.pushes),
        )),
        _ if mentions(label, "move") => Some(Edit::replace(number, new.moves.to_string())),
        _ if mentions(label, "push") => Some(Edit::replace(number, new.pushes.to_string())),
        _ => None,
    }
}
