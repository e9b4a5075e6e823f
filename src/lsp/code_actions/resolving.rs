//! The part of an action that costs as much as its document, and so is left until it is chosen.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{CodeAction, Url, WorkspaceEdit};

use crate::ide::{self, Draft, Recording};
use crate::lsp::convert;
use crate::lsp::session::{Session, closed};
use crate::syntax::{Edit, Span};
use crate::workspace::{Reply, Request, Snapshot};

/// The `data` of an action that is listed without its edit.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Unresolved {
    Draft { uri: Url, stamp: [u64; 2], level: usize, edits: Vec<(Span, String)> },
    RecordAll { uri: Url },
}

pub fn data_of_draft(Draft { level, edits }: Draft, snapshot: &Snapshot) -> Value {
    let uri = convert::url(&snapshot.uri);
    let edits = edits.into_iter().map(|edit| (edit.span, edit.text)).collect();
    json!(Unresolved::Draft { uri, stamp: snapshot.stamp(), level, edits })
}

pub fn data_of_recording(uri: &Url) -> Value {
    json!(Unresolved::RecordAll { uri: uri.clone() })
}

/// Adds the edit to an action that was listed without it. Any other is complete as it is.
pub async fn resolve(session: &Session, mut action: CodeAction) -> Result<CodeAction> {
    let Some(data) = action.data.take_if(|_| action.edit.is_none()) else { return Ok(action) };
    let unresolved = serde_json::from_value(data)
        .map_err(|_| Error::invalid_params("the server did not offer this action"))?;
    action.edit = Some(match unresolved {
        Unresolved::Draft { uri, stamp, level, edits } => {
            let edits = edits.into_iter().map(|(span, text)| Edit { span, text }).collect();
            confirm(session, &uri, stamp, Draft { level, edits }).await?
        }
        Unresolved::RecordAll { uri } => record_all(session, &uri).await?,
    });
    Ok(action)
}

async fn confirm(
    session: &Session,
    uri: &Url,
    stamp: [u64; 2],
    draft: Draft,
) -> Result<WorkspaceEdit> {
    let editor = session.editor();
    let confirm = move |Reply { snapshot, .. }| {
        if snapshot.stamp() != stamp {
            return Err(Error::content_modified());
        }
        match draft.confirmed(&snapshot.analysis) {
            Ok(edits) => Ok(convert::workspace_edit(edits, &snapshot, editor)),
            Err(error) => Err(convert::failure(format!("nothing is changed, since {error}"))),
        }
    };
    session.query(uri, Request::Edit, confirm).await?.ok_or_else(closed)?
}

/// Also tells the user how many levels the edit records, and why it leaves the others.
pub async fn record_all(session: &Session, uri: &Url) -> Result<WorkspaceEdit> {
    let editor = session.editor();
    let record = move |Reply { snapshot, .. }| {
        let Recording { edits, report, .. } = ide::record_all(&snapshot.analysis);
        (convert::workspace_edit(edits, &snapshot, editor), report)
    };
    let (edit, report) =
        session.query(uri, Request::RecordAll, record).await?.ok_or_else(closed)?;
    session.tell_of_recording(report).await;
    Ok(edit)
}
