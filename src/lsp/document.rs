//! An open document: its text as typed, and the analysis that follows it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::watch;
use tokio::task::spawn_blocking;
use tower_lsp::lsp_types::{SemanticToken, TextDocumentContentChangeEvent, TextDocumentItem};

use super::columns::Buffer;
use super::document_settings::DocumentSettings;
use super::puzzle_inbox::Inbox;
use super::scheduler::Scheduler;
use crate::ide::{Analysis, Puzzle, Puzzles, is_typing_a_board};
use crate::project::{FileSettings, Mistake};
use crate::solver::Objective;

/// A change of more levels than this, such as pasting a pack, is no edit of each of them.
const MOST_LEVELS_EDITED: usize = 3;

/// The text after an edit.
#[derive(Clone)]
struct Revision {
    buffer: Buffer,
    version: i32,
    settings: DocumentSettings,
    /// Counts changes of text or settings, since nothing makes an editor's versions rise.
    edits: u64,
    cursor: Option<usize>,
}

/// A revision and its analysis.
pub struct Snapshot {
    pub buffer: Buffer,
    pub version: i32,
    pub analysis: Analysis,
    /// In its `soko.toml`.
    pub mistake: Option<Arc<Mistake>>,
    /// Where the edit ended, if it was the typing of a board.
    pub cursor: Option<usize>,
    /// Hears of all its puzzles. Every snapshot of a document has the same.
    pub inbox: Arc<Inbox>,
    edits: u64,
}

/// Dropping it ends the tasks that follow it, and so the searches of its levels.
pub struct OpenDocument {
    revision: watch::Sender<Revision>,
    snapshots: watch::Receiver<Option<Arc<Snapshot>>>,
    /// The position being played. A newer one takes its place, and its search.
    pub playing: watch::Sender<Option<Arc<Puzzle>>>,
    /// The changed board of the last hover, whose search goes on until another hover or an edit.
    pub what_if: Option<Arc<Puzzle>>,
    pub tokens: SentTokens,
}

/// The semantic tokens that the editor was last given in full.
#[derive(Default)]
pub struct SentTokens {
    pub number: u64,
    pub tokens: Vec<SemanticToken>,
}

/// Watches a document without keeping it open.
#[derive(Clone)]
pub struct Follower {
    revisions: watch::Receiver<Revision>,
    snapshots: watch::Receiver<Option<Arc<Snapshot>>>,
}

impl OpenDocument {
    pub fn open(item: &TextDocumentItem, puzzles: Puzzles, scheduler: Arc<Scheduler>) -> Self {
        let (revision, revisions) = watch::channel(Revision {
            buffer: Buffer::new(&item.text),
            version: item.version,
            settings: DocumentSettings::of(&item.uri),
            edits: 0,
            cursor: None,
        });
        let (analysed, snapshots) = watch::channel(None);
        let analyser = Arc::new(Analyser { puzzles, scheduler, inbox: Arc::default() });
        tokio::spawn(analyser.follow(revisions, analysed));
        Self {
            revision,
            snapshots,
            playing: watch::Sender::new(None),
            what_if: None,
            tokens: SentTokens::default(),
        }
    }

    pub fn edit(&mut self, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        self.what_if = None;
        self.revision.send_modify(|revision| {
            changes.iter().for_each(|change| revision.cursor = revision.buffer.apply(change));
            revision.version = version;
            revision.edits += 1;
        });
    }

    /// Takes what its project says now, and tells whether that is news.
    pub fn resettle(&mut self, found: Result<FileSettings, Arc<Mistake>>) -> bool {
        self.revision.send_if_modified(|revision| {
            let settings = revision.settings.after(found);
            let is_news = settings != revision.settings;
            if is_news {
                (revision.settings, revision.cursor) = (settings, None);
                revision.edits += 1;
            }
            is_news
        })
    }

    pub fn follower(&self) -> Follower {
        Follower { revisions: self.revision.subscribe(), snapshots: self.snapshots.clone() }
    }
}

impl Follower {
    /// A snapshot that has every edit made so far, unless the document closes first.
    pub async fn snapshot(&mut self) -> Option<Arc<Snapshot>> {
        let edits = self.revisions.borrow_and_update().edits;
        let is_recent = |snapshot: &Option<Arc<Snapshot>>| {
            snapshot.as_ref().is_some_and(|snapshot| snapshot.edits >= edits)
        };
        self.snapshots.wait_for(is_recent).await.ok()?.clone()
    }

    /// Whether the document was edited or closed since [`Self::snapshot`] was last called.
    pub fn is_outdated(&self) -> bool {
        self.revisions.has_changed().unwrap_or(true)
    }

    /// Waits until it is.
    pub async fn outdated(&self) {
        self.revisions.clone().changed().await.ok();
    }

    pub fn is_open(&self) -> bool {
        self.revisions.has_changed().is_ok()
    }
}

/// Turns a document's revisions into snapshots.
struct Analyser {
    puzzles: Puzzles,
    scheduler: Arc<Scheduler>,
    inbox: Arc<Inbox>,
}

impl Analyser {
    /// Analyses the latest revision, again and again. Those overtaken in the meantime are skipped.
    async fn follow(
        self: Arc<Self>,
        mut revisions: watch::Receiver<Revision>,
        analysed: watch::Sender<Option<Arc<Snapshot>>>,
    ) {
        loop {
            let revision = revisions.borrow_and_update().clone();
            let (analyser, analysed) = (Arc::clone(&self), analysed.clone());
            let step = move || {
                let previous = analysed.borrow().clone();
                let snapshot = analyser.analyse(revision, previous.as_deref());
                analysed.send_replace(Some(Arc::new(snapshot)));
            };
            if spawn_blocking(step).await.is_err() || revisions.changed().await.is_err() {
                return;
            }
        }
    }

    /// Reads the text, and sets the solver to work on the levels that changed.
    fn analyse(&self, revision: Revision, previous: Option<&Snapshot>) -> Snapshot {
        let Revision { buffer, version, settings, edits, cursor } = revision;
        let DocumentSettings { file, mistake } = settings;
        let known = previous.map(|previous| &previous.analysis);
        let read = |text| Analysis::new(text, file.dialect, known, &self.puzzles);
        // A panic costs this version its levels, and the next edit gets another try.
        let (mut analysis, changed) = catch_unwind(AssertUnwindSafe(|| read(buffer.text())))
            .unwrap_or_else(|_| read(String::new()));
        analysis.allowed = file.allowed;
        self.inbox.subscribe_to(&changed);
        if previous.is_some() && changed.len() <= MOST_LEVELS_EDITED {
            for puzzle in &changed {
                self.scheduler.focus(puzzle, Objective::FewestPushes);
            }
        } else {
            let new = changed.iter().filter(|it| it.progress().known.is_none());
            self.scheduler.share(new, Objective::FewestPushes);
        }
        let cursor = cursor.filter(|&cursor| is_typing_a_board(&analysis, cursor));
        Snapshot {
            buffer,
            version,
            analysis,
            mistake,
            cursor,
            inbox: Arc::clone(&self.inbox),
            edits,
        }
    }
}
