//! The time from a keystroke to its diagnostics and hint, against that of an empty request.
//!
//! Run with `cargo bench --features bench --bench typing`. Levels are 20×20 with one box, and the last is edited.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};

const URI: &str = "untitled:bench";
const SIDE: usize = 20;
const SAMPLES: usize = 501;

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
    version: usize,
}

impl Server {
    fn with_document(text: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_soko"));
        let mut process =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut server = Self { process, output, version: 0 };
        let params = json!({"capabilities": {}, "initializationOptions": {"cache": false}});
        server.send(json!({"id": 1, "method": "initialize", "params": params}));
        server.read();
        server.send(json!({"method": "initialized", "params": {}}));
        let document = json!({"uri": URI, "languageId": "soko", "version": 0, "text": text});
        server
            .send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
        server
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.process.stdin.as_mut().unwrap().write_all(frame.as_bytes()).unwrap();
    }

    fn read(&mut self) -> Value {
        let header: Vec<_> = (&mut self.output).lines().take(2).map(Result::unwrap).collect();
        let mut body = vec![0; header[0].rsplit(' ').next().unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    /// Waits for the hints of a line, and for the diagnostics of an edit if there was one.
    fn hints(&mut self, line: usize, mut awaits_diagnostics: bool) -> Value {
        let params = json!({"textDocument": {"uri": URI}, "range": range(line, 0, SIDE)});
        self.send(json!({"id": 1, "method": "textDocument/inlayHint", "params": params}));
        let mut hints = None;
        while hints.is_none() || awaits_diagnostics {
            let message = self.read();
            awaits_diagnostics &= message["params"]["version"] != self.version;
            hints = hints.or(message.get("result").cloned());
        }
        hints.unwrap()
    }

    fn overwrite(&mut self, line: usize, column: usize, tile: char) {
        self.version += 1;
        let params = json!({
            "textDocument": {"uri": URI, "version": self.version},
            "contentChanges": [{"range": range(line, column, column + 1), "text": tile}],
        });
        self.send(json!({"method": "textDocument/didChange", "params": params}));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.process.wait();
    }
}

fn range(line: usize, start: usize, end: usize) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

/// Solvable along its left and bottom edges, whatever walls there are in the rest.
fn level(rng: &mut Rng) -> Vec<Vec<char>> {
    let mut tile = |row, column| match (row, column) {
        (0, 0) => 'S',
        (1, 1) => 'B',
        (18, 18) => 'T',
        (2..18, 3..) if rng.u8(..5) == 0 => '#',
        _ => '.',
    };
    (0..SIDE).map(|row| (0..SIDE).map(|column| tile(row, column)).collect()).collect()
}

fn median(mut action: impl FnMut()) -> Duration {
    let mut times = [(); SAMPLES].map(|()| {
        let start = Instant::now();
        action();
        start.elapsed()
    });
    *times.select_nth_unstable(SAMPLES / 2).1
}

fn keystroke(count: usize) -> Duration {
    let rng = &mut Rng::with_seed(1);
    let mut levels: Vec<_> = (0..count).map(|_| level(rng)).collect();
    let rows =
        levels.iter().flat_map(|rows| rows.iter().map(String::from_iter).chain([String::new()]));
    let mut server = Server::with_document(&rows.collect::<Vec<_>>().join("\n"));
    let first_line = (count - 1) * (SIDE + 1);
    let edited = &mut levels[count - 1];
    median(|| {
        let row = rng.usize(2..18);
        let column = rng.usize(3..SIDE);
        edited[row][column] = if edited[row][column] == '#' { '.' } else { '#' };
        server.overwrite(first_line + row, column, edited[row][column]);
        let hints = server.hints(first_line, true);
        assert!(
            hints[0]["label"].as_str().is_some_and(|label| label.ends_with("pushes")),
            "{hints}"
        );
    })
}

fn main() {
    let mut server = Server::with_document("");
    let empty = median(|| _ = server.hints(0, false));
    println!("{:28}{empty:>10.2?}", "an empty request");
    for (name, count) in [("a keystroke in one level", 1), ("one among 1,000 levels", 1000)] {
        let time = keystroke(count);
        println!("{name:28}{time:>10.2?}{:>8.1} times that", time.div_duration_f64(empty));
    }
}
