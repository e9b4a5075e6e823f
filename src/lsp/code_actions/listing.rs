//! One action, as the protocol lists it.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{CodeAction, CodeActionKind, Command};

use super::resolving;
use crate::check::Diagnostic;
use crate::ide::{self, Action, LockOffer, Placed, Scope};
use crate::lsp::convert;
use crate::lsp::editor_capabilities::EditorCapabilities;
use crate::workspace::Snapshot;

/// The command of an action that writes to `soko.lock`, which no edit can stand for.
pub const RECORD: &str = "soko.record";

/// `None` if its edit is needed now, and the rest of the document would not read the same with it.
pub fn listed(
    Action { title, draft, fixes, preview }: Action,
    snapshot: &Snapshot,
    editor: EditorCapabilities,
    is_resolved_later: bool,
) -> Option<CodeAction> {
    let mut action = without_effect(title, fixes, snapshot);
    if is_resolved_later {
        action.data = Some(resolving::data_of_draft(draft, snapshot));
    } else {
        let edits = draft.confirmed(&snapshot.analysis).ok()?;
        action.edit = Some(convert::workspace_edit(edits, snapshot, editor));
        action.data = preview.map(|rows| json!({ "rows": rows }));
    }
    Some(action)
}

/// The action that records a level in the lock.
pub fn locking(level: Placed, scope: &Scope, snapshot: &Snapshot) -> Option<CodeAction> {
    let LockOffer { title, fixes } = ide::lock_offer(&snapshot.analysis, level, scope)?;
    let line = snapshot.buffer.position(level.first_row().start).line;
    let level = json!({ "line": line, "skip": snapshot.analysis.skip_of(&level) });
    let command = record_command(&title, json!({ "uri": &*snapshot.uri, "level": level }));
    Some(CodeAction { command: Some(command), ..without_effect(title, fixes, snapshot) })
}

pub fn record_command(title: &str, argument: Value) -> Command {
    Command::new(title.into(), RECORD.into(), Some(vec![argument]))
}

fn without_effect(title: String, fixes: Option<Diagnostic>, snapshot: &Snapshot) -> CodeAction {
    let uri = convert::url(&snapshot.uri);
    let kind =
        if fixes.is_some() { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR_REWRITE };
    let diagnostics = fixes.map(|fixed| vec![convert::diagnostic(fixed, &snapshot.buffer, &uri)]);
    CodeAction { title, kind: Some(kind), diagnostics, ..Default::default() }
}
