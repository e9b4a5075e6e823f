//! The language server: the protocol, open documents, the scheduler and publishing.
//!
//! Requests to the editor are made from tasks that nothing cancels. Awaiting one in a handler can
//! deadlock, and tower-lsp panics if the answer comes to a request that was dropped.

mod allocator;
mod code_actions;
mod columns;
mod commands;
mod convert;
mod document;
mod document_settings;
mod edit_target;
mod editor_capabilities;
mod features;
mod frames;
#[cfg(test)]
mod fuzz_edits;
mod hint_refresh;
mod parent;
mod progress_bar;
mod project_watch;
mod publisher;
mod puzzle_inbox;
mod scheduler;
mod semantic_tokens;
mod server;
mod server_capabilities;
mod session;
mod settings;
mod transport;

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use tokio::sync::Notify;
use tower_lsp::LspService;

/// Serves one editor on standard input and output, until it says `exit` or goes away.
pub fn serve(editor_process: Option<u32>) -> ExitCode {
    allocator::release_large_blocks_at_once();
    let runtime = match tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .max_blocking_threads(8)
        .build()
    {
        Ok(runtime) => runtime,
        Err(error) => {
            tracing::error!("cannot start: {error}");
            return ExitCode::from(2);
        }
    };
    let editor_gone = Arc::new(Notify::new());
    if let Some(process_id) = editor_process {
        parent::watch(process_id, Arc::clone(&editor_gone));
    }
    let (service, socket) =
        LspService::new(|client| server::Server::new(client, Arc::clone(&editor_gone)));
    let was_shut_down = runtime.block_on(transport::run(
        service,
        socket,
        io::BufReader::new(io::stdin()),
        io::stdout(),
        editor_gone.notified(),
    ));
    // Searches and readers that are still at work must not keep the process alive.
    runtime.shutdown_background();
    if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
