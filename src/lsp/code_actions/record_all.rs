//! The source action that records a whole document.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{CodeAction, CodeActionKind, MessageType, Url, WorkspaceEdit};

use crate::ide;
use crate::lsp::convert;
use crate::lsp::session::{CLOSED, Session, off_thread};
use crate::solver::Objective;

pub const KIND: CodeActionKind = CodeActionKind::new("source.recordSolutions");

/// Recording a document waits this long for its searches, and then takes the best that is known.
const PATIENCE: Duration = Duration::from_secs(2);

/// Adds the edit to the one action that is listed without it.
pub async fn resolve(session: &Session, mut action: CodeAction) -> Result<CodeAction> {
    if action.edit.is_none() {
        let uri = serde_json::from_value(action.data.clone().unwrap_or_default())
            .map_err(|_| Error::invalid_params("the server did not offer this action"))?;
        action.edit = Some(session.unless_edited(&uri, record_all(session, &uri)).await?);
    }
    Ok(action)
}

pub async fn offer(session: &Session, uri: &Url) -> Option<CodeAction> {
    let can_record = session.query(uri, |snapshot| ide::can_record_any(&snapshot.analysis));
    if can_record.await != Ok(Some(true)) {
        return None;
    }
    let edit = if session.editor().resolves_edits {
        None
    } else {
        Some(record_all(session, uri).await.ok()?)
    };
    let (title, data) = (ide::RECORD_ALL.to_owned(), Some(json!(uri)));
    Some(CodeAction { title, kind: Some(KIND), edit, data, ..Default::default() })
}

async fn record_all(session: &Session, uri: &Url) -> Result<WorkspaceEdit> {
    let closed = || convert::failure(CLOSED.to_owned());
    let snapshot = session.snapshot(uri).await.ok_or_else(closed)?;
    let (scheduler, shared) = (Arc::clone(&session.scheduler), Arc::clone(&snapshot));
    let puzzles = off_thread(move || {
        let puzzles: Vec<_> =
            shared.analysis.puzzles_in(shared.analysis.whole()).cloned().collect();
        scheduler.share(&puzzles, Objective::PUSHES_MOVES);
        puzzles
    });
    snapshot.inbox.until_at_rest(&puzzles.await?, PATIENCE).await;
    let target = session.edit_target(uri);
    let recorded = off_thread(move || {
        let (edits, report) = ide::record_all(&snapshot.analysis);
        (target.workspace_edit(edits, &snapshot), report)
    });
    let (edit, report) = recorded.await?;
    let kind = if report.shortfalls.is_empty() { MessageType::INFO } else { MessageType::WARNING };
    session.client.show_message(kind, report).await;
    // Lets the message out before the edit, so that an editor which refuses that has the last word.
    tokio::task::yield_now().await;
    Ok(edit)
}
