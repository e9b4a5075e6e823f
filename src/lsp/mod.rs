//! The language server: the host that puts a workspace behind the protocol, on threads and a disk.
//!
//! Requests to the editor are made from tasks that nothing cancels. Awaiting one in a handler can
//! deadlock, and tower-lsp panics if the answer comes to a request that was dropped.

mod allocator;
mod code_actions;
mod commands;
mod convert;
mod editor_capabilities;
mod features;
mod frames;
mod main_loop;
mod parent;
mod progress_bar;
mod project_watch;
mod semantic_tokens;
mod server;
mod server_capabilities;
mod session;
mod settings;
mod transport;
mod verbatim_uris;

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use tokio::sync::Notify;
use tokio::task::LocalSet;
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
    let must_end = Arc::new(Notify::new());
    if let Some(process_id) = editor_process {
        parent::watch(process_id, Arc::clone(&must_end));
    }
    let serve = async {
        let (service, socket) =
            LspService::new(|client| server::Server::start(client, Arc::clone(&must_end)));
        let input = io::BufReader::new(io::stdin());
        transport::run(service, socket, input, io::stdout(), must_end.notified()).await
    };
    let was_shut_down = LocalSet::new().block_on(&runtime, serve);
    // Searches and readers that are still at work must not keep the process alive.
    runtime.shutdown_background();
    if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
