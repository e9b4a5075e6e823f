//! A document as it was after one edit, and the task that reads it into levels.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::buffer::Buffer;
use super::panics::contained;
use crate::ide::{Analysis, NewLevel, Puzzle, PuzzleId, Puzzles, is_typing_a_board};
use crate::project::{FileSettings, SettingsError};

/// The host's name for a document.
pub type Uri = Arc<str>;

/// What a document's name and its `soko.toml` say of it.
#[derive(Clone, Default, PartialEq)]
pub struct ProjectSettings {
    pub file: FileSettings,
    /// What is wrong in the `soko.toml` or the `soko.lock`, which then has no say in `file`.
    pub error: Option<Arc<SettingsError>>,
}

/// Counts a document's changes of text or settings, since nothing makes an editor's versions rise.
#[derive(Clone)]
pub struct Revision {
    /// A document that is closed and opened again gets another number.
    pub document: u64,
    pub number: u64,
    /// The number of the newest revision, which all those of one document share.
    newest: Arc<AtomicU64>,
}

impl Revision {
    pub fn first_of(document: u64) -> Self {
        Self { document, number: 0, newest: Arc::default() }
    }

    pub fn advance(&mut self) {
        self.number += 1;
        self.newest.store(self.number, Ordering::Relaxed);
    }

    pub fn is_outdated(&self) -> bool {
        self.newest.load(Ordering::Relaxed) != self.number
    }
}

/// One revision of a document, read into levels. Any thread may answer questions from it.
pub struct Snapshot {
    pub uri: Uri,
    pub version: i32,
    pub buffer: Buffer,
    pub analysis: Analysis,
    pub settings_error: Option<Arc<SettingsError>>,
    pub(super) revision: Revision,
    /// Where the edit ended, if it was the typing of a board.
    pub(super) cursor: Option<usize>,
    pub(super) puzzle_ids: FxHashSet<PuzzleId>,
}

impl Snapshot {
    /// Whether the document has changed or closed since.
    pub fn is_outdated(&self) -> bool {
        self.revision.is_outdated()
    }

    /// Two snapshots have the same text and settings if they have the same stamp.
    pub fn stamp(&self) -> [u64; 2] {
        [self.revision.document, self.revision.number]
    }

    pub(super) fn puzzles(&self) -> impl Iterator<Item = &Arc<Puzzle>> {
        self.analysis.puzzles_in(self.analysis.whole())
    }
}

/// The task that makes a snapshot.
pub struct Reading {
    pub uri: Uri,
    pub version: i32,
    pub buffer: Buffer,
    pub project: ProjectSettings,
    pub revision: Revision,
    pub cursor: Option<usize>,
    pub previous: Option<Arc<Snapshot>>,
    pub puzzles: Puzzles,
}

/// A snapshot, and how it differs from the one before.
pub struct Read {
    pub snapshot: Arc<Snapshot>,
    pub new_levels: Vec<NewLevel>,
    pub lost_puzzles: Vec<PuzzleId>,
}

impl Reading {
    pub fn run(self) -> Read {
        let Self { uri, version, buffer, project, revision, cursor, previous, puzzles } = self;
        let known = previous.as_ref().map(|previous| &previous.analysis);
        let analyse = |text| Analysis::new(text, project.file.dialect, known, &puzzles);
        // A panic costs this version its levels, and the next edit gets another try.
        let (mut analysis, mut new_levels) =
            contained("reading a document", || analyse(buffer.text()))
                .unwrap_or_else(|| analyse(String::new()));
        analysis.allowed = project.file.allowed;
        new_levels.extend(analysis.set_lock(project.file.lock, &puzzles));
        let puzzle_ids: FxHashSet<PuzzleId> =
            analysis.puzzles_in(analysis.whole()).map(|puzzle| puzzle.id).collect();
        let lost = previous.iter().flat_map(|previous| previous.puzzle_ids.difference(&puzzle_ids));
        let lost_puzzles = lost.copied().collect();
        let cursor = cursor.filter(|&cursor| is_typing_a_board(&analysis, cursor));
        let settings_error = project.error;
        let snapshot = Snapshot {
            uri,
            version,
            buffer,
            analysis,
            settings_error,
            revision,
            cursor,
            puzzle_ids,
        };
        Read { snapshot: Arc::new(snapshot), new_levels, lost_puzzles }
    }
}
