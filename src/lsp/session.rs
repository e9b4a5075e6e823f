//! How the handlers reach the editor and the workspace.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use scopeguard::ScopeGuard;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::spawn_blocking;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{MessageType, Url};

use super::editor_capabilities::EditorCapabilities;
use super::settings::Settings;
use super::{convert, settings};
use crate::cache::Cache;
use crate::check::RecordReport;
use crate::solver::Archive;
use crate::workspace::{self, Event, Reply, Request, RequestError, RequestId, Snapshot, Uri};

pub type ReplySender = oneshot::Sender<std::result::Result<Reply, RequestError>>;

/// What the main loop is sent.
pub enum Message {
    Event(Event),
    Ask { id: RequestId, uri: Uri, request: Request, reply_to: ReplySender },
    ShutDown,
}

pub struct Session {
    pub client: Client,
    pub levels_to_go: watch::Sender<usize>,
    editor: OnceLock<EditorCapabilities>,
    initial_options: OnceLock<Value>,
    cache: Option<Arc<dyn Archive>>,
    to_main_loop: mpsc::UnboundedSender<Message>,
    requests_made: AtomicU64,
}

impl Session {
    pub fn new(client: Client, to_main_loop: mpsc::UnboundedSender<Message>) -> Self {
        Self {
            client,
            levels_to_go: watch::Sender::new(0),
            editor: OnceLock::new(),
            initial_options: OnceLock::new(),
            cache: settings::cache_folder().map(|folder| Arc::new(Cache::new(folder)) as _),
            to_main_loop,
            requests_made: AtomicU64::new(0),
        }
    }

    pub fn initialize(&self, editor: EditorCapabilities, options: Value) {
        self.editor.get_or_init(|| editor);
        self.initial_options.get_or_init(|| options);
        self.configure(&Value::Null);
    }

    pub fn editor(&self) -> EditorCapabilities {
        self.editor.get().copied().unwrap_or_default()
    }

    /// Asks the editor for the settings. If it has none, those in force stay.
    pub async fn fetch_settings(self: Arc<Self>) {
        if self.editor().gives_settings
            && let Some(settings) = settings::fetch(&self.client).await
        {
            self.configure(&settings);
        }
    }

    pub fn configure(&self, settings: &Value) {
        let Settings { limits, uses_cache } =
            Settings::read(&[settings, self.initial_options.get().unwrap_or_default()]);
        let cache = self.cache.clone().filter(|_| uses_cache);
        self.send(Event::Configured(workspace::Settings { limits, cache }));
    }

    /// Any thread may call it. After a shutdown it does nothing.
    pub fn send(&self, event: Event) {
        self.to_main_loop.send(Message::Event(event)).ok();
    }

    pub async fn tell_of_recording(&self, report: RecordReport) {
        let kind =
            if report.shortfalls.is_empty() { MessageType::INFO } else { MessageType::WARNING };
        self.client.show_message(kind, report).await;
        // Lets the message out before the edit, so that an editor which refuses that has the last word.
        tokio::task::yield_now().await;
    }

    pub fn shut_down(&self) {
        self.to_main_loop.send(Message::ShutDown).ok();
    }

    /// Gives the workspace's reply, or `None` for a document that is not open.
    pub async fn ask(&self, uri: &Url, request: Request) -> Result<Option<Reply>> {
        let id = self.requests_made.fetch_add(1, Ordering::Relaxed);
        let (reply_to, reply) = oneshot::channel();
        self.to_main_loop
            .send(Message::Ask { id, uri: uri.as_str().into(), request, reply_to })
            .ok();
        // tower-lsp cancels a request by dropping its handler.
        let if_dropped = scopeguard::guard((), |()| self.send(Event::Cancelled(id)));
        let reply = reply.await;
        ScopeGuard::into_inner(if_dropped);
        match reply.unwrap_or(Err(RequestError::NotOpen)) {
            Ok(reply) => Ok(Some(reply)),
            Err(RequestError::NotOpen) => Ok(None),
            Err(RequestError::TextChanged) => Err(Error::content_modified()),
            Err(RequestError::Panicked) => Err(Error::internal_error()),
        }
    }

    /// Asks, and works out the answer off the protocol's thread. One that edits the text fails if
    /// that has changed meanwhile.
    pub async fn query<T: Send + 'static>(
        &self,
        uri: &Url,
        request: Request,
        answer: impl FnOnce(Reply) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let makes_edits = request.makes_edits();
        let Some(reply) = self.ask(uri, request).await? else { return Ok(None) };
        let snapshot = Arc::clone(&reply.snapshot);
        let answer = off_thread(move || answer(reply)).await?;
        if makes_edits && snapshot.is_outdated() {
            return Err(Error::content_modified());
        }
        Ok(Some(answer))
    }

    /// Answers a question that needs only the text.
    pub async fn read<T: Send + 'static>(
        &self,
        uri: &Url,
        answer: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        self.query(uri, Request::Text, |reply| answer(&reply.snapshot)).await
    }

    /// Works out an edit to a document, or fails with the message that tells the user why there is none.
    pub async fn edit<T: Send + 'static>(
        &self,
        uri: &Url,
        work_out: impl FnOnce(&Snapshot) -> std::result::Result<T, String> + Send + 'static,
    ) -> Result<T> {
        let edit = self.query(uri, Request::Edit, |reply| work_out(&reply.snapshot)).await?;
        edit.ok_or_else(closed)?.map_err(convert::failure)
    }
}

pub fn closed() -> Error {
    convert::failure("the document is no longer open".to_owned())
}

/// Runs work whose time grows with a document, so that the protocol's thread stays free.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    spawn_blocking(work).await.map_err(|_| Error::internal_error())
}
