//! The changes that store a push count and a solution with one level.

use super::change::Change;
use super::error::WriteError;
use super::games::{self, Decision, Storing};
use super::new_lines;
use super::new_members::Object;
use super::read_back::Meaning;
use super::site::Site;
use super::slots::Slot;
use crate::syntax::dialect::FileKind;
use crate::syntax::note::Role;
use crate::syntax::section::NotePlace;

/// What is to be stored with one level.
#[derive(Clone)]
pub struct Records {
    pub pushes: Option<usize>,
    pub solution: Option<(String, Storing)>,
}

pub struct Recording {
    pub intended: Meaning,
    pub changes: Vec<Change>,
    /// The line that the next level is given above its board.
    pub next_title: Option<String>,
    /// Whether the level's `Pushes:` says otherwise and stays, since it is more than a number.
    pub leaves_count: bool,
}

pub fn has_place(site: &Site) -> bool {
    match site.plan.note_place {
        NotePlace::Lines => new_lines::has_place(site),
        NotePlace::OwnObject => true,
        NotePlace::Code | NotePlace::Element | NotePlace::Comments => false,
    }
}

/// A file that may be a game's gets new fields only once it has one, since that shows that the game
/// can load them.
fn takes_new_fields(site: &Site) -> bool {
    let dialect = site.pack.dialect();
    let place = site.plan.note_place;
    let is_level_file = matches!(dialect.kind, FileKind::Soko | FileKind::Sok);
    if !dialect.file_legend.is_declared() && (is_level_file || place == NotePlace::OwnObject) {
        return true;
    }
    // In a program, a member of an object does not show that a line is safe.
    let first = site.pack.place_of_first_record();
    first.is_some_and(|first| first == place || !dialect.may_be_program())
}

pub fn takes_records(site: &Site) -> bool {
    let is_closed = || {
        site.plan.note_place == NotePlace::OwnObject
            && !Object::round_board(site).is_some_and(|object| object.is_open())
    };
    has_place(site) && takes_new_fields(site) && !is_closed()
}

/// Takes out what the level can have neither added nor put in the place of a field of its own.
pub fn take_homeless(site: &Site, records: &mut Records) -> Option<Records> {
    if takes_records(site) {
        return None;
    }
    let has_solution = site.level.notes(Role::Solution).next().is_some();
    let is_played = |storing: &Storing| matches!(storing, Storing::Played);
    let pushes = records.pushes.take_if(|_| site.level.pushes.is_none());
    let solution = records.solution.take_if(|(_, storing)| !has_solution || is_played(storing));
    (pushes.is_some() || solution.is_some()).then_some(Records { pushes, solution })
}

impl Recording {
    pub fn new(site: &Site, records: &Records) -> Result<Self, WriteError> {
        let board = site.level.board.as_ref().map_err(|_| WriteError::Malformed)?;
        let mut recording = Self {
            intended: Meaning::of(site),
            changes: Vec::new(),
            next_title: None,
            leaves_count: false,
        };
        let new_count = records.pushes.and_then(|pushes| recording.update_count(site, pushes));
        let mut new_solution = None;
        if let Some((moves, storing)) =
            records.solution.as_ref().filter(|(moves, _)| !moves.is_empty())
        {
            match games::decide(site, board, moves, *storing)? {
                Decision::Leave => {}
                Decision::Replace(solutions) => {
                    for (solution, note) in solutions {
                        recording.intended.set_game(site, Some(note), moves);
                        recording.changes.push(Change::Replace(solution, moves.clone()));
                    }
                }
                Decision::Add { heading } => {
                    recording.intended.set_game(site, None, moves);
                    new_solution = Some((heading, moves.as_str()));
                }
            }
        }
        if new_count.is_some() || new_solution.is_some() {
            recording.add(site, new_count, new_solution)?;
        }
        Ok(recording)
    }

    /// Gives the count back if the level has no `Pushes:` to hold it.
    fn update_count(&mut self, site: &Site, pushes: usize) -> Option<usize> {
        match (&site.level.pushes, Slot::of_count(site)) {
            (Some(recorded), _) if recorded.count == Some(pushes) => {}
            (Some(_), None) => self.leaves_count = true,
            (Some(_), Some(slot)) => {
                self.intended.pushes = Some(pushes);
                self.fill(slot, &pushes.to_string());
            }
            (None, _) => {
                self.intended.pushes = Some(pushes);
                return Some(pushes);
            }
        }
        None
    }

    fn fill(&mut self, slot: Slot, value: &str) {
        let space = if slot.lacks_space { " " } else { "" };
        self.changes.push(Change::Fill(slot, [space, value].concat()));
    }

    fn add(
        &mut self,
        site: &Site,
        pushes: Option<usize>,
        solution: Option<(&str, &str)>,
    ) -> Result<(), WriteError> {
        if !has_place(site) {
            return Err(WriteError::NoPlaceForRecords);
        }
        if !takes_new_fields(site) {
            return Err(WriteError::MayBeAGames);
        }
        if site.plan.note_place == NotePlace::OwnObject {
            return self.add_members(site, pushes, solution);
        }
        let mut solution = solution;
        // In SOK, moves cannot stand on the line of their heading.
        if let Some((heading, moves)) =
            solution.filter(|_| site.pack.dialect().kind != FileKind::Sok)
            && let Some(slot) = Slot::left_empty(site, heading)
        {
            self.fill(slot, moves);
            solution = None;
        }
        let added = new_lines::add(site, pushes, solution);
        self.changes.extend(added.changes);
        self.next_title = added.next_title;
        Ok(())
    }

    fn add_members(
        &mut self,
        site: &Site,
        pushes: Option<usize>,
        solution: Option<(&str, &str)>,
    ) -> Result<(), WriteError> {
        let object = Object::round_board(site).ok_or(WriteError::NoPlaceForRecords)?;
        let mut members = Vec::new();
        if let Some(pushes) = pushes {
            match Slot::of_count(site) {
                Some(slot) => self.fill(slot, &pushes.to_string()),
                None if object.unused_key("pushes") != "pushes" => {
                    self.intended.pushes = None;
                    self.leaves_count = true;
                }
                None => members.push(("pushes".to_owned(), pushes.to_string())),
            }
        }
        if let Some((heading, moves)) = solution {
            match Slot::left_empty(site, heading) {
                Some(slot) if slot.is_null => self.fill(slot, &object.quoted(moves)),
                Some(slot) => self.fill(slot, moves),
                None => members.push((object.unused_key(heading), object.quoted(moves))),
            }
        }
        match (members.is_empty(), object.is_open()) {
            (true, _) => {}
            (false, true) => self.changes.extend(object.add(&members)),
            (false, false) => return Err(WriteError::NoPlaceForRecords),
        }
        Ok(())
    }
}
