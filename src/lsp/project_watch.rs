//! Keeps the open documents in step with their `soko.toml`.
//!
//! It looks at the disk itself, since many editors watch no files, and none above the workspace.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::timeout;

use super::document_settings::look_up;
use super::publisher;
use super::session::{Session, off_thread};
use crate::project::Projects;

const INTERVAL: Duration = Duration::from_millis(500);

/// `nudge` is told when there is a reason to look at once.
pub async fn run(session: Arc<Session>, nudge: Arc<Notify>) {
    let mut shown = HashSet::new();
    loop {
        timeout(INTERVAL, nudge.notified()).await.ok();
        let uris = session.open_documents();
        let look = move || {
            let mut projects = Projects::default();
            Vec::from_iter(uris.into_iter().map(|uri| (look_up(&uri, &mut projects), uri)))
        };
        let Ok(found) = off_thread(look).await else { continue };
        let (mut mistakes, mut has_changed) = (HashSet::new(), false);
        for (settings, uri) in found {
            mistakes.extend(settings.as_ref().err().cloned());
            has_changed |= session.with_document(&uri, |it| it.resettle(settings)) == Some(true);
        }
        if has_changed {
            refresh(&session);
        }
        publisher::show_mistakes(&session.client, &shown, &mistakes).await;
        shown = mistakes;
    }
}

/// The text is the same, so the editor would not ask again by itself.
fn refresh(session: &Session) {
    let (editor, for_tokens, for_lenses) =
        (session.editor(), session.client.clone(), session.client.clone());
    session.refresh_hints();
    if editor.refreshes_tokens {
        tokio::spawn(async move { for_tokens.semantic_tokens_refresh().await });
    }
    if editor.refreshes_lenses {
        tokio::spawn(async move { for_lenses.code_lens_refresh().await });
    }
}
