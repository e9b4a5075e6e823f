//! The editor's progress bar, while searches are queued or running.

use std::time::Duration;

use tokio::time::{sleep, timeout};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{
    ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressEnd, WorkDoneProgressReport,
};

use super::scheduler::Workload;
use crate::check::counted;

/// Shorter work is not worth a progress bar.
const BEFORE_PROGRESS: Duration = Duration::from_millis(500);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// Shows a bar through each long spell of searching.
pub async fn show(client: Client, mut workload: Workload) {
    for spell in 1.. {
        workload.wait_for(|&left| left > 0).await.ok();
        if timeout(BEFORE_PROGRESS, workload.wait_for(|&left| left == 0)).await.is_ok() {
            continue;
        }
        let token = ProgressToken::String(format!("soko/solving/{spell}"));
        let create = WorkDoneProgressCreateParams { token: token.clone() };
        if client.send_request::<WorkDoneProgressCreate>(create).await.is_err() {
            return;
        }
        report_until_idle(&client, token, &mut workload).await;
    }
}

async fn report_until_idle(client: &Client, token: ProgressToken, workload: &mut Workload) {
    let send = |progress| {
        let value = ProgressParamsValue::WorkDone(progress);
        client.send_notification::<Progress>(ProgressParams { token: token.clone(), value })
    };
    let begin = WorkDoneProgressBegin { title: "Solving".into(), ..Default::default() };
    send(WorkDoneProgress::Begin(begin)).await;
    let mut shown = 0;
    while let Ok(left @ 1..) =
        workload.wait_for(|&left| left != shown || left == 0).await.map(|left| *left)
    {
        let message = Some(format!("{} to go", counted(left, "level", "levels")));
        let report = WorkDoneProgressReport { message, ..Default::default() };
        send(WorkDoneProgress::Report(report)).await;
        shown = left;
        sleep(BETWEEN_REPORTS).await;
    }
    send(WorkDoneProgress::End(WorkDoneProgressEnd::default())).await;
}
