//! Edits that store a push count or a solution with a level.

use super::pack_records::{Change, Records};
use super::read_back::{Meaning, Refusal};
use super::sizes::numbers;
use super::writer::{Writer, Written};
use crate::board::{Board, Push, Score};
use crate::syntax::moves::score_of_solution;
use crate::syntax::note::{Note, Role, mentions};
use crate::syntax::pack::Pack;
use crate::syntax::span::{Edit, Span, shifted};

impl<'a> Writer<'a> {
    /// Updates or adds `Pushes:`.
    pub fn record_pushes(&self, pushes: usize) -> Written {
        self.make(self.with_pushes(self.unchanged(), pushes)?)
    }

    /// Stores moves that solve the level, in the place of a stored solution or after them all.
    pub fn record_solution(&self, moves: &str, in_place_of: Option<&Note>) -> Written {
        self.make(self.with_solution(self.unchanged(), moves, in_place_of)?)
    }

    /// Changes the board, and brings the count and the solution up to date where the level stores them.
    pub fn change_with_records(&self, changed: &Board, solution: &[Push]) -> Written {
        let edits = self.change_to(changed)?;
        let records = Records {
            pushes: self.level.pushes.as_ref().map(|_| solution.len()),
            solution: self.level.notes(Role::Solution).next().map(|_| changed.moves(solution)),
        };
        let text = Edit::apply(self.pack.text(), &edits).ok_or(Refusal::NoPlace)?;
        let pack = Pack::new(text, self.pack.dialect());
        let level = pack.level(self.index).0;
        let writer = Writer::new(&pack, self.index, &level);
        let Some(change) = writer.change_for(&records)? else { return Ok(edits) };
        let recorded = Edit::apply(pack.text(), &writer.make(change)?).ok_or(Refusal::NoPlace)?;
        Ok(vec![Edit::between(self.pack.text(), &recorded)])
    }

    /// Whether the level's container can take the fields at all.
    pub fn has_place_for_records(&self) -> bool {
        self.ways_to_add("Pushes", "0").is_ok()
    }

    /// `None` if the level has these records already. A `Pushes:` that holds anything but a count is
    /// the designer's own text, and stays.
    pub(super) fn change_for(&self, records: &Records) -> Result<Option<Change>, Refusal> {
        let is_due = |&pushes: &usize| {
            self.level.pushes.as_ref().is_none_or(|recorded| match recorded.count {
                Some(count) => count != pushes,
                None => self.text[recorded.span.clone()].trim().is_empty(),
            })
        };
        let pushes = records.pushes.filter(is_due);
        let solution = records
            .solution
            .as_deref()
            .filter(|moves| !moves.is_empty() && !self.has_as_good_as(moves));
        if pushes.is_none() && solution.is_none() {
            return Ok(None);
        }
        let mut change = self.unchanged();
        if let Some(pushes) = pushes {
            change = self.with_pushes(change, pushes)?;
        }
        if let Some(moves) = solution {
            change = self.with_solution(change, moves, self.superseded_by(moves))?;
        }
        Ok(Some(change))
    }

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

    fn unchanged(&self) -> Change {
        Change { intended: self.meaning(), ways: vec![Vec::new()] }
    }

    fn make(&self, change: Change) -> Written {
        self.first_that_means(&change.intended, change.ways)
    }

    /// Each of the earlier ways, followed by each of these edits to the section.
    fn followed_by(&self, earlier: Vec<Vec<Edit>>, ways: Vec<Vec<Edit>>) -> Vec<Vec<Edit>> {
        let both = |first: &Vec<Edit>| -> Vec<_> {
            ways.iter()
                .map(|second| [first.clone(), self.located(second.clone())].concat())
                .collect()
        };
        earlier.iter().flat_map(both).collect()
    }

    fn with_pushes(&self, earlier: Change, pushes: usize) -> Result<Change, Refusal> {
        let ways = match &self.level.pushes {
            Some(recorded) => vec![vec![self.fill(recorded.span.clone(), &pushes.to_string())]],
            None => self.ways_to_add("Pushes", &pushes.to_string())?,
        };
        let intended = Meaning { pushes: Some(pushes), ..earlier.intended };
        Ok(Change { intended, ways: self.followed_by(earlier.ways, ways) })
    }

    fn with_solution(
        &self,
        earlier: Change,
        moves: &str,
        in_place_of: Option<&Note>,
    ) -> Result<Change, Refusal> {
        let mut intended = earlier.intended;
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
        Ok(Change { intended, ways: self.followed_by(earlier.ways, ways) })
    }

    /// A solution that works gives way only to one as good, and only if nothing is said of it:
    /// `Best Solution`, `(by Ann)` or its count of moves would not be true of the new one.
    fn may_replace(&self, stored: &Note, moves: &str) -> bool {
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
    fn score(&self, moves: &str) -> Option<Score> {
        score_of_solution(self.board().ok()?, moves)
    }

    fn score_of(&self, stored: &Note) -> Option<Score> {
        self.score(stored.value(self.text))
    }

    /// Updates the counts in a broken solution's heading and remark, and in `Moves:`.
    fn recount(&self, stored: &Note, new: Score) -> Vec<Edit> {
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
