//! An open document: its text as typed, and the snapshot that follows it.

use std::sync::Arc;

use super::Moment;
use super::buffer::{Buffer, TextChange};
use super::publisher::{Diagnosis, Publisher};
use super::snapshot::{ProjectSettings, Reading, Revision, Snapshot, Uri};
use super::solving::Solving;
use crate::ide::{PuzzleId, Puzzles};

pub struct Document {
    uri: Uri,
    version: i32,
    buffer: Buffer,
    /// It is `None` until the host has looked for a `soko.toml`.
    project: Option<ProjectSettings>,
    pub revision: Revision,
    /// Where the last edit ended, if it could be typing.
    cursor: Option<usize>,
    /// The newest revision that has been read.
    pub snapshot: Option<Arc<Snapshot>>,
    is_being_read: bool,
    pub publisher: Publisher,
    /// The position being played, whose search goes on until the next.
    pub playing: Option<PuzzleId>,
    /// The changed board of the last hover, whose search goes on until another hover or an edit.
    pub what_if: Option<PuzzleId>,
}

impl Document {
    pub fn new(uri: Uri, version: i32, text: &str, revision: Revision) -> Self {
        Self {
            uri,
            version,
            buffer: Buffer::new(text),
            project: None,
            revision,
            cursor: None,
            snapshot: None,
            is_being_read: false,
            publisher: Publisher::default(),
            playing: None,
            what_if: None,
        }
    }

    pub fn edit(&mut self, version: i32, changes: &[TextChange]) {
        for change in changes {
            self.cursor = self.buffer.apply(change);
        }
        self.version = version;
        self.revision.advance();
    }

    /// Tells whether that changes how the document was being read.
    pub fn set_project(&mut self, mut project: ProjectSettings) -> bool {
        let Some(before) = &mut self.project else {
            self.project = Some(project);
            return false;
        };
        // The last good settings stay, so that a slip in `soko.toml` does not turn every tile wrong.
        if project.error.is_some() {
            project.file = before.file.clone();
        }
        if project == *before {
            return false;
        }
        *before = project;
        self.cursor = None;
        self.revision.advance();
        true
    }

    pub fn has_level_of(&self, puzzle: PuzzleId) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.puzzle_ids.contains(&puzzle))
    }

    /// Whether it needs the work on a puzzle to go on.
    pub fn holds(&self, puzzle: PuzzleId) -> bool {
        self.has_level_of(puzzle) || [self.playing, self.what_if].contains(&Some(puzzle))
    }

    /// One revision is read at a time, so those that are overtaken meanwhile are skipped.
    pub fn next_reading(&mut self, puzzles: &Puzzles) -> Option<Reading> {
        if self.is_being_read || self.current_snapshot().is_some() {
            return None;
        }
        let project = self.project.clone()?;
        self.is_being_read = true;
        Some(Reading {
            uri: self.uri.clone(),
            version: self.version,
            buffer: self.buffer.clone(),
            project,
            revision: self.revision.clone(),
            cursor: self.cursor,
            previous: self.snapshot.clone(),
            puzzles: puzzles.clone(),
        })
    }

    /// Gives the snapshot that this one replaces.
    pub fn end_reading(&mut self, snapshot: Arc<Snapshot>) -> Option<Arc<Snapshot>> {
        self.is_being_read = false;
        self.snapshot.replace(snapshot)
    }

    pub fn next_diagnosis(&mut self, solving: &Solving, now: Moment) -> Option<Diagnosis> {
        let snapshot = Arc::clone(self.current_snapshot()?);
        self.publisher.next_diagnosis(snapshot, solving, now)
    }

    fn current_snapshot(&self) -> Option<&Arc<Snapshot>> {
        self.snapshot.as_ref().filter(|snapshot| !snapshot.is_outdated())
    }
}
