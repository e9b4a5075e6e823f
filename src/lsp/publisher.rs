//! The one place that publishes diagnostics.
//!
//! Nothing can come between checking that a version is the latest and queuing its diagnostics,
//! since the protocol has one thread. So they never follow those of a later version or a close.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tower_lsp::Client;
use tower_lsp::lsp_types::{Diagnostic, Url};

use super::convert;
use super::document::{Follower, Snapshot};
use super::session::Session;

/// How long an edit's diagnostics wait for its verdicts, so that a mark does not flicker.
const PATIENCE: Duration = Duration::from_millis(20);
/// Verdicts that come close together are published together.
const GATHERING: Duration = Duration::from_millis(40);

/// Publishes for each version, and again whenever a verdict changes the findings.
pub async fn follow(session: Arc<Session>, uri: Url, mut document: Follower) {
    while document.is_open()
        && let Some(snapshot) = document.snapshot().await
    {
        tokio::select! {
            biased;
            () = document.outdated() => {}
            () = publish_version(&session, &uri, snapshot, &document) => {}
        }
    }
}

pub async fn clear(client: &Client, uri: Url) {
    client.publish_diagnostics(uri, Vec::new(), None).await;
}

async fn publish_version(
    session: &Session,
    uri: &Url,
    snapshot: Arc<Snapshot>,
    document: &Follower,
) {
    let analysis = &snapshot.analysis;
    session.scheduler.settle(analysis.puzzles_in(analysis.whole()), PATIENCE).await;
    let mut published = None;
    loop {
        let mut changes = session.scheduler.changes();
        let is_settled =
            analysis.puzzles_in(analysis.whole()).all(|puzzle| puzzle.progress().is_final());
        let found = diagnostics(Arc::clone(&snapshot), uri.clone()).await;
        if published.as_ref() != Some(&found) && !document.is_outdated() {
            published = Some(found.clone());
            session.client.publish_diagnostics(uri.clone(), found, Some(snapshot.version)).await;
        }
        if is_settled {
            return document.outdated().await;
        }
        changes.changed().await.ok();
        sleep(GATHERING).await;
    }
}

async fn diagnostics(snapshot: Arc<Snapshot>, uri: Url) -> Vec<Diagnostic> {
    let find = move || {
        let found = snapshot.analysis.diagnostics().into_iter();
        found.map(|diagnostic| convert::diagnostic(diagnostic, &snapshot.buffer, &uri)).collect()
    };
    spawn_blocking(find).await.unwrap_or_default()
}
