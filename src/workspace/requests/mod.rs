//! The requests that have no reply yet.
//!
//! Each waits for a snapshot with every edit that came before it, then for a task to find the level
//! that it means, if it means one, and then for the solver.

mod locating;
mod named_level;
mod pending;
mod request;

use std::mem;
use std::sync::Arc;

pub use self::locating::Locating;
pub use self::named_level::NamedLevel;
use self::pending::{Pending, Stage};
pub use self::request::{Reply, Request, RequestError, RequestId, Subject};
use super::open_documents::OpenDocuments;
use super::snapshot::Revision;
use super::solving::Solving;
use super::{Moment, Snapshot, Uri};
use crate::ide::{Aid, Puzzles};

#[derive(Default)]
pub struct Requests {
    unread: Vec<Unread>,
    pending: Vec<Pending>,
    /// One is located at a time, so that the last hover or move is the one that keeps its search.
    is_locating: bool,
}

/// A request whose text has not been read yet.
struct Unread {
    id: RequestId,
    uri: Uri,
    request: Request,
    /// `None` if the document was not open.
    revision: Option<Revision>,
}

#[derive(Default)]
pub struct Answers {
    pub replies: Vec<(RequestId, Result<Reply, RequestError>)>,
    pub trials_left: Vec<(RequestId, Aid, usize)>,
}

impl Requests {
    pub fn add(&mut self, id: RequestId, uri: Uri, request: Request, documents: &OpenDocuments) {
        let revision = documents.get(&uri).map(|document| document.revision.clone());
        self.unread.push(Unread { id, uri, request, revision });
    }

    pub fn cancel(&mut self, id: RequestId, solving: &mut Solving) {
        self.unread.retain(|unread| unread.id != id);
        for pending in self.pending.extract_if(.., |pending| pending.id == id) {
            pending.stop_trials(solving);
        }
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Moment> {
        self.pending.iter().filter_map(Pending::deadline)
    }

    pub fn next_locating(&mut self, puzzles: &Puzzles) -> Option<Locating> {
        let next = self.pending.iter().find(|pending| matches!(pending.stage, Stage::Locating))?;
        (!mem::replace(&mut self.is_locating, true)).then(|| Locating {
            id: next.id,
            request: next.request.clone(),
            snapshot: Arc::clone(&next.reply.snapshot),
            puzzles: puzzles.clone(),
        })
    }

    pub fn take_subject(
        &mut self,
        id: RequestId,
        subject: Option<Subject>,
        documents: &mut OpenDocuments,
        solving: &mut Solving,
        now: Moment,
    ) {
        self.is_locating = false;
        let Some(pending) = self.pending.iter_mut().find(|pending| pending.id == id) else {
            return;
        };
        let Some(document) = documents.source_of(&pending.reply.snapshot) else {
            pending.stage = Stage::Over(Err(RequestError::NotOpen));
            return;
        };
        let Some(subject) = subject else {
            pending.stage = Stage::Over(Err(RequestError::Panicked));
            return;
        };
        // A position or a changed board is in no text, so the document holds it until the next.
        let held = match pending.request {
            Request::Hover(_) => Some((&mut document.what_if, &subject.what_if)),
            Request::Play { .. } => Some((&mut document.playing, &subject.puzzle)),
            _ => None,
        };
        if let Some((slot, puzzle)) = held.filter(|_| subject.level.is_some()) {
            let before = mem::replace(slot, puzzle.as_ref().map(|puzzle| puzzle.id));
            puzzle.iter().for_each(|puzzle| solving.adopt(puzzle, None, now));
            documents.let_go_of(before, solving);
        }
        pending.start_on(subject, solving, now);
    }

    pub fn advance(
        &mut self,
        documents: &OpenDocuments,
        solving: &mut Solving,
        now: Moment,
    ) -> Answers {
        let mut answers = Answers::default();
        for unread in mem::take(&mut self.unread) {
            match unread.snapshot(documents) {
                Ok(Some(snapshot)) => {
                    let pending = Pending::new(unread.id, unread.request, &snapshot, solving, now);
                    self.pending.push(pending);
                }
                Ok(None) => self.unread.push(unread),
                Err(error) => answers.replies.push((unread.id, Err(error))),
            }
        }
        for pending in &mut self.pending {
            pending.advance(documents, solving, now);
            let progress = pending.new_progress(solving);
            answers.trials_left.extend(progress.map(|(aid, left)| (pending.id, aid, left)));
        }
        let over = self.pending.extract_if(.., |pending| matches!(pending.stage, Stage::Over(_)));
        answers.replies.extend(over.map(|pending| (pending.id, pending.finish(solving, now))));
        answers
    }
}

impl Unread {
    /// A snapshot with every edit that came before the request, once there is one.
    fn snapshot(&self, documents: &OpenDocuments) -> Result<Option<Arc<Snapshot>>, RequestError> {
        let asked_at = self.revision.as_ref().ok_or(RequestError::NotOpen)?;
        if self.request.makes_edits() && asked_at.is_outdated() {
            return Err(RequestError::TextChanged);
        }
        let document = documents.get(&self.uri);
        let document = document.filter(|document| document.revision.document == asked_at.document);
        let snapshot = document.ok_or(RequestError::NotOpen)?.snapshot.as_ref();
        Ok(snapshot.filter(|snapshot| snapshot.revision.number >= asked_at.number).cloned())
    }
}
