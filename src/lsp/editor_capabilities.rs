//! What the editor says that it can take.

use serde_json::Value;
use tower_lsp::lsp_types::ClientCapabilities;

use crate::ide::Pictures;

/// The editor is asked for nothing that it did not offer.
#[derive(Clone, Copy, Default)]
pub struct EditorCapabilities {
    pub refreshes_hints: bool,
    pub shows_progress: bool,
    pub gives_settings: bool,
    pub wants_settings_registered: bool,
    pub nests_symbols: bool,
    pub resolves_edits: bool,
    pub pictures: Pictures,
}

impl EditorCapabilities {
    pub fn new(capabilities: &ClientCapabilities) -> Self {
        let capabilities = serde_json::to_value(capabilities).unwrap_or_default();
        let has = |path: &str| capabilities.pointer(path).is_some_and(|value| *value == true);
        let resolved = capabilities.pointer("/textDocument/codeAction/resolveSupport/properties");
        let resolves_edit =
            resolved.and_then(Value::as_array).is_some_and(|all| all.contains(&"edit".into()));
        Self {
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            shows_progress: has("/window/workDoneProgress"),
            gives_settings: has("/workspace/configuration"),
            wants_settings_registered: has("/workspace/didChangeConfiguration/dynamicRegistration"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            resolves_edits: resolves_edit && has("/textDocument/codeAction/dataSupport"),
            pictures: if has("/experimental/hoverPictures") {
                Pictures::Images
            } else {
                Pictures::Text
            },
        }
    }
}
