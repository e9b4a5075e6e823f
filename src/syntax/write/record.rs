//! Edits that store a push count or a solution with a level.

use crate::syntax::containers::{Container, plain};
use crate::syntax::line::{Lines, trim};
use crate::syntax::line_index::line_end;
use crate::syntax::notes::Note;
use crate::syntax::scan::NextLevel;
use crate::syntax::{Edit, Level, StoredSolution};

impl Level {
    /// Updates or adds `Pushes:`. `text` is the section's.
    pub fn record_pushes(&self, text: &str, pushes: usize) -> Option<Edit> {
        let Some(recorded) = &self.pushes else {
            return self.add_field(text, self.body.end, &format!("Pushes: {pushes}"));
        };
        let lacks_space = recorded.span.is_empty() && !text[..recorded.span.start].ends_with(' ');
        let space = if lacks_space { " " } else { "" };
        Some(Edit::replace(recorded.span.clone(), format!("{space}{pushes}")))
    }

    /// Updates one of the stored solutions, or adds `Solution:` after them.
    pub fn record_solution(
        &self,
        text: &str,
        moves: &str,
        in_place_of: Option<&StoredSolution>,
    ) -> Option<Edit> {
        if let Some(stored) = in_place_of {
            return Some(Edit::replace(stored.span.clone(), moves));
        }
        let pushes_end = self.pushes.as_ref().map(|recorded| recorded.span.end);
        let solutions_end = self.solutions.last().map(|stored| stored.span.end);
        let under = pushes_end.max(solutions_end).unwrap_or(0).max(self.body.end);
        // Lines of moves right under the new field would be read as more of it.
        let mut below = Lines::new(text, 0..text.len());
        below.resume_after(line_end(text, under));
        let last_moves = below.take_while(|line| Note::of(line) == Note::Moves).last();
        let under = last_moves.map_or(under, |line| line.end);
        self.add_field(text, under, &format!("Solution: {moves}"))
    }

    /// Adds a line under the one that holds an offset.
    fn add_field(&self, text: &str, under: usize, field: &str) -> Option<Edit> {
        let indent = match self.container {
            Container::Plain(_) | Container::Coded => plain::indentation(text, self.body.clone()),
            Container::RowList | Container::TileList if self.is_outermost_list(text) => "",
            _ => return None,
        };
        let at = line_end(text, under);
        let blank_line = match self.next_level {
            NextLevel::OnSameLine => return None,
            // Right under a field, a title such as `Lull` would be read as moves.
            NextLevel::OnNextLine(line_end) if at == text.len() => line_end,
            _ => "",
        };
        Some(Edit::insert(at, format!("{}{indent}{field}{blank_line}", self.line_end)))
    }

    /// A field inside a larger piece of JSON or of a program would break it.
    fn is_outermost_list(&self, text: &str) -> bool {
        let (before, after) = (trim(&text[..self.body.start]), trim(&text[self.body.end..]));
        !before.ends_with(['[', '{', '(', ','])
            && !before.ends_with("\":")
            && !after.starts_with([',', ']', '}', ')'])
    }
}
