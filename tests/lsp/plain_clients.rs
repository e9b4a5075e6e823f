//! What the protocol owes to clients that support less, or more, than the server knows of.

use serde_json::{Value, json};

use super::client::{Editor, position, range, tile};
use super::editing::{LEVEL, URI};

fn with_capabilities(capabilities: Value) -> Editor {
    Editor::initialized(json!({"capabilities": capabilities}))
}

#[test]
fn an_unknown_request_with_a_dollar_sign_is_answered() {
    let mut editor = Editor::start();
    let id = editor.begin("$/unknown", json!({}));
    assert_eq!(editor.reply(id)["error"]["code"], -32601);
}

#[test]
fn the_hover_is_in_the_first_format_that_both_sides_know() {
    for (formats, kind, title) in [
        (json!(["asciidoc", "markdown"]), "markdown", "`Hall`"),
        (json!(["plaintext", "markdown"]), "plaintext", "· Hall"),
        (Value::Null, "plaintext", "· Hall"),
    ] {
        let capabilities = json!({"textDocument": {"hover": {"contentFormat": formats}}});
        let mut editor =
            Editor::initialized(json!({"capabilities": capabilities, "trace": "whispered"}));
        editor.open(URI, LEVEL);
        let hover = &editor.ask("hover", URI, json!({"position": position((1, 0))}))["contents"];
        let text = hover["value"].as_str().unwrap();
        assert!(hover["kind"] == kind && text.contains(title), "{hover}");
        assert_eq!(text.contains(['`', '*']), kind == "markdown");
    }
}

#[test]
fn a_later_symbol_kind_goes_only_to_a_client_that_lists_kinds() {
    for (declared, kind) in [(json!({}), 5), (json!({"symbolKind": {"valueSet": [23]}}), 23)] {
        let mut editor = with_capabilities(json!({"textDocument": {"documentSymbol": declared}}));
        editor.open(URI, LEVEL);
        assert_eq!(editor.ask("documentSymbol", URI, json!({}))[0]["kind"], kind);
    }
}

#[test]
fn without_literals_an_action_is_a_command_that_the_server_applies() {
    let mut editor = with_capabilities(json!({"workspace": {"applyEdit": true}}));
    editor.open(URI, "#SB?T#\n");
    let params = json!({"range": tile(0, 3), "context": {"diagnostics": []}});
    let second = editor.ask("codeAction", URI, params)[1].clone();
    assert_eq!(second["title"], "Replace with '#'");
    editor.command(second["command"].as_str().unwrap(), second["arguments"][0].clone());
    let edits = &editor.sent("workspace/applyEdit")["edit"]["changes"][URI];
    assert_eq!(*edits, json!([{"range": tile(0, 3), "newText": "#"}]));
}

fn endless_search() -> Editor {
    let settings = json!({"timeLimit": 1e6});
    let mut editor =
        Editor::initialized(json!({"capabilities": {}, "initializationOptions": settings}));
    editor.open(URI, &crate::common::hard_level(1));
    editor
}

#[test]
fn a_client_that_cannot_refresh_gets_its_hint_when_the_search_ends() {
    let mut editor = endless_search();
    let params = json!({"textDocument": {"uri": URI}, "range": range((0, 0), (99, 0))});
    let id = editor.begin("textDocument/inlayHint", params);
    // The outline waits as long as the hint of any other client would.
    editor.ask("documentSymbol", URI, json!({}));
    editor.notify("workspace/didChangeConfiguration", json!({"settings": {"timeLimit": 0}}));
    let label = &editor.reply(id)["result"][0]["label"];
    assert!(label.as_str().unwrap().ends_with("pushes"), "{label}");
}

#[test]
fn its_wait_ends_at_the_next_edit() {
    let mut editor = endless_search();
    let params = json!({"textDocument": {"uri": URI}, "range": range((0, 0), (99, 0))});
    let id = editor.begin("textDocument/inlayHint", params);
    editor.edit(URI, range((99, 0), (99, 0)), "\n");
    assert!(editor.reply(id)["result"][0]["label"].as_str().unwrap().ends_with("solving…"));
}
