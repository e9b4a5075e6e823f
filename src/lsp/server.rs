//! The protocol's methods, each handed to the code that answers it.

use std::sync::Arc;

use tokio::sync::Notify;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::document::Snapshot;
use super::editor_capabilities::EditorCapabilities;
use super::progress_bar::ProgressBar;
use super::session::Session;
use super::{
    allocator, code_actions, commands, convert, features, parent, project_watch, semantic_tokens,
    server_capabilities, settings,
};
use crate::ide;

pub struct Server {
    session: Arc<Session>,
    editor_gone: Arc<Notify>,
    /// Told when an edit or a close has freed memory.
    text_discarded: Arc<Notify>,
    files_changed: Arc<Notify>,
}

impl Server {
    pub fn new(client: Client, editor_gone: Arc<Notify>) -> Self {
        Self {
            session: Arc::new(Session::new(client)),
            editor_gone,
            text_discarded: Arc::default(),
            files_changed: Arc::default(),
        }
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let options = params.initialization_options.unwrap_or_default();
        // `frames::lenient_initialize` has moved the client's capabilities there, as plain JSON.
        let capabilities = params.capabilities.experimental.unwrap_or_default();
        self.session.initialize(EditorCapabilities::new(&capabilities), options);
        if let Some(process_id) = params.process_id {
            parent::watch(process_id, Arc::clone(&self.editor_gone));
        }
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        Ok(InitializeResult {
            capabilities: server_capabilities::all(),
            server_info: Some(ServerInfo { name: "soko".to_owned(), version }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        let session = Arc::clone(&self.session);
        let workload = session.scheduler.workload();
        if session.editor().shows_progress {
            let (client, workload) = (session.client.clone(), workload.clone());
            let bar = ProgressBar { client, title: "Solving", unit: ["level", "levels"], workload };
            tokio::spawn(bar.show());
        }
        tokio::spawn(allocator::release_small_blocks(workload, Arc::clone(&self.text_discarded)));
        tokio::spawn(project_watch::run(Arc::clone(&session), Arc::clone(&self.files_changed)));
        tokio::spawn(async move {
            Arc::clone(&session).fetch_settings().await;
            if session.editor().wants_settings_registered {
                settings::register(&session.client).await;
            }
        });
    }

    async fn shutdown(&self) -> Result<()> {
        self.session.drop_documents();
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if settings::are_in(&params.settings) {
            self.session.configure(&params.settings);
        } else {
            tokio::spawn(Arc::clone(&self.session).fetch_settings());
        }
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.files_changed.notify_one();
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.session.open(params.text_document);
    }

    // There is no `await` here, so the edit is applied before the next message is looked at.
    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        self.session
            .with_document(&uri, |document| document.edit(version, &params.content_changes));
        self.text_discarded.notify_one();
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {}

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.text_discarded.notify_one();
        self.session.close(params.text_document.uri).await;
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
        let folds = |Snapshot { analysis, buffer, .. }: &Snapshot| {
            ide::symbols(analysis)
                .iter()
                .filter_map(|symbol| convert::fold(symbol, buffer))
                .collect()
        };
        self.session.query(&params.text_document.uri, folds).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let uri = &params.text_document.uri;
        let edits = |snapshot: &Snapshot| match snapshot.analysis.tidy() {
            Ok(edits) => Ok(convert::text_edits(edits, &snapshot.buffer)),
            Err(refusal) => Err(convert::failure(format!("nothing is changed, since {refusal}"))),
        };
        self.session.unless_edited(uri, self.session.query(uri, edits)).await?.transpose()
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        Ok(semantic_tokens::full(&self.session, &params.text_document.uri).await?.map(Into::into))
    }

    async fn semantic_tokens_full_delta(
        &self,
        params: SemanticTokensDeltaParams,
    ) -> Result<Option<SemanticTokensFullDeltaResult>> {
        semantic_tokens::since(&self.session, &params.text_document.uri, &params.previous_result_id)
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
        let uri = params.text_document.uri;
        self.session.query(&uri.clone(), move |snapshot| commands::lenses(snapshot, &uri)).await
    }

    async fn execute_command(
        &self,
        params: ExecuteCommandParams,
    ) -> Result<Option<serde_json::Value>> {
        commands::execute(&self.session, params).await
    }
}
