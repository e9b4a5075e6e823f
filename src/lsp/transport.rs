//! Carries messages between the editor and tower-lsp's service.
//!
//! tower-lsp's own loop stops at a bad frame or a panic, outlives `exit`, and runs only so many
//! handlers at once. Here each message becomes a task of its own. The runtime has one thread, so
//! tasks start in the order of their messages.

use std::future::poll_fn;
use std::io::{BufRead, Write};
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::thread;

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tower_lsp::jsonrpc::{Error, Id, Response};
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

use super::frames::{self, Message};
use crate::workspace::durations::FAREWELL;

const QUEUED_MESSAGES: usize = 64;

/// Serves until `exit`, the end of input or `must_end`, and tells whether `shutdown` came first.
pub async fn run(
    mut service: LspService<impl LanguageServer>,
    socket: ClientSocket,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
    must_end: impl Future<Output = ()>,
) -> bool {
    let mut incoming = read_on_a_thread(input);
    let (outgoing, all_written) = write_on_a_thread(output);
    let (mut to_editor, mut from_editor) = socket.split();
    let forwarder = tokio::spawn({
        let outgoing = outgoing.clone();
        async move {
            while let Some(request) = to_editor.next().await {
                outgoing.send(Message::Request(request)).await.ok();
            }
        }
    });
    let mut handlers = JoinSet::new();
    let mut was_shut_down = false;
    let dispatch = async {
        while let Some(message) = incoming.recv().await {
            match message {
                Ok(Message::Request(request)) if request.method() == "exit" => break,
                Ok(Message::Request(request)) => {
                    was_shut_down |= request.method() == "shutdown";
                    poll_fn(|context| service.poll_ready(context)).await.ok();
                    handlers.spawn(answer(
                        request.id().cloned(),
                        service.call(request),
                        outgoing.clone(),
                    ));
                    // The service counts as initializing only once its handler has started.
                    tokio::task::yield_now().await;
                }
                Ok(Message::Response(response)) => drop(from_editor.send(response).await),
                Err(error) => drop(outgoing.send(Message::Response(error)).await),
            }
            while handlers.try_join_next().is_some() {}
        }
    };
    futures_util::future::select(pin!(dispatch), pin!(must_end)).await;
    let farewell = async {
        handlers.join_all().await;
        forwarder.abort();
        drop(outgoing);
        all_written.await
    };
    timeout(FAREWELL, farewell).await.ok();
    was_shut_down
}

/// Sends a handler's reply, or an internal error if it panics. tower-lsp gives none to an unknown
/// request that starts with `$/`.
async fn answer<E>(
    id: Option<Id>,
    handler: impl Future<Output = Result<Option<Response>, E>>,
    outgoing: mpsc::Sender<Message>,
) {
    let failure = |error| id.map(|id| Response::from_error(id, error));
    let response = match AssertUnwindSafe(handler).catch_unwind().await {
        Ok(response) => response.ok().flatten().or_else(|| failure(Error::method_not_found())),
        Err(_) => failure(Error::internal_error()),
    };
    if let Some(response) = response {
        outgoing.send(Message::Response(response)).await.ok();
    }
}

fn read_on_a_thread(
    mut input: impl BufRead + Send + 'static,
) -> mpsc::Receiver<Result<Message, Response>> {
    let (sender, receiver) = mpsc::channel(QUEUED_MESSAGES);
    thread::spawn(move || {
        while let Some(body) = frames::read_body(&mut input)
            && sender.blocking_send(frames::parse(&body)).is_ok()
        {}
    });
    receiver
}

/// The receiver completes when the writer has ended.
fn write_on_a_thread(
    mut output: impl Write + Send + 'static,
) -> (mpsc::Sender<Message>, oneshot::Receiver<()>) {
    let (sender, mut receiver) = mpsc::channel(QUEUED_MESSAGES);
    let (done, all_written) = oneshot::channel();
    thread::spawn(move || {
        while let Some(message) = receiver.blocking_recv()
            && frames::write(&mut output, &message).is_ok()
        {}
        done.send(()).ok();
    });
    (sender, all_written)
}

#[cfg(test)]
mod tests {
    use std::io;

    use serde_json::{Value, json};
    use tower_lsp::jsonrpc::Result;
    use tower_lsp::lsp_types::{
        InitializeParams, InitializeResult, SymbolInformation, WorkspaceSymbolParams,
    };

    use super::*;

    struct Panicky;

    #[tower_lsp::async_trait]
    impl LanguageServer for Panicky {
        async fn initialize(&self, _: InitializeParams) -> Result<InitializeResult> {
            Ok(InitializeResult::default())
        }

        async fn symbol(&self, _: WorkspaceSymbolParams) -> Result<Option<Vec<SymbolInformation>>> {
            panic!("on purpose")
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }
    }

    #[tokio::test]
    async fn a_panicking_handler_gets_an_error_reply_and_the_server_goes_on() {
        let requests = [
            ("initialize", json!({"capabilities": {}})),
            ("workspace/symbol", json!({"query": ""})),
            ("shutdown", Value::Null),
        ];
        let mut input = Vec::new();
        for (id, (method, params)) in (0..).zip(requests) {
            let request = tower_lsp::jsonrpc::Request::build(method).id(id).params(params).finish();
            frames::write(&mut input, &Message::Request(request)).unwrap();
        }
        let (replies, output) = io::pipe().unwrap();
        let (service, socket) = LspService::new(|_| Panicky);
        assert!(run(service, socket, io::Cursor::new(input), output, std::future::pending()).await);

        let mut replies = io::BufReader::new(replies);
        let errors: Vec<Value> = std::iter::from_fn(|| frames::read_body(&mut replies))
            .map(|body| serde_json::from_slice::<Value>(&body).unwrap()["error"]["code"].clone())
            .collect();
        assert_eq!(errors, [Value::Null, json!(-32603), Value::Null]);
    }
}
