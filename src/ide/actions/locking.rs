//! Recording a level in `soko.lock`. That is no edit of the document, so the host carries it out.

use super::Scope;
use crate::check::{Code, Diagnostic};
use crate::ide::{Analysis, Placed};
use crate::lock::{self, Record};
use crate::solver::PushCount;

pub struct LockOffer {
    pub title: String,
    /// The problem that it answers, with its spans in the document.
    pub fixes: Option<Diagnostic>,
}

/// The offer to record a level, if it belongs in the lock and there is something new to put there.
pub fn lock_offer(analysis: &Analysis, level: Placed, scope: &Scope) -> Option<LockOffer> {
    analysis.lock.as_ref()?;
    let is_about_lock = |problem: &Diagnostic| {
        problem.code == Code::PushesMismatch && level.parsed().pushes.is_none()
    };
    let mismatch = level.problems().find(is_about_lock);
    if *scope != Scope::Level && !mismatch.as_ref().is_some_and(|at| scope.covers(level, &at.span))
    {
        return None;
    }
    let found = level.writer().take_homeless(&mut level.findings_to_record())?;
    let board = level.parsed().board.as_ref().ok()?;
    Record::updated(level.analysed.record.as_deref(), board, &found)?;
    let what = found.pushes.map_or("the solution".to_owned(), |count| PushCount(count).to_string());
    Some(LockOffer {
        title: format!("Record {what} in {}", lock::FILE_NAME),
        fixes: mismatch.filter(|_| found.pushes.is_some()).map(|found| found.shifted(level.start)),
    })
}
