//! The one loop: it hands each event to the workspace, and carries out the effects.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use tokio::sync::{Notify, mpsc, watch};
use tokio::task::spawn_blocking;
use tokio::time::timeout_at;

use super::progress_bar::ProgressBar;
use super::session::{Message, ReplySender, Session};
use super::settings::Settings;
use super::{allocator, convert};
use crate::check::Diagnostic;
use crate::ide::Aid;
use crate::workspace::{self, Effect, Effects, Event, RequestId, Slice, Snapshot, Workspace};

pub struct MainLoop {
    workspace: Workspace,
    session: Arc<Session>,
    askers: HashMap<RequestId, Asker>,
}

/// A handler that waits for its reply.
struct Asker {
    reply_to: ReplySender,
    /// It feeds the progress bar of an aid, which ends when it is dropped.
    trials_left: Option<watch::Sender<usize>>,
}

impl MainLoop {
    pub fn new(session: Arc<Session>) -> Self {
        let settings = workspace::Settings { limits: Settings::read(&[]).limits, cache: None };
        Self { workspace: Workspace::new(settings), session, askers: HashMap::new() }
    }

    /// Runs until the shutdown. It wakes only for a message, or at a time that the workspace has named.
    pub async fn run(mut self, mut messages: mpsc::UnboundedReceiver<Message>) {
        let activity = Arc::new(Notify::new());
        tokio::spawn(allocator::release_small_blocks(Arc::clone(&activity)));
        let started = Instant::now();
        let mut wake_at: Option<Instant> = None;
        loop {
            let message = match wake_at {
                Some(deadline) => timeout_at(deadline.into(), messages.recv()).await,
                None => Ok(messages.recv().await),
            };
            let message = message.unwrap_or(Some(Message::Event(Event::Woken)));
            let Some(event) = message.and_then(|message| self.event_for(message)) else { return };
            let Effects { effects, wake_at: moment } =
                self.workspace.handle(event, started.elapsed());
            wake_at = moment.map(|moment| started + moment);
            for effect in effects {
                self.carry_out(effect).await;
            }
            activity.notify_one();
        }
    }

    /// `None` ends the loop.
    fn event_for(&mut self, message: Message) -> Option<Event> {
        match message {
            Message::Ask { id, uri, request, reply_to } => {
                self.askers.insert(id, Asker { reply_to, trials_left: None });
                Some(Event::Asked { id, uri, request })
            }
            Message::Event(event) => {
                if let Event::Cancelled(id) = &event {
                    self.askers.remove(id);
                }
                Some(event)
            }
            Message::ShutDown => None,
        }
    }

    /// Only diagnostics are awaited, which keeps them in order.
    async fn carry_out(&mut self, effect: Effect) {
        let session = Arc::clone(&self.session);
        match effect {
            Effect::Run(task) => {
                spawn_blocking(move || session.send(Event::TaskEnded(task.run())));
            }
            // With a thread for each slice, none is left over at rest and none keeps a task waiting.
            Effect::RunSlice(slice) => {
                thread::spawn(move || session.send(run_slice(slice)));
            }
            Effect::Reply(id, reply) => {
                if let Some(asker) = self.askers.remove(&id) {
                    asker.reply_to.send(reply).ok();
                }
            }
            Effect::Publish(snapshot, found) => publish(&session, &snapshot, found).await,
            Effect::ClearDiagnostics(uri) => {
                session.client.publish_diagnostics(convert::url(&uri), Vec::new(), None).await;
            }
            Effect::RefreshHints => refresh_hints(&session),
            Effect::RefreshAll => refresh_all(&session),
            Effect::LevelsToGo(count) => _ = session.levels_to_go.send_replace(count),
            Effect::TrialsLeft(id, aid, count) => {
                if let Some(asker) = self.askers.get_mut(&id) {
                    let bar = asker.trials_left.get_or_insert_with(|| show_trials(&session, aid));
                    bar.send_replace(count);
                }
            }
        }
    }
}

fn run_slice(mut slice: Slice) -> Event {
    let began = Instant::now();
    slice.budget.deadline = Some(began + slice.time);
    Event::SliceEnded(slice.run(), began.elapsed())
}

async fn publish(session: &Session, snapshot: &Snapshot, found: Vec<Diagnostic>) {
    let uri = convert::url(&snapshot.uri);
    let settings_error = snapshot.settings_error.as_deref();
    let mut all = Vec::from_iter(settings_error.and_then(convert::settings_error_in_level_file));
    all.extend(found.into_iter().map(|found| convert::diagnostic(found, &snapshot.buffer, &uri)));
    session.client.publish_diagnostics(uri, all, Some(snapshot.version)).await;
}

fn refresh_hints(session: &Session) {
    if session.editor().refreshes_hints {
        let client = session.client.clone();
        tokio::spawn(async move { client.inlay_hint_refresh().await });
    }
}

fn refresh_all(session: &Session) {
    refresh_hints(session);
    if session.editor().refreshes_tokens {
        let client = session.client.clone();
        tokio::spawn(async move { client.semantic_tokens_refresh().await });
    }
    if session.editor().refreshes_lenses {
        let client = session.client.clone();
        tokio::spawn(async move { client.code_lens_refresh().await });
    }
}

fn show_trials(session: &Session, aid: Aid) -> watch::Sender<usize> {
    let (sender, workload) = watch::channel(0);
    if session.editor().shows_progress {
        let client = session.client.clone();
        let bar = ProgressBar { client, title: aid.title(), unit: ["edit", "edits"], workload };
        tokio::spawn(bar.show());
    }
    sender
}
