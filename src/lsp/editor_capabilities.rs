//! What the editor says that it can take.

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
    pub pictures: Pictures,
}

impl EditorCapabilities {
    pub fn new(capabilities: &ClientCapabilities) -> Self {
        let capabilities = serde_json::to_value(capabilities).unwrap_or_default();
        let has = |path: &str| capabilities.pointer(path).is_some_and(|value| *value == true);
        Self {
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            shows_progress: has("/window/workDoneProgress"),
            gives_settings: has("/workspace/configuration"),
            wants_settings_registered: has("/workspace/didChangeConfiguration/dynamicRegistration"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            pictures: if has("/experimental/hoverPictures") {
                Pictures::Images
            } else {
                Pictures::Text
            },
        }
    }
}
