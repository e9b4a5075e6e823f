//! Edits that store a push count or a solution with a level.

use super::pack_records::{Change, Records};
use super::read_back::{Meaning, Refusal};
use super::writer::{Writer, Written};
use crate::board::{Board, Push};
use crate::syntax::note::{Note, Role};
use crate::syntax::pack::Pack;
use crate::syntax::span::Edit;

impl Writer<'_> {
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
}
