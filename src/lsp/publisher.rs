//! The one place that publishes diagnostics.
//!
//! Nothing can come between checking that a version is the latest and queuing its diagnostics,
//! since the protocol has one thread. So they never follow those of a later version or a close.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep, sleep_until};
use tower_lsp::Client;
use tower_lsp::lsp_types::{Diagnostic, Url};

use super::convert;
use super::document::{Follower, Snapshot};
use crate::project::Mistake;

/// How long an edit's diagnostics wait for its verdicts, so that a mark does not flicker.
const PATIENCE: Duration = Duration::from_millis(20);
/// Verdicts that come close together are published together.
const GATHERING: Duration = Duration::from_millis(40);
/// What a board that is being typed still lacks is marked after a pause of this length.
const PAUSE: Duration = Duration::from_secs(1);

/// Publishes for each version, and again whenever one of its own verdicts changes the findings.
pub async fn follow(client: Client, uri: Url, mut document: Follower) {
    while document.is_open()
        && let Some(snapshot) = document.snapshot().await
    {
        tokio::select! {
            biased;
            () = document.outdated() => {}
            () = publish_version(&client, &uri, snapshot, &document) => {}
        }
    }
}

pub async fn clear(client: &Client, uri: Url) {
    client.publish_diagnostics(uri, Vec::new(), None).await;
}

/// Marks the mistakes in their own files, and takes away the marks of those that are gone.
pub async fn show_mistakes(
    client: &Client,
    before: &HashSet<Arc<Mistake>>,
    now: &HashSet<Arc<Mistake>>,
) {
    let is_mended = |old: &&Arc<Mistake>| now.iter().all(|mistake| mistake.file != old.file);
    for (place, _) in before.iter().filter(is_mended).filter_map(|old| convert::mistake(old)) {
        clear(client, place.uri).await;
    }
    for (place, found) in now.difference(before).filter_map(|new| convert::mistake(new)) {
        client.publish_diagnostics(place.uri, vec![found], None).await;
    }
}

async fn publish_version(client: &Client, uri: &Url, snapshot: Arc<Snapshot>, document: &Follower) {
    let Snapshot { analysis, inbox, .. } = &*snapshot;
    inbox.settle(analysis.puzzles_in(analysis.whole()), PATIENCE).await;
    let (mut published, mut cursor, pause_ends) = (None, snapshot.cursor, Instant::now() + PAUSE);
    loop {
        let mut verdicts = inbox.verdict_events();
        let found = diagnostics(Arc::clone(&snapshot), cursor, uri.clone()).await;
        if published.as_ref() != Some(&found) && !document.is_outdated() {
            published = Some(found.clone());
            client.publish_diagnostics(uri.clone(), found, Some(snapshot.version)).await;
        }
        tokio::select! {
            _ = verdicts.changed() => sleep(GATHERING).await,
            () = sleep_until(pause_ends), if cursor.is_some() => cursor = None,
        }
    }
}

async fn diagnostics(snapshot: Arc<Snapshot>, cursor: Option<usize>, uri: Url) -> Vec<Diagnostic> {
    let find = move || {
        let found = snapshot.analysis.diagnostics(cursor).into_iter();
        let found = found.map(|found| convert::diagnostic(found, &snapshot.buffer, &uri));
        snapshot
            .mistake
            .as_deref()
            .and_then(convert::mistake_elsewhere)
            .into_iter()
            .chain(found)
            .collect()
    };
    spawn_blocking(find).await.unwrap_or_default()
}
