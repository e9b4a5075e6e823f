//! The protocol's methods, each handed to the code that answers it.

use std::sync::Arc;

use tokio::sync::{Notify, mpsc};
use tokio::task::spawn_local;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::editor_capabilities::EditorCapabilities;
use super::main_loop::MainLoop;
use super::progress_bar::ProgressBar;
use super::project_watch::{self, ProjectWatch};
use super::semantic_tokens::SentTokens;
use super::session::Session;
use super::{
    code_actions, commands, features, parent, semantic_tokens, server_capabilities, settings,
};
use crate::workspace::Event;

pub struct Server {
    session: Arc<Session>,
    projects: ProjectWatch,
    tokens: SentTokens,
    /// Told when the editor has died, or the main loop has.
    must_end: Arc<Notify>,
}

impl Server {
    /// Also starts the main loop, so it must be called within a `LocalSet`.
    pub fn start(client: Client, must_end: Arc<Notify>) -> Self {
        let (to_main_loop, messages) = mpsc::unbounded_channel();
        let session = Arc::new(Session::new(client, to_main_loop));
        let main_loop = spawn_local(MainLoop::new(Arc::clone(&session)).run(messages));
        // A workspace that has panicked cannot be trusted, and an editor can restart a server that ends.
        let on_panic = Arc::clone(&must_end);
        tokio::spawn(async move { main_loop.await.map_err(|_| on_panic.notify_one()) });
        let projects = ProjectWatch::start(Arc::clone(&session));
        Self { session, projects, tokens: SentTokens::default(), must_end }
    }
}

// No notification's handler has an `await`, so the workspace gets the events in the editor's order.
#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let options = params.initialization_options.unwrap_or_default();
        // `frames::lenient_initialize` has moved the client's capabilities there, as plain JSON.
        let capabilities = params.capabilities.experimental.unwrap_or_default();
        self.session.initialize(EditorCapabilities::new(&capabilities), options);
        if let Some(process_id) = params.process_id {
            parent::watch(process_id, Arc::clone(&self.must_end));
        }
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        Ok(InitializeResult {
            capabilities: server_capabilities::all(),
            server_info: Some(ServerInfo { name: "soko".to_owned(), version }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        let session = Arc::clone(&self.session);
        let editor = session.editor();
        if editor.shows_progress {
            let bar = ProgressBar {
                client: session.client.clone(),
                title: "Solving",
                unit: ["level", "levels"],
                workload: session.levels_to_go.subscribe(),
            };
            tokio::spawn(bar.show());
        }
        if editor.watches_files {
            tokio::spawn(project_watch::register(session.client.clone()));
        }
        tokio::spawn(async move {
            Arc::clone(&session).fetch_settings().await;
            if editor.wants_settings_registered {
                settings::register(&session.client).await;
            }
        });
    }

    async fn shutdown(&self) -> Result<()> {
        self.session.shut_down();
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if settings::are_in(&params.settings) {
            self.session.configure(&params.settings);
        } else {
            tokio::spawn(Arc::clone(&self.session).fetch_settings());
        }
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.projects.look_again(params.changes.into_iter().map(|change| change.uri).collect());
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        self.session.send(Event::Opened { uri: uri.as_str().into(), version, text });
        self.tokens.open(uri.clone());
        self.projects.open(uri);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        let changes = params.content_changes.into_iter().map(Into::into).collect();
        self.session.send(Event::Edited { uri: uri.as_str().into(), version, changes });
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {
        self.projects.look_again(Vec::new());
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let uri = params.text_document.uri;
        self.session.send(Event::Closed(uri.as_str().into()));
        self.tokens.close(&uri);
        self.projects.close(uri);
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        features::hints(&self.session, &params.text_document.uri, params.range).await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        features::hover(&self.session, &text_document.uri, position).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        code_actions::list(&self.session, params).await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        code_actions::resolve(&self.session, action).await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        features::symbols(&self.session, params.text_document.uri).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        features::folds(&self.session, &params.text_document.uri).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        features::formatting(&self.session, &params.text_document.uri).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        Ok(self.tokens.full(&self.session, &params.text_document.uri).await?.map(Into::into))
    }

    async fn semantic_tokens_full_delta(
        &self,
        params: SemanticTokensDeltaParams,
    ) -> Result<Option<SemanticTokensFullDeltaResult>> {
        self.tokens
            .since(&self.session, &params.text_document.uri, &params.previous_result_id)
            .await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        let tokens =
            semantic_tokens::in_range(&self.session, &params.text_document.uri, params.range);
        Ok(tokens.await?.map(Into::into))
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        commands::lenses(&self.session, &params.text_document.uri).await
    }

    async fn execute_command(
        &self,
        params: ExecuteCommandParams,
    ) -> Result<Option<serde_json::Value>> {
        commands::execute(&self.session, &self.projects, params).await
    }
}
