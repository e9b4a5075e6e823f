//! What the server offers, and what the editor can take.

use tower_lsp::lsp_types::{
    ClientCapabilities, CodeActionKind, CodeActionOptions, CodeLensOptions, ExecuteCommandOptions,
    OneOf, SemanticTokensFullOptions, SemanticTokensOptions, ServerCapabilities,
    TextDocumentSyncKind, TextDocumentSyncOptions,
};

use super::{commands, semantic_tokens};
use crate::ide::Pictures;

pub fn of_server() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..Default::default()
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE]),
        ..Default::default()
    };
    let tokens = SemanticTokensOptions {
        legend: semantic_tokens::legend(),
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Delta { delta: Some(true) }),
        ..Default::default()
    };
    let commands = [commands::POSITION, commands::STORE_SOLUTION].map(String::from).into();
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(actions.into()),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(tokens.into()),
        execute_command_provider: Some(ExecuteCommandOptions { commands, ..Default::default() }),
        ..Default::default()
    }
}

/// The editor is asked for nothing that it did not offer.
#[derive(Clone, Copy, Default)]
pub struct Editor {
    pub refreshes_hints: bool,
    pub shows_progress: bool,
    pub gives_settings: bool,
    pub wants_settings_registered: bool,
    pub nests_symbols: bool,
    pub pictures: Pictures,
}

impl Editor {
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
