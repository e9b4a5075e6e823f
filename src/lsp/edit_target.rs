//! Edits in the form that the editor takes them.

use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier,
    TextDocumentEdit, Url, WorkspaceEdit,
};

use super::convert;
use super::document::Snapshot;
use crate::ide::Action;
use crate::syntax::Edit;

/// The document that edits are for.
pub struct EditTarget {
    pub uri: Url,
    /// Whether the editor takes the version, by which it refuses an edit that typing has overtaken.
    pub is_versioned: bool,
}

impl EditTarget {
    pub fn workspace_edit(&self, edits: Vec<Edit>, snapshot: &Snapshot) -> WorkspaceEdit {
        let edits = convert::text_edits(edits, &snapshot.buffer);
        let uri = self.uri.clone();
        if !self.is_versioned {
            return WorkspaceEdit::new([(uri, edits)].into());
        }
        let change = TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier::new(uri, snapshot.version),
            edits: edits.into_iter().map(OneOf::Left).collect(),
        };
        let document_changes = Some(DocumentChanges::Edits(vec![change]));
        WorkspaceEdit { document_changes, ..Default::default() }
    }

    pub fn code_action(&self, action: Action, snapshot: &Snapshot) -> CodeAction {
        let diagnostic = |problem| vec![convert::diagnostic(problem, &snapshot.buffer, &self.uri)];
        CodeAction {
            title: action.title,
            kind: Some(if action.fixes.is_some() {
                CodeActionKind::QUICKFIX
            } else {
                CodeActionKind::REFACTOR_REWRITE
            }),
            diagnostics: action.fixes.map(diagnostic),
            edit: Some(self.workspace_edit(action.edits, snapshot)),
            ..Default::default()
        }
    }
}
