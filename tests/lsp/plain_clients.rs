//! What the protocol owes to clients that support less, or more, than the server knows of.

use serde_json::{Value, json};

use super::client::{Editor, position, tile};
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
