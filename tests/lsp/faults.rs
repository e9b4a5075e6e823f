//! Bad input is harmless, and the process ends when it should.

use serde_json::{Value, json};

use super::client::{Editor, position, range, tile};
use super::editing::{LEVEL, URI};
use super::searching::endless_pack;

#[test]
fn exit_ends_the_process_while_its_input_is_open() {
    let mut editor = Editor::start();
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_status(), Some(0));

    let mut editor = Editor::start();
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_status(), Some(1));
}

#[test]
fn the_end_of_input_ends_a_busy_server() {
    let mut editor = Editor::with_settings(json!({"timeLimit": 1000}));
    editor.open(URI, &endless_pack());
    editor.hints(URI);
    editor.close_input();
    assert_eq!(editor.exit_status(), Some(1));
}

#[test]
fn the_server_ends_with_its_editor() {
    let mut parent = std::process::Command::new(env!("CARGO_BIN_EXE_soko"));
    let mut parent =
        parent.args(["check", "-"]).stdin(std::process::Stdio::piped()).spawn().unwrap();
    let editor = Editor::initialized(json!({"processId": parent.id(), "capabilities": {}}));
    parent.kill().unwrap();
    assert_eq!(editor.exit_status(), Some(1));
    parent.wait().unwrap();
}

#[test]
fn a_bad_message_gets_an_error_and_costs_nothing_else() {
    let mut editor = Editor::start();
    editor.send_body(b"{not json");
    editor.send_body(b"[\xff]");
    editor.send_body(br#"{"jsonrpc": "2.0", "id": 99, "method": 7}"#);
    assert_eq!(editor.reply(99)["error"]["code"], -32600);
    assert!(editor.received.iter().any(|message| message["error"]["code"] == -32700));
    editor.open(URI, LEVEL);
    assert_eq!(editor.settled_hints(URI), ["1: 3 pushes"]);
}

#[test]
fn half_a_surrogate_pair_is_one_wrong_character() {
    let mut editor = Editor::start();
    editor.open(URI, LEVEL);
    let change = json!({"textDocument": {"uri": URI, "version": 1}, "contentChanges": [{"range": tile(2, 3), "text": "HALF"}]});
    let message = json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": change});
    editor.send_body(message.to_string().replace("HALF", r"\ud83d").as_bytes());
    assert_eq!(editor.diagnostics(URI, &["unknown-tile"])[0]["range"], tile(2, 3));
}

#[test]
fn positions_past_the_end_and_unknown_documents_are_harmless() {
    let mut editor = Editor::start();
    let far = json!({
        "position": position((999, 999)),
        "range": range((999, 9), (99, 9)),
        "context": {"diagnostics": []},
        "options": {"tabSize": 4, "insertSpaces": true},
    });
    editor.open(URI, LEVEL);
    editor.edit("untitled:unknown", tile(0, 0), "#");
    for feature in [
        "hover",
        "inlayHint",
        "codeAction",
        "codeLens",
        "documentSymbol",
        "foldingRange",
        "formatting",
        "semanticTokens/range",
    ] {
        editor.ask(feature, URI, far.clone());
        assert_eq!(editor.ask(feature, "untitled:unknown", far.clone()), Value::Null);
    }
    editor.edit(URI, range((500, 0), (600, 7)), "\nSB.T");
    editor.edit(URI, tile(0, 900), "!");
    assert_eq!(editor.settled_hints(URI), ["1: 3 pushes", "5: 2 pushes"]);
}

#[test]
fn a_burst_of_edits_and_requests_keeps_its_order() {
    let mut editor = Editor::start();
    editor.open(URI, "SBT");
    let everything = json!({"textDocument": {"uri": URI}, "range": range((0, 0), (1, 0))});
    for length in 2..1000 {
        editor.edit(URI, tile(0, length), ".T");
        editor.begin("textDocument/inlayHint", everything.clone());
    }
    assert_eq!(editor.settled_hints(URI), ["0: 999 pushes"]);
}

#[test]
fn busy_handlers_block_neither_other_requests_nor_their_own_cancelling() {
    // The hints of a client that cannot refresh them wait for the searches.
    let settings = json!({"timeLimit": 1000});
    let mut editor =
        Editor::initialized(json!({"capabilities": {}, "initializationOptions": settings}));
    editor.open(URI, &endless_pack());
    let hints = json!({"textDocument": {"uri": URI}, "range": range((0, 0), (9999, 0))});
    let waiting: Vec<u64> =
        (0..20).map(|_| editor.begin("textDocument/inlayHint", hints.clone())).collect();
    editor.open("untitled:other", LEVEL);
    assert_eq!(editor.hints("untitled:other"), ["1: 3 pushes"]);
    for id in waiting {
        editor.notify("$/cancelRequest", json!({"id": id}));
        assert_eq!(editor.reply(id)["error"]["code"], -32800);
    }
}

#[test]
fn the_server_neither_waits_for_answers_to_its_requests_nor_minds_late_ones() {
    let mut editor = Editor::start();
    editor.is_silent = true;
    editor.sent("workspace/configuration");
    editor.open(URI, LEVEL);
    editor.settled_hints(URI);
    editor.close(URI);
    let requests = editor.received.iter().filter(|message| message.get("method").is_some());
    let unanswered: Vec<Value> =
        requests.filter_map(|request| request.get("id").cloned()).collect();
    assert!(!unanswered.is_empty());
    for id in unanswered {
        editor.send(json!({"id": id, "result": null}));
    }
    editor.open(URI, LEVEL);
    assert_eq!(editor.settled_hints(URI), ["1: 3 pushes"]);
}

#[test]
fn a_client_that_offers_nothing_is_asked_nothing() {
    let mut editor = Editor::initialized(
        json!({"capabilities": {}, "initializationOptions": {"timeLimit": 0.25}}),
    );
    editor.open(URI, &endless_pack());
    editor.hints(URI);
    editor.request(
        "workspace/executeCommand",
        json!({"command": "soko.position", "arguments": [{"uri": URI, "line": 0, "wait": true}]}),
    );
    assert_eq!(editor.ask("documentSymbol", URI, json!({}))[0]["location"]["uri"], URI);
    assert!(
        editor.received.iter().all(|message| message.get("method").is_none()),
        "{:?}",
        editor.received
    );
}
