//! The editor's progress bars, through long spells of work.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{
    ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressEnd, WorkDoneProgressReport,
};

use crate::board::counted;
use crate::workspace::durations::{BEFORE_PROGRESS_BAR, BETWEEN_PROGRESS_REPORTS};

pub struct ProgressBar {
    pub client: Client,
    pub title: &'static str,
    /// The words for one and for many of what is counted.
    pub unit: [&'static str; 2],
    /// How many are to go.
    pub workload: watch::Receiver<usize>,
}

impl ProgressBar {
    /// Shows through each long spell of work, until the workload's sender is gone.
    pub async fn show(mut self) {
        static SPELLS: AtomicU64 = AtomicU64::new(1);
        // A closed channel keeps its last count, and only `has_changed` tells that it is closed.
        while self.workload.wait_for(|&left| left > 0).await.is_ok()
            && self.workload.has_changed().is_ok()
        {
            if timeout(BEFORE_PROGRESS_BAR, self.workload.wait_for(|&left| left == 0)).await.is_ok()
            {
                continue;
            }
            let spell = SPELLS.fetch_add(1, Ordering::Relaxed);
            let token = ProgressToken::String(format!("soko/{spell}"));
            let create = WorkDoneProgressCreateParams { token: token.clone() };
            if self.client.send_request::<WorkDoneProgressCreate>(create).await.is_err() {
                return;
            }
            self.report_until_idle(token).await;
        }
    }

    async fn report_until_idle(&mut self, token: ProgressToken) {
        let Self { client, title, unit: [one, many], workload } = self;
        let send = |progress| {
            let value = ProgressParamsValue::WorkDone(progress);
            client.send_notification::<Progress>(ProgressParams { token: token.clone(), value })
        };
        let begin = WorkDoneProgressBegin { title: (*title).into(), ..Default::default() };
        send(WorkDoneProgress::Begin(begin)).await;
        let mut shown = 0;
        while let Ok(left @ 1..) =
            workload.wait_for(|&left| left != shown || left == 0).await.map(|left| *left)
        {
            let message = Some(format!("{} to go", counted(left, one, many)));
            let report = WorkDoneProgressReport { message, ..Default::default() };
            send(WorkDoneProgress::Report(report)).await;
            shown = left;
            sleep(BETWEEN_PROGRESS_REPORTS).await;
        }
        send(WorkDoneProgress::End(WorkDoneProgressEnd::default())).await;
    }
}
