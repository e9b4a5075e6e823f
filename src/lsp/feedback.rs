//! Tells the editor that the solver has moved on: hint refreshes and work-done progress.
//!
//! Requests to the editor are made from tasks that nothing cancels. Awaiting one in a handler can
//! deadlock, and tower-lsp panics if the answer comes to a request that was dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::time::{sleep, timeout};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{
    ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressEnd, WorkDoneProgressReport,
};

use super::scheduler::Changes;
use crate::check::counted;

const BETWEEN_REFRESHES: Duration = Duration::from_millis(100);
/// Shorter work is not worth a progress bar.
const BEFORE_PROGRESS: Duration = Duration::from_millis(500);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct HintRefresher {
    is_due: Arc<AtomicBool>,
}

impl HintRefresher {
    /// Has the editor ask for its hints again soon after the next change.
    pub fn after(&self, mut changes: Changes, client: &Client) {
        if self.is_due.swap(true, Ordering::Relaxed) {
            return;
        }
        let (is_due, client) = (Arc::clone(&self.is_due), client.clone());
        tokio::spawn(async move {
            changes.changed().await.ok();
            sleep(BETWEEN_REFRESHES).await;
            is_due.store(false, Ordering::Relaxed);
            client.inlay_hint_refresh().await.ok();
        });
    }
}

/// Shows a progress bar through each long spell of searching.
pub async fn show_progress(client: Client, mut changes: Changes) {
    for spell in 1.. {
        changes.wait_for(|&left| left > 0).await.ok();
        if timeout(BEFORE_PROGRESS, changes.wait_for(|&left| left == 0)).await.is_ok() {
            continue;
        }
        let token = ProgressToken::String(format!("soko/solving/{spell}"));
        let create = WorkDoneProgressCreateParams { token: token.clone() };
        if client.send_request::<WorkDoneProgressCreate>(create).await.is_err() {
            return;
        }
        let report = |progress| {
            let params = ProgressParams {
                token: token.clone(),
                value: ProgressParamsValue::WorkDone(progress),
            };
            client.send_notification::<Progress>(params)
        };
        report(WorkDoneProgress::Begin(WorkDoneProgressBegin {
            title: "Solving".into(),
            ..Default::default()
        }))
        .await;
        let mut shown = 0;
        while let Ok(left @ 1..) =
            changes.wait_for(|&left| left != shown || left == 0).await.map(|left| *left)
        {
            let message = Some(format!("{} to go", counted(left, "level", "levels")));
            report(WorkDoneProgress::Report(WorkDoneProgressReport {
                message,
                ..Default::default()
            }))
            .await;
            shown = left;
            sleep(BETWEEN_REPORTS).await;
        }
        report(WorkDoneProgress::End(WorkDoneProgressEnd::default())).await;
    }
}
