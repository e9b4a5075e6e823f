//! A small editor. It waits on conditions, never on time.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a hang takes this long.
const GIVE_UP: Duration = Duration::from_secs(60);
pub const REFRESH: &str = "workspace/inlayHint/refresh";

pub struct Editor {
    server: Child,
    /// No test touches the cache of whoever runs it.
    pub cache: Rc<TempDir>,
    inbox: Receiver<Value>,
    last_id: u64,
    versions: HashMap<String, u64>,
    pub published: HashMap<String, Value>,
    /// Everything from the server but diagnostics.
    pub received: Vec<Value>,
    /// The answer to `workspace/configuration`.
    pub settings: Value,
    /// Leaves the server's requests unanswered.
    pub is_silent: bool,
}

impl Editor {
    pub fn start() -> Self {
        Self::with_settings(Value::Null)
    }

    pub fn with_settings(settings: Value) -> Self {
        Self::with_cache(settings, TempDir::new().unwrap().into())
    }

    pub fn with_cache(settings: Value, cache: Rc<TempDir>) -> Self {
        let capabilities = json!({
            "workspace": {"inlayHint": {"refreshSupport": true}, "configuration": true, "applyEdit": true},
            "window": {"workDoneProgress": true},
            "textDocument": {
                "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
                "hover": {"contentFormat": ["markdown"]},
                "codeAction": {"codeActionLiteralSupport": {}},
            },
        });
        Self::spawn(json!({"capabilities": capabilities, "initializationOptions": settings}), cache)
    }

    pub fn initialized(params: Value) -> Self {
        Self::spawn(params, TempDir::new().unwrap().into())
    }

    fn spawn(params: Value, cache: Rc<TempDir>) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_soko"));
        command
            .args(["lsp", "--stdio"])
            .env("SOKO_CACHE_DIR", cache.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let (sender, inbox) = mpsc::channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output))
                .try_for_each(|message| sender.send(message))
        });
        let mut editor = Self {
            server,
            cache,
            inbox,
            last_id: 0,
            versions: HashMap::new(),
            published: HashMap::new(),
            received: Vec::new(),
            settings: Value::Null,
            is_silent: false,
        };
        editor.request("initialize", params);
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn send_body(&mut self, body: &[u8]) {
        let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.server.stdin.as_mut().unwrap().write_all(&frame).unwrap();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        self.send_body(message.to_string().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// Sends a request without waiting, and gives its id.
    pub fn begin(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    pub fn reply(&mut self, id: u64) -> Value {
        self.wait_for(|editor| {
            let mut latest_first = editor.received.iter().rev();
            latest_first
                .find(|message| message["id"] == id && message.get("method").is_none())
                .cloned()
        })
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        let reply = self.reply(id);
        assert_eq!(reply["error"], Value::Null, "{method}");
        reply["result"].clone()
    }

    pub fn ask(&mut self, feature: &str, uri: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": uri});
        self.request(&format!("textDocument/{feature}"), params)
    }

    /// The whole reply to one of the server's commands.
    pub fn command(&mut self, command: &str, argument: Value) -> Value {
        let params = json!({"command": command, "arguments": [argument]});
        let id = self.begin("workspace/executeCommand", params);
        self.reply(id)
    }

    /// Waits for the server to send this method, and gives its parameters.
    pub fn sent(&mut self, method: &str) -> Value {
        let is_it = |message: &&Value| message["method"] == method;
        self.wait_for(|editor| Some(editor.received.iter().find(is_it)?["params"].clone()))
    }

    pub fn wait_for<T>(&mut self, found: impl Fn(&Self) -> Option<T>) -> T {
        loop {
            if let Some(found) = found(self) {
                return found;
            }
            let message = self.inbox.recv_timeout(GIVE_UP);
            self.take(
                message
                    .unwrap_or_else(|error| panic!("{error}; last published {:?}", self.published)),
            );
        }
    }

    fn take(&mut self, message: Value) {
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = message["params"].clone();
            self.published.insert(params["uri"].as_str().unwrap().to_owned(), params);
            return;
        }
        if let (Some(id), Some(method)) = (message.get("id"), message.get("method"))
            && !self.is_silent
        {
            let result = if method == "workspace/configuration" {
                json!([self.settings])
            } else {
                Value::Null
            };
            self.send(json!({"id": id, "result": result}));
        }
        self.received.push(message);
    }

    pub fn times_asked(&self, method: &str) -> usize {
        self.received.iter().filter(|message| message["method"] == method).count()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.versions.insert(uri.to_owned(), 1);
        self.published.remove(uri);
        let document = json!({"uri": uri, "languageId": "soko", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn edit(&mut self, uri: &str, range: Value, text: &str) {
        let version =
            *self.versions.entry(uri.to_owned()).and_modify(|version| *version += 1).or_default();
        let changes = json!([{"range": range, "text": text}]);
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}),
        );
    }

    /// Closes a document and waits until its diagnostics are cleared.
    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
        let cleared = json!({"uri": uri, "diagnostics": []});
        self.wait_for(|editor| (editor.published.get(uri) == Some(&cleared)).then_some(()));
    }

    /// The diagnostics last published, if they are for the latest version.
    pub fn current_diagnostics(&self, uri: &str) -> Option<&Vec<Value>> {
        self.published.get(uri).filter(|params| params["version"] == self.versions[uri])?["diagnostics"].as_array()
    }

    /// Waits until the latest version has diagnostics with just these codes.
    pub fn diagnostics(&mut self, uri: &str, codes: &[&str]) -> Vec<Value> {
        let have_the_codes = |found: &&Vec<Value>| found.iter().map(|one| &one["code"]).eq(codes);
        self.wait_for(|editor| editor.current_diagnostics(uri).filter(have_the_codes).cloned())
    }

    /// Each hint as `line: label`.
    pub fn hints(&mut self, uri: &str) -> Vec<String> {
        let hints = self.ask("inlayHint", uri, json!({"range": range((0, 0), (1_000_000, 0))}));
        let describe = |hint: &Value| {
            format!("{}: {}", hint["position"]["line"], hint["label"].as_str().unwrap())
        };
        hints.as_array().unwrap().iter().map(describe).collect()
    }

    /// Asks for the hints again after each refresh, as editors do, until they are as wanted.
    pub fn hints_when(&mut self, uri: &str, wanted: impl Fn(&[String]) -> bool) -> Vec<String> {
        loop {
            let refreshes = self.times_asked(REFRESH);
            let hints = self.hints(uri);
            if wanted(&hints) {
                return hints;
            }
            self.wait_for(|editor| (editor.times_asked(REFRESH) > refreshes).then_some(()));
        }
    }

    pub fn settled_hints(&mut self, uri: &str) -> Vec<String> {
        self.hints_when(uri, |hints| !hints.concat().contains("solving…"))
    }

    /// Waits until the server has saved something, of which it sends no word.
    pub fn wait_for_cache(&self) {
        let began = Instant::now();
        let files = || self.cache.path().read_dir().unwrap();
        while !files().any(|file| file.unwrap().metadata().unwrap().len() > 0) {
            assert!(began.elapsed() < GIVE_UP, "nothing was saved");
            thread::yield_now();
        }
    }

    pub fn close_input(&mut self) {
        self.server.stdin.take();
    }

    /// Waits for the process to end, with its input open unless it was closed.
    pub fn exit_status(mut self) -> Option<i32> {
        let end = std::iter::repeat_with(|| self.inbox.recv_timeout(GIVE_UP)).find_map(Result::err);
        assert_eq!(end, Some(mpsc::RecvTimeoutError::Disconnected));
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

fn read_message(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let header = output.lines().next()?.ok()?;
    let length: usize = header.strip_prefix("Content-Length: ")?.parse().ok()?;
    let mut rest = vec![0; "\r\n".len() + length];
    output.read_exact(&mut rest).ok()?;
    serde_json::from_slice(&rest).ok()
}

pub fn position((line, character): (usize, usize)) -> Value {
    json!({"line": line, "character": character})
}

pub fn range(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({"start": position(start), "end": position(end)})
}

pub fn tile(line: usize, column: usize) -> Value {
    range((line, column), (line, column + 1))
}
