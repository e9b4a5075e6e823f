//! Reads the `soko.toml` and `soko.lock` files, off the protocol's thread, whenever there is a reason to look.
//!
//! The reasons are that a document is opened or saved, that the editor reports a changed file, and
//! that a plugin asks about one. Nothing is polled.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use serde_json::json;
use tokio::sync::{mpsc, oneshot};
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::notification::{DidChangeWatchedFiles, Notification};
use tower_lsp::lsp_types::{Diagnostic, Registration, Url};

use super::convert;
use super::session::{Session, off_thread};
use crate::lock;
use crate::project::{FILE_NAME, FileSettings, Locks, Projects};
use crate::syntax::Dialect;
use crate::workspace::{Event, ProjectSettings};

/// Has the editor say when a `soko.toml` or a `soko.lock` changes.
pub async fn register(client: Client) {
    let watcher = |name| json!({ "globPattern": format!("**/{name}") });
    let watchers = json!({ "watchers": [watcher(FILE_NAME), watcher(lock::FILE_NAME)] });
    let registration = Registration {
        id: FILE_NAME.to_owned(),
        method: DidChangeWatchedFiles::METHOD.to_owned(),
        register_options: Some(watchers),
    };
    client.register_capability(vec![registration]).await.ok();
}

/// The handle of the task that looks. One look follows another, so no older finding overtakes a newer.
pub struct ProjectWatch(mpsc::UnboundedSender<Notice>);

enum Notice {
    Opened(Url),
    Closed(Url),
    Changed(Vec<Url>),
    Asked(Url, oneshot::Sender<ProjectSettings>),
}

impl ProjectWatch {
    pub fn start(session: Arc<Session>) -> Self {
        let (sender, notices) = mpsc::unbounded_channel();
        let watcher = Watcher {
            session,
            open: BTreeSet::new(),
            marked: BTreeMap::new(),
            locks: Locks::default(),
        };
        tokio::spawn(watcher.run(notices));
        Self(sender)
    }

    pub fn open(&self, document: Url) {
        self.0.send(Notice::Opened(document)).ok();
    }

    pub fn close(&self, document: Url) {
        self.0.send(Notice::Closed(document)).ok();
    }

    /// Looks at the projects of these files, and at all that it has looked at before and still matter.
    pub fn look_again(&self, files: Vec<Url>) {
        self.0.send(Notice::Changed(files)).ok();
    }

    /// Looks now, and gives a file's settings once the workspace has been told of any change.
    pub async fn look_at(&self, file: Url) -> Result<ProjectSettings> {
        let (reply_to, reply) = oneshot::channel();
        self.0.send(Notice::Asked(file, reply_to)).ok();
        reply.await.map_err(|_| Error::internal_error())
    }

    /// Whether its project says that a file holds levels.
    pub async fn is_included(&self, file: Url) -> Result<bool> {
        let settings = self.look_at(file).await?;
        match settings.error {
            Some(error) => Err(convert::failure(convert::cause_and_place(&error))),
            None => Ok(settings.file.is_included),
        }
    }
}

struct Watcher {
    session: Arc<Session>,
    open: BTreeSet<Url>,
    /// The `soko.toml` and `soko.lock` files whose errors the editor shows.
    marked: BTreeMap<Url, Diagnostic>,
    locks: Locks,
}

impl Watcher {
    async fn run(mut self, mut receiver: mpsc::UnboundedReceiver<Notice>) {
        let mut notices = Vec::new();
        while receiver.recv_many(&mut notices, usize::MAX).await > 0 {
            let mut files = BTreeSet::from_iter(self.marked.keys().cloned());
            let mut askers = Vec::new();
            for notice in notices.drain(..) {
                match notice {
                    Notice::Opened(document) => _ = self.open.insert(document),
                    Notice::Closed(document) => _ = self.open.remove(&document),
                    Notice::Changed(changed) => files.extend(changed),
                    Notice::Asked(file, reply_to) => {
                        files.insert(file.clone());
                        askers.push((file, reply_to));
                    }
                }
            }
            files.extend(self.open.iter().cloned());
            let Ok(mut found) = off_thread(|| look_up(files)).await else { continue };
            // A damaged lock does not keep a file from being included.
            let answers: Vec<_> = askers.iter().map(|(file, _)| found[file].clone()).collect();
            let open = self.open.clone();
            let mut locks = take(&mut self.locks);
            let read = move || {
                read_locks(&mut locks, found.iter_mut().filter(|(file, _)| open.contains(file)));
                (locks, found)
            };
            let Ok((locks, found)) = off_thread(read).await else { continue };
            self.locks = locks;
            for document in &self.open {
                let settings = found[document].clone();
                self.session.send(Event::ProjectRead(document.as_str().into(), settings));
            }
            self.mark_errors(&found).await;
            for ((_, reply_to), answer) in askers.into_iter().zip(answers) {
                reply_to.send(answer).ok();
            }
        }
    }

    /// Marks the errors in their own files, and takes away the marks of those that are gone.
    async fn mark_errors(&mut self, found: &BTreeMap<Url, ProjectSettings>) {
        let errors = found.values().filter_map(|settings| settings.error.as_deref());
        let marks: BTreeMap<Url, Diagnostic> = errors.filter_map(convert::settings_error).collect();
        let files: BTreeSet<&Url> = self.marked.keys().chain(marks.keys()).collect();
        for file in files {
            if marks.get(file) != self.marked.get(file) {
                let diagnostics = Vec::from_iter(marks.get(file).cloned());
                self.session.client.publish_diagnostics(file.clone(), diagnostics, None).await;
            }
        }
        self.marked = marks;
    }
}

/// What the disk says now. The project of a `soko.toml` is its own, for as long as it is there.
fn look_up(files: BTreeSet<Url>) -> BTreeMap<Url, ProjectSettings> {
    let mut projects = Projects::default();
    let settings_of = |uri: Url| {
        let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
        let settings = match path.map(|path| projects.settings_of(&path)).transpose() {
            Ok(file) => {
                ProjectSettings { file: file.unwrap_or_else(|| by_name(&uri)), error: None }
            }
            Err(error) => ProjectSettings { file: by_name(&uri), error: Some(error) },
        };
        (uri, settings)
    };
    files.into_iter().map(settings_of).collect()
}

fn read_locks<'a>(
    locks: &mut Locks,
    files: impl Iterator<Item = (&'a Url, &'a mut ProjectSettings)>,
) {
    locks.expire();
    for (_, settings) in files {
        if let Err(error) = locks.read_into(&mut settings.file) {
            settings.error = Some(error);
        }
    }
}

fn by_name(uri: &Url) -> FileSettings {
    let dialect = match uri.scheme() {
        "untitled" => Dialect::of_untitled(uri.path()),
        _ => Dialect::of_file(uri.path()),
    };
    FileSettings { dialect, ..FileSettings::default() }
}
