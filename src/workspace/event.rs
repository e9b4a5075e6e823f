//! All that passes between a workspace and its host.

use std::sync::Arc;
use std::time::Duration;

use super::solving::SliceReport;
use super::{
    Moment, ProjectSettings, Reply, Request, RequestError, RequestId, Settings, Slice, Snapshot,
    Task, TaskReport, TextChange, Uri,
};
use crate::check::Diagnostic;
use crate::ide::Aid;

pub enum Event {
    /// The document is read once its [`Self::ProjectRead`] has come too.
    Opened {
        uri: Uri,
        version: i32,
        text: String,
    },
    Edited {
        uri: Uri,
        version: i32,
        changes: Vec<TextChange>,
    },
    Closed(Uri),
    /// What a document's name and its `soko.toml` say now, whether that has changed or not.
    ProjectRead(Uri, ProjectSettings),
    Configured(Settings),
    /// It gets exactly one [`Effect::Reply`], unless it is cancelled first.
    Asked {
        id: RequestId,
        uri: Uri,
        request: Request,
    },
    Cancelled(RequestId),
    TaskEnded(TaskReport),
    /// A slice has come back, and took so long.
    SliceEnded(SliceReport, Duration),
    /// The time of [`Effects::wake_at`] has come.
    Woken,
}

pub enum Effect {
    /// Run it at once, off the workspace's thread if there is another, and hand back its report.
    Run(Task),
    /// Run this turn at searching on a thread of its own, and hand back its report.
    RunSlice(Slice),
    Reply(RequestId, Result<Reply, RequestError>),
    /// These are the diagnostics of a document's newest version.
    Publish(Arc<Snapshot>, Vec<Diagnostic>),
    ClearDiagnostics(Uri),
    /// A hint that the editor was given has changed.
    RefreshHints,
    /// A document reads differently with the same text, so its hints, colours and lenses have changed.
    RefreshAll,
    LevelsToGo(usize),
    /// So many edits are still to be tried for a request.
    TrialsLeft(RequestId, Aid, usize),
}

pub struct Effects {
    /// They are to be carried out in order.
    pub effects: Vec<Effect>,
    /// When to send [`Event::Woken`], if no other event comes first. At rest it is `None`.
    pub wake_at: Option<Moment>,
}
