//! Work that needs no budget, since its time grows only in step with the text.

use std::sync::Arc;

use super::publisher::Diagnosis;
use super::requests::{Locating, RequestId, Subject};
use super::snapshot::{Read, Reading, Snapshot};
use super::solving::{Chore, LookBatch, Looks};
use crate::check::Diagnostic;

pub struct Task(pub(super) Work);

/// What a task has found, for the workspace alone to read.
pub struct TaskReport(pub(super) Outcome);

pub(super) enum Work {
    Read(Reading),
    Diagnose(Diagnosis),
    Look(LookBatch),
    Locate(Locating),
    Chore(Chore),
}

pub(super) enum Outcome {
    Read(Read),
    Diagnosed(Arc<Snapshot>, Vec<Diagnostic>),
    Looked(Looks),
    /// There is no subject if the task has failed.
    Located(RequestId, Option<Subject>),
    Done,
}

impl Task {
    pub fn run(self) -> TaskReport {
        TaskReport(match self.0 {
            Work::Read(reading) => Outcome::Read(reading.run()),
            Work::Diagnose(diagnosis) => {
                let found = diagnosis.run();
                Outcome::Diagnosed(diagnosis.snapshot, found)
            }
            Work::Look(batch) => Outcome::Looked(batch.run()),
            Work::Locate(locating) => Outcome::Located(locating.id, locating.run()),
            Work::Chore(chore) => {
                chore();
                Outcome::Done
            }
        })
    }
}
