//! Code actions: those for one level, and the source action for a whole document.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, CodeActionTriggerKind,
    MessageType, Range, Url, WorkspaceEdit,
};

use super::convert;
use super::document::Snapshot;
use super::features::{await_moves, settled};
use super::session::{CLOSED, Session, off_thread};
use crate::ide::{self, Scope};
use crate::solver::{Allowance, Objective};

pub const RECORD_ALL: CodeActionKind = CodeActionKind::new("source.recordSolutions");

/// Recording a document waits this long for its searches, and then takes the best that is known.
const PATIENCE: Duration = Duration::from_secs(2);

pub async fn list(
    session: &Session,
    params: CodeActionParams,
) -> Result<Option<CodeActionResponse>> {
    let CodeActionParams { text_document, range, context, .. } = params;
    let (uri, only) = (text_document.uri, context.only);
    let is_wanted = |kind: &CodeActionKind| {
        let includes = |wanted: &CodeActionKind| kind.as_str().starts_with(wanted.as_str());
        only.as_ref().is_none_or(|kinds| kinds.iter().any(includes))
    };
    let is_invoked = context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC);
    let answer = async {
        let Some(mut actions) = for_level(session, &uri, range, is_invoked).await? else {
            return Ok(None);
        };
        actions.retain(|action| action.kind.as_ref().is_some_and(is_wanted));
        // An editor that takes its edits with the list would wait for them at every light bulb.
        let is_cheap_or_asked_for = is_invoked && session.editor().resolves_edits || only.is_some();
        if is_cheap_or_asked_for && is_wanted(&RECORD_ALL) {
            actions.extend(for_document(session, &uri).await);
        }
        Ok(Some(actions.into_iter().map(Into::into).collect()))
    };
    session.unless_edited(&uri, answer).await
}

/// Adds the edit to the one action that is listed without it.
pub async fn resolve(session: &Session, mut action: CodeAction) -> Result<CodeAction> {
    if action.edit.is_none() {
        let uri = serde_json::from_value(action.data.clone().unwrap_or_default())
            .map_err(|_| Error::invalid_params("the server did not offer this action"))?;
        action.edit = Some(session.unless_edited(&uri, record_all(session, &uri)).await?);
    }
    Ok(action)
}

async fn for_level(
    session: &Session,
    uri: &Url,
    range: Range,
    is_invoked: bool,
) -> Result<Option<Vec<CodeAction>>> {
    let Some((snapshot, span)) = settled(session, uri, range).await else { return Ok(None) };
    let puzzle =
        snapshot.analysis.level_at(span.start).and_then(|level| level.analysed.puzzle.as_ref());
    if let Some(puzzle) =
        puzzle.filter(|it| is_invoked && it.progress().meets(Objective::FewestPushes))
    {
        session.focus(puzzle, Objective::PUSHES_MOVES);
        await_moves(&snapshot, puzzle).await;
    }
    let allowance = Allowance::new(session.scheduler.limits(), Arc::clone(&session.puzzles.memory));
    // A request that is cancelled, or overtaken by an edit, takes its trials with it.
    let _abandon = scopeguard::guard(allowance.interrupt.clone(), |interrupt| interrupt.set());
    let uri = uri.clone();
    off_thread(move || {
        let Snapshot { analysis, buffer, .. } = &*snapshot;
        let scope = if is_invoked {
            Scope::Level
        } else {
            Scope::Lines(buffer.line(range.start.line).start..buffer.line(range.end.line).end)
        };
        let actions = ide::actions(analysis, &span, &scope, &allowance).into_iter();
        Some(actions.map(|action| convert::action(action, buffer, &uri)).collect())
    })
    .await
}

async fn for_document(session: &Session, uri: &Url) -> Option<CodeAction> {
    let can_record = session.query(uri, |snapshot| ide::can_record_any(&snapshot.analysis));
    can_record.await.ok()?.filter(|&can| can)?;
    let edit = if session.editor().resolves_edits {
        None
    } else {
        Some(record_all(session, uri).await.ok()?)
    };
    let (title, data) = (ide::RECORD_ALL.to_owned(), Some(json!(uri)));
    Some(CodeAction { title, kind: Some(RECORD_ALL), edit, data, ..Default::default() })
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
    snapshot.inbox.rest(&puzzles.await?, PATIENCE).await;
    let uri = uri.clone();
    let recorded = off_thread(move || {
        let written = ide::record_all(&snapshot.analysis);
        let complaint = written.complaints().next();
        (convert::workspace_edit(written.edits, &snapshot.buffer, &uri), complaint)
    });
    let (edit, complaint) = recorded.await?;
    if let Some(complaint) = complaint {
        session.client.show_message(MessageType::WARNING, complaint).await;
    }
    Ok(edit)
}
