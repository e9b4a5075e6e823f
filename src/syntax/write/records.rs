//! Edits that store a push count or a solution with a level.

use super::read_back::{Meaning, Refusal};
use super::sizes::numbers;
use super::writer::{Writer, Written};
use crate::syntax::lines::{line_end, trim};
use crate::syntax::literal::object::is_nothing;
use crate::syntax::literal::tokens::{Kind, Tokens, is_quote};
use crate::syntax::moves::{Score, in_lurd};
use crate::syntax::note::{Note, Role, mentions};
use crate::syntax::plain::rows::indentation;
use crate::syntax::section::{Container, Setting};
use crate::syntax::span::{Edit, Span, shifted};

impl<'a> Writer<'a> {
    /// Updates or adds `Pushes:`.
    pub fn record_pushes(&self, pushes: usize) -> Written {
        let intended = Meaning { pushes: Some(pushes), ..self.meaning() };
        let ways = match &self.level.pushes {
            Some(recorded) => vec![vec![self.fill(recorded.span.clone(), &pushes.to_string())]],
            None => self.ways_to_add("Pushes", &pushes.to_string())?,
        };
        self.first_that_means(&intended, ways.into_iter().map(|way| self.located(way)))
    }

    /// Whether a stored solution has no more pushes and no more moves than these.
    pub fn has_as_good_as(&self, moves: &str) -> bool {
        let mut stored =
            self.level.notes(Role::Solution).filter_map(|stored| self.score_of(stored));
        self.score(moves).is_some_and(|new| stored.any(|stored| stored.is_no_worse_than(new)))
    }

    /// The first stored solution that these moves may take the place of.
    pub fn superseded_by(&self, moves: &str) -> Option<&'a Note> {
        self.level.notes(Role::Solution).find(|stored| self.may_replace(stored, moves))
    }

    /// Stores moves that solve the level, in the place of a stored solution or after them all.
    pub fn record_solution(&self, moves: &str, in_place_of: Option<&Note>) -> Written {
        let mut intended = self.meaning();
        let ways = match in_place_of {
            Some(stored) if !self.may_replace(stored, moves) => return Err(Refusal::LosesSolution),
            Some(stored) => {
                let place = self.level.notes(Role::Solution).position(|other| other == stored);
                intended.solutions.remove(place.ok_or(Refusal::NoPlace)?);
                let mut edits =
                    self.score(moves).map(|new| self.recount(stored, new)).unwrap_or_default();
                edits.push(Edit::replace(stored.value.clone(), moves));
                vec![edits]
            }
            None => self.ways_to_add("Solution", moves)?,
        };
        intended.solutions.push(moves.to_owned());
        self.first_that_means(&intended, ways.into_iter().map(|way| self.located(way)))
    }

    /// A solution that works gives way only to one as good, and only if nothing is said of it:
    /// `Best Solution` or `(by Ann)` would not be true of the new one.
    fn may_replace(&self, stored: &Note, moves: &str) -> bool {
        let Some(old) = self.score_of(stored) else { return true };
        let is_bare = stored.is_named(self.text, "solution")
            && !self.text[stored.value.end..stored.span.end].contains(char::is_alphanumeric)
            && self.field("moves").is_none();
        let is_as_good = self.score(moves).is_some_and(|new| new.is_no_worse_than(old));
        is_bare && is_as_good || in_lurd(&self.text[stored.value.clone()]) == moves
    }

    /// `None` unless the moves solve the level.
    fn score(&self, moves: &str) -> Option<Score> {
        Score::of(self.board().ok()?, moves).filter(|score| score.solves)
    }

    fn score_of(&self, stored: &Note) -> Option<Score> {
        self.score(&self.text[stored.value.clone()])
    }

    /// Updates the counts of a solution: `230/97`, `230 moves`, `97 pushes` and `Moves: 230`.
    fn recount(&self, stored: &Note, new: Score) -> Vec<Edit> {
        let mut edits = Vec::new();
        for span in [stored.key.clone(), stored.value.end..stored.span.end] {
            let said = &self.text[span.clone()];
            for (number, _) in numbers(said) {
                let (before, after) = (&said[..number.start], &said[number.end..]);
                let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '/');
                let counts = number.start..said.len() - rest.len();
                let next_word = after.trim_start().split(' ').next().unwrap_or_default();
                let (counts, text) = match said[counts.clone()].matches('/').count() {
                    _ if before.ends_with('/') => continue,
                    // Three numbers are a date.
                    1 | 3.. => (counts, format!("{}/{}", new.moves, new.pushes)),
                    _ if mentions(next_word, "move") => (number, new.moves.to_string()),
                    _ if mentions(next_word, "push") => (number, new.pushes.to_string()),
                    _ => continue,
                };
                edits.push(Edit::replace(shifted(&counts, span.start), text));
            }
        }
        let is_first = self.level.notes(Role::Solution).next() == Some(stored);
        let count = self
            .field("moves")
            .filter(|note| is_first && self.text[note.value.clone()].parse::<usize>().is_ok());
        edits.extend(count.map(|note| Edit::replace(note.value.clone(), new.moves.to_string())));
        edits
    }

    fn field(&self, name: &str) -> Option<&'a Note> {
        self.level.notes(Role::Field).find(|note| note.is_named(self.text, name))
    }

    /// Writes a value where a field has one, or has none yet.
    fn fill(&self, span: Span, value: &str) -> Edit {
        let lacks_space = span.is_empty() && self.text[..span.start].ends_with([':', '：']);
        Edit::replace(span, [if lacks_space { " " } else { "" }, value].concat())
    }

    fn ways_to_add(&self, key: &str, value: &str) -> Result<Vec<Vec<Edit>>, Refusal> {
        let empty = self.field(key).map(|note| note.value.clone()).filter(Span::is_empty);
        let ways = match self.plan.setting {
            Setting::Element | Setting::SharedObject => return Err(Refusal::NoPlace),
            _ if let Some(span) = empty => vec![self.fill(span, value)],
            Setting::OwnObject => {
                vec![self.add_member(&key.to_lowercase(), value).ok_or(Refusal::NoPlace)?]
            }
            Setting::Lines => self.ways_to_add_line(key, value).ok_or(Refusal::NoPlace)?,
        };
        Ok(ways.into_iter().map(|edit| vec![edit]).collect())
    }

    /// Under the board or its other records, else at the end of the level. A blank line may be
    /// needed after it, since a title such as `Lull` right under moves would be more of them.
    fn ways_to_add_line(&self, key: &str, value: &str) -> Option<Vec<Edit>> {
        let (text, body) = (self.text, self.plan.body.clone());
        let indent = match self.plan.container {
            _ if self.pack.dialect().is_program => return None,
            Container::Plain | Container::Coded => indentation(text, body.clone()),
            Container::List(_) if self.is_outermost_list() => "",
            _ => return None,
        };
        let title = self.level.title.as_ref().map(|title| &title.span);
        let comes_first = |note: &&Note| match note.role {
            Role::Label => Some(&note.value) == title,
            role => key == "Solution" && matches!(role, Role::Pushes | Role::Solution),
        };
        let under = self
            .level
            .notes
            .iter()
            .filter(comes_first)
            .map(|note| note.span.end)
            .fold(body.end, usize::max);
        let line = format!("{}{indent}{key}: {value}", self.line_end());
        let ways = |at| [Edit::insert(at, &line), Edit::insert(at, line.clone() + self.line_end())];
        Some([line_end(text, under), text.len()].into_iter().flat_map(ways).collect())
    }

    /// A line of notes inside a longer list would break it.
    fn is_outermost_list(&self) -> bool {
        let body = shifted(&self.plan.body, self.pack.sections()[self.index].span.start);
        let (before, after) = (&self.pack.text()[..body.start], &self.pack.text()[body.end..]);
        !trim(before).ends_with(['[', '{', '(', ','])
            && !trim(after).starts_with([',', ']', '}', ')'])
    }

    /// A member after the last, in the style of the object's first. It may take the place of `null`.
    fn add_member(&self, name: &str, value: &str) -> Option<Edit> {
        let text = self.text;
        let first = Tokens::new(text, 0).find(|token| token.kind == Kind::Key)?;
        let is_string = |c: &char| is_quote(*c) && c.is_ascii();
        let quote = text[first.span.start..].chars().find(is_string).unwrap_or('"');
        let value = if value.parse::<usize>().is_ok() {
            value.to_owned()
        } else {
            format!("{quote}{value}{quote}")
        };
        if let Some(null) = self.field(name).filter(|note| is_nothing(&text[note.value.clone()])) {
            return Some(Edit::replace(null.value.clone(), value));
        }
        let names =
            [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
        let name = names
            .into_iter()
            .find(|name| !self.level.notes.iter().any(|note| note.is_named(text, name)))?;
        let key = if first.span.start == first.content.start {
            name
        } else {
            format!("{quote}{name}{quote}")
        };
        let space = if text[first.span.end..].starts_with(' ') { " " } else { "" };
        let indent = text[..first.span.start].rsplit(['\n', '\r']).next().unwrap_or_default();
        let gap =
            if first.starts_line { [self.line_end(), indent].concat() } else { space.to_owned() };
        let rest = Tokens::new(&text[..text.len() - 1], self.plan.body.end);
        let last = rest.filter(|token| !matches!(token.kind, Kind::Comma | Kind::Comment)).last();
        let end = last.map_or(self.plan.body.end, |token| token.span.end);
        Some(Edit::insert(end, format!(",{gap}{key}:{space}{value}")))
    }
}
