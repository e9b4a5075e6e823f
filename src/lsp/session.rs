//! What the server holds for one editor.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use serde_json::Value;
use tokio::task::spawn_blocking;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{TextDocumentItem, Url};

use super::document::{Follower, OpenDocument, Snapshot};
use super::edit_target::EditTarget;
use super::editor_capabilities::EditorCapabilities;
use super::hint_refresh::HintRefresher;
use super::puzzle_inbox::Events;
use super::scheduler::Scheduler;
use super::settings::Settings;
use super::{convert, publisher, settings};
use crate::ide::{Puzzle, Puzzles};
use crate::solver::{Allowance, Objective};

pub const CLOSED: &str = "the document is no longer open";

pub struct Session {
    pub client: Client,
    pub puzzles: Puzzles,
    pub scheduler: Arc<Scheduler>,
    editor: OnceLock<EditorCapabilities>,
    initial_options: OnceLock<Value>,
    documents: Mutex<HashMap<Url, OpenDocument>>,
    hints: HintRefresher,
}

impl Session {
    pub fn new(client: Client) -> Self {
        let puzzles = Puzzles::default();
        Self {
            hints: HintRefresher::new(client.clone()),
            client,
            scheduler: Arc::new(Scheduler::new(
                Settings::read(&[]).limits,
                Arc::clone(&puzzles.proofs),
            )),
            puzzles,
            editor: OnceLock::new(),
            initial_options: OnceLock::new(),
            documents: Mutex::default(),
        }
    }

    pub fn initialize(self: &Arc<Self>, editor: EditorCapabilities, options: Value) {
        self.editor.get_or_init(|| editor);
        self.initial_options.get_or_init(|| options);
        self.configure(&Value::Null);
    }

    pub fn editor(&self) -> EditorCapabilities {
        self.editor.get().copied().unwrap_or_default()
    }

    pub fn edit_target(&self, uri: &Url) -> EditTarget {
        EditTarget { uri: uri.clone(), is_versioned: self.editor().takes_versioned_edits }
    }

    pub fn open(&self, item: TextDocumentItem) {
        let document = OpenDocument::open(&item, self.puzzles.clone(), Arc::clone(&self.scheduler));
        tokio::spawn(publisher::follow(self.client.clone(), item.uri.clone(), document.follower()));
        self.documents.lock().insert(item.uri, document);
    }

    pub async fn close(&self, uri: Url) {
        self.documents.lock().remove(&uri);
        publisher::clear(&self.client, uri).await;
    }

    /// Stops all work, for a shutdown.
    pub fn drop_documents(&self) {
        self.documents.lock().clear();
    }

    pub fn open_documents(&self) -> Vec<Url> {
        self.documents.lock().keys().cloned().collect()
    }

    /// `None` for a document that is not open.
    pub fn with_document<T>(
        &self,
        uri: &Url,
        action: impl FnOnce(&mut OpenDocument) -> T,
    ) -> Option<T> {
        self.documents.lock().get_mut(uri).map(action)
    }

    pub async fn snapshot(&self, uri: &Url) -> Option<Arc<Snapshot>> {
        self.follower(uri)?.snapshot().await
    }

    /// Answers a question about a document, off the protocol's thread.
    pub async fn query<T: Send + 'static>(
        &self,
        uri: &Url,
        question: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(snapshot) = self.snapshot(uri).await else { return Ok(None) };
        off_thread(move || Some(question(&snapshot))).await
    }

    /// Gives up on an answer that edits a document as soon as the text changes under it.
    pub async fn unless_edited<T>(
        &self,
        uri: &Url,
        answer: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let Some(document) = self.follower(uri) else { return answer.await };
        tokio::select! {
            biased;
            () = document.outdated() => Err(Error::content_modified()),
            answer = answer => answer,
        }
    }

    /// Works out an edit to a document, or the message that tells the user why there is none.
    pub async fn edit<T: Send + 'static>(
        &self,
        uri: &Url,
        work_out: impl FnOnce(&Snapshot) -> std::result::Result<T, String> + Send + 'static,
    ) -> Result<T> {
        let edit = self.unless_edited(uri, self.query(uri, work_out)).await?;
        edit.unwrap_or_else(|| Err(CLOSED.to_owned())).map_err(convert::failure)
    }

    /// Gives a puzzle the full time limit for an objective, if it has not had that yet.
    pub fn focus(&self, puzzle: &Arc<Puzzle>, objective: Objective) {
        let before = puzzle.progress();
        let may_change_hint = !before.is_solving() && !before.meets(Objective::FewestPushes);
        if self.scheduler.focus(puzzle, objective) && may_change_hint {
            self.refresh_hints();
        }
    }

    /// For the trials of one request. They stop when the second value is dropped, as it is when the
    /// request is cancelled or overtaken by an edit.
    pub fn allowance(&self) -> (Allowance, impl Drop + use<>) {
        let allowance = Allowance::new(self.scheduler.limits(), Arc::clone(&self.puzzles.proofs));
        let abandon = scopeguard::guard(allowance.interrupt.clone(), |interrupt| interrupt.set());
        (allowance, abandon)
    }

    /// Asks the editor for the settings. If it has none, those in force stay.
    pub async fn fetch_settings(self: Arc<Self>) {
        if self.editor().gives_settings
            && let Some(settings) = settings::fetch(&self.client).await
        {
            self.configure(&settings);
        }
    }

    /// Applies settings. With more time or memory, the levels that were given up get another go.
    pub fn configure(self: &Arc<Self>, settings: &Value) {
        let Settings { limits, uses_cache } =
            Settings::read(&[settings, self.initial_options.get().unwrap_or_default()]);
        self.scheduler.use_cache(uses_cache);
        if limits == self.scheduler.limits() {
            return;
        }
        self.scheduler.set_limits(limits);
        for mut document in self.documents.lock().values().map(OpenDocument::follower) {
            let session = Arc::clone(self);
            tokio::spawn(async move {
                if let Some(Snapshot { analysis, inbox, .. }) = document.snapshot().await.as_deref()
                {
                    session.refresh_hints_after(inbox.progress_events());
                    session
                        .scheduler
                        .share(analysis.puzzles_in(analysis.whole()), Objective::FewestPushes);
                }
            });
        }
    }

    pub fn refresh_hints(&self) {
        if self.editor().refreshes_hints {
            self.hints.soon();
        }
    }

    pub fn refresh_hints_after(&self, events: Events) {
        if self.editor().refreshes_hints {
            self.hints.after(events);
        }
    }

    pub fn follower(&self, uri: &Url) -> Option<Follower> {
        self.with_document(uri, |document| document.follower())
    }
}

/// Runs work whose time grows with a document, so that the protocol's thread stays free.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    spawn_blocking(work).await.map_err(|_| Error::internal_error())
}
