//! The server's one state: the open documents, their puzzles and the queue of work on them.
//!
//! ```text
//! Workspace::handle(Event, now) → Effects
//! ```
//!
//! It has no thread, clock or file, and never does anything slow. A host tells it what has happened
//! and carries out the effects. What takes time is such an effect, and comes back as an event.

mod buffer;
mod document;
pub mod durations;
mod event;
#[cfg(test)]
mod fuzz_edits;
mod open_documents;
mod panics;
mod publisher;
mod requests;
mod snapshot;
mod solving;
mod task;
#[cfg(test)]
mod tests;
mod wait;

use std::{iter, mem};

pub use self::buffer::{Buffer, Position, Range, TextChange, nearby_positions};
pub use self::durations::Moment;
use self::durations::REFRESH_GATHERING;
pub use self::event::{Effect, Effects, Event};
use self::open_documents::OpenDocuments;
use self::requests::{Answers, Requests};
pub use self::requests::{NamedLevel, Reply, Request, RequestError, RequestId};
pub use self::snapshot::{ProjectSettings, Snapshot, Uri};
use self::solving::Solving;
pub use self::solving::{Settings, Slice};
use self::task::{Outcome, Work};
pub use self::task::{Task, TaskReport};
use crate::solver::Objective;

pub struct Workspace {
    documents: OpenDocuments,
    requests: Requests,
    solving: Solving,
    /// When the editor is to be told that a hint on its screen has changed.
    refresh_at: Option<Moment>,
    /// The number of levels to go that the host was last told.
    workload: usize,
}

impl Workspace {
    pub fn new(settings: Settings) -> Self {
        Self {
            documents: OpenDocuments::default(),
            requests: Requests::default(),
            solving: Solving::new(settings),
            refresh_at: None,
            workload: 0,
        }
    }

    pub fn handle(&mut self, event: Event, now: Moment) -> Effects {
        let mut effects = Vec::new();
        self.take_in(event, now, &mut effects);
        self.answer_requests(now, &mut effects);
        self.spread_news(now, &mut effects);
        self.start_work(now, &mut effects);
        let deadlines = self.documents.deadlines().chain(self.requests.deadlines());
        let wake_at = deadlines
            .chain(self.refresh_at)
            .chain(self.solving.estimates_due_at)
            .filter(|&deadline| deadline > now)
            .min();
        Effects { effects, wake_at }
    }

    fn take_in(&mut self, event: Event, now: Moment, effects: &mut Vec<Effect>) {
        let Self { documents, requests, solving, .. } = self;
        match event {
            Event::Opened { uri, version, text } => documents.open(uri, version, &text, solving),
            Event::Edited { uri, version, changes } => {
                documents.edit(&uri, version, &changes, solving);
            }
            Event::Closed(uri) => {
                documents.close(&uri, solving);
                effects.push(Effect::ClearDiagnostics(uri));
            }
            Event::ProjectRead(uri, project) => {
                if documents.get_mut(&uri).is_some_and(|document| document.set_project(project)) {
                    effects.push(Effect::RefreshAll);
                }
            }
            Event::Configured(settings) => {
                if solving.configure(settings) {
                    documents.snapshots().for_each(|snapshot| {
                        solving.share(snapshot.puzzles(), Objective::FewestPushes)
                    });
                }
            }
            Event::Asked { id, uri, request } => requests.add(id, uri, request, documents),
            Event::Cancelled(id) => requests.cancel(id, solving),
            Event::SliceEnded(report, took) => solving.end_slice(report, took),
            Event::TaskEnded(TaskReport(outcome)) => match outcome {
                Outcome::Read(read) => documents.take_read(read, solving, now),
                Outcome::Diagnosed(snapshot, found) => {
                    let diagnostics = documents.take_diagnostics(&snapshot, found);
                    effects.extend(diagnostics.map(|found| Effect::Publish(snapshot, found)));
                }
                Outcome::Looked(looks) => solving.take_first_looks(looks),
                Outcome::Located(id, subject) => {
                    requests.take_subject(id, subject, documents, solving, now);
                }
                Outcome::Done => {}
            },
            Event::Woken => {}
        }
    }

    fn answer_requests(&mut self, now: Moment, effects: &mut Vec<Effect>) {
        let Answers { replies, trials_left } =
            self.requests.advance(&self.documents, &mut self.solving, now);
        let progress = trials_left.into_iter();
        effects.extend(progress.map(|(id, aid, left)| Effect::TrialsLeft(id, aid, left)));
        effects.extend(replies.into_iter().map(|(id, reply)| Effect::Reply(id, reply)));
    }

    /// Passes on what has changed in the puzzles to the documents that have them, and to the editor.
    fn spread_news(&mut self, now: Moment, effects: &mut Vec<Effect>) {
        let news = mem::take(&mut self.solving.news);
        self.documents.note_verdicts(&news.new_verdicts, now);
        if news.has_changed_a_shown_hint {
            self.refresh_at.get_or_insert(now + REFRESH_GATHERING);
        }
        if self.refresh_at.take_if(|due| *due <= now).is_some() {
            effects.push(Effect::RefreshHints);
        }
        let workload = self.solving.levels_to_go();
        if mem::replace(&mut self.workload, workload) != workload {
            effects.push(Effect::LevelsToGo(workload));
        }
    }

    fn start_work(&mut self, now: Moment, effects: &mut Vec<Effect>) {
        self.solving.start_due_estimates(now);
        let mut tasks = Vec::new();
        for document in self.documents.iter_mut() {
            tasks.extend(document.next_reading(&self.solving.puzzles).map(Work::Read));
            tasks.extend(document.next_diagnosis(&self.solving, now).map(Work::Diagnose));
        }
        tasks.extend(self.requests.next_locating(&self.solving.puzzles).map(Work::Locate));
        tasks.extend(self.solving.next_first_looks().map(Work::Look));
        effects.extend(iter::from_fn(|| self.solving.next_slice()).map(Effect::RunSlice));
        tasks.extend(self.solving.take_chores().map(Work::Chore));
        effects.extend(tasks.into_iter().map(Task).map(Effect::Run));
    }
}
