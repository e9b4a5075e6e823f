//! The open documents, which decide what is solved: a puzzle is worked on while one of them holds it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Moment;
use super::buffer::TextChange;
use super::document::Document;
use super::snapshot::{Read, Revision, Snapshot, Uri};
use super::solving::Solving;
use crate::check::Diagnostic;
use crate::ide::{NewLevel, PuzzleId};
use crate::solver::Objective;

/// A change of more levels than this, such as pasting a pack, is no edit of each of them.
const MOST_LEVELS_EDITED: usize = 3;

#[derive(Default)]
pub struct OpenDocuments {
    by_uri: BTreeMap<Uri, Document>,
    ever_opened: u64,
}

impl OpenDocuments {
    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.by_uri.get(uri)
    }

    pub fn get_mut(&mut self, uri: &Uri) -> Option<&mut Document> {
        self.by_uri.get_mut(uri)
    }

    /// The document that a snapshot was taken of, unless that has closed.
    pub fn source_of(&mut self, snapshot: &Snapshot) -> Option<&mut Document> {
        let document = self.by_uri.get_mut(&snapshot.uri)?;
        (document.revision.document == snapshot.revision.document).then_some(document)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.by_uri.values_mut()
    }

    pub fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.by_uri.values().filter_map(|document| document.snapshot.as_deref())
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        self.by_uri.values().flat_map(|document| document.publisher.deadlines())
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: &str, solving: &mut Solving) {
        self.close(&uri, solving);
        self.ever_opened += 1;
        let revision = Revision::first_of(self.ever_opened);
        self.by_uri.insert(uri.clone(), Document::new(uri, version, text, revision));
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, changes: &[TextChange], solving: &mut Solving) {
        let Some(document) = self.by_uri.get_mut(uri) else { return };
        document.edit(version, changes);
        let what_if = document.what_if.take();
        self.let_go_of(what_if, solving);
    }

    pub fn close(&mut self, uri: &Uri, solving: &mut Solving) {
        let Some(mut document) = self.by_uri.remove(uri) else { return };
        document.revision.advance();
        let levels = document.snapshot.iter().flat_map(|snapshot| &snapshot.puzzle_ids).copied();
        self.let_go_of(levels.chain(document.playing).chain(document.what_if), solving);
        solving.free(document.snapshot);
    }

    /// Ends the work on those of these puzzles that no document holds.
    pub fn let_go_of(&self, puzzles: impl IntoIterator<Item = PuzzleId>, solving: &mut Solving) {
        for puzzle in puzzles {
            if !self.by_uri.values().any(|document| document.holds(puzzle)) {
                solving.release(puzzle);
            }
        }
    }

    /// Takes a new snapshot, and sets the solver to work on the levels that have changed.
    pub fn take_read(&mut self, read: Read, solving: &mut Solving, now: Moment) {
        let Read { snapshot, new_levels, lost_puzzles } = read;
        let Some(document) = self.source_of(&snapshot) else { return solving.free(snapshot) };
        let previous = document.end_reading(Arc::clone(&snapshot));
        let mut puzzles = Vec::new();
        for NewLevel { puzzle, stored } in new_levels {
            solving.adopt(&puzzle, stored, now);
            puzzles.push(puzzle);
        }
        if previous.is_some() && puzzles.len() <= MOST_LEVELS_EDITED {
            puzzles.iter().for_each(|puzzle| solving.focus(puzzle, Objective::FewestPushes));
        } else {
            solving.share(&puzzles, Objective::FewestPushes);
        }
        document.publisher.start_on(&snapshot, solving, now);
        self.let_go_of(lost_puzzles, solving);
    }

    /// Gives the diagnostics back if they are to be published.
    pub fn take_diagnostics(
        &mut self,
        snapshot: &Snapshot,
        found: Vec<Diagnostic>,
    ) -> Option<Vec<Diagnostic>> {
        self.source_of(snapshot)?.publisher.end_diagnosis(snapshot, found)
    }

    pub fn note_verdicts(&mut self, puzzles: &[PuzzleId], now: Moment) {
        for document in self.by_uri.values_mut() {
            if puzzles.iter().any(|&puzzle| document.has_level_of(puzzle)) {
                document.publisher.note_verdict(now);
            }
        }
    }
}
