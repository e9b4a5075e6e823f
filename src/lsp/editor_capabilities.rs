//! What the editor says that it can take.

use serde_json::Value;
use tower_lsp::lsp_types::SymbolKind;

use crate::ide::Markup;

/// The editor is sent nothing, and asked for nothing, that it did not offer to take.
#[derive(Clone, Copy, Default)]
pub struct EditorCapabilities {
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub refreshes_lenses: bool,
    pub shows_progress: bool,
    pub gives_settings: bool,
    pub wants_settings_registered: bool,
    pub watches_files: bool,
    pub nests_symbols: bool,
    knows_later_symbols: bool,
    /// Without these, a code action is a command.
    pub takes_action_literals: bool,
    pub resolves_edits: bool,
    pub applies_edits: bool,
    pub takes_versioned_edits: bool,
    pub hover: Markup,
}

impl EditorCapabilities {
    pub fn new(capabilities: &Value) -> Self {
        let at = |path: &str| capabilities.pointer(path).unwrap_or_default();
        let has = |path| *at(path) == true;
        let list = |path| at(path).as_array().into_iter().flatten();
        let mut formats = list("/textDocument/hover/contentFormat").filter_map(Value::as_str);
        Self {
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            shows_progress: has("/window/workDoneProgress"),
            gives_settings: has("/workspace/configuration"),
            wants_settings_registered: has("/workspace/didChangeConfiguration/dynamicRegistration"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            knows_later_symbols: at("/textDocument/documentSymbol/symbolKind/valueSet").is_array(),
            takes_action_literals: at("/textDocument/codeAction/codeActionLiteralSupport")
                .is_object(),
            resolves_edits: has("/textDocument/codeAction/dataSupport")
                && list("/textDocument/codeAction/resolveSupport/properties")
                    .any(|property| property == "edit"),
            applies_edits: has("/workspace/applyEdit"),
            takes_versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            hover: match formats.find(|format| ["markdown", "plaintext"].contains(format)) {
                _ if has("/experimental/hoverPictures") => Markup::MarkdownWithImages,
                Some("markdown") => Markup::Markdown,
                _ => Markup::Plain,
            },
        }
    }

    /// What a level is in the outline.
    pub fn symbol_kind(self) -> SymbolKind {
        if self.knows_later_symbols { SymbolKind::STRUCT } else { SymbolKind::CLASS }
    }
}
