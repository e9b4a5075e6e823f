//! An editor knows a document only by its own spelling of the URI.

use serde_json::json;

use super::client::{Editor, tile};

/// Several of these are one URL to a browser, and the last two are none.
const URIS: [&str; 12] = [
    "file:///nas/a.soko",
    "file:////nas/a.soko",
    "file://localhost/nas/a.soko",
    "file:/nas/b/../a.soko",
    "FILE:///nas/a.soko",
    "file:///c%3A/a.soko",
    "file:///C|/a.soko",
    "file:///é 1.soko#part one",
    "file:///a.soko#soko-verbatim=YQ",
    "untitled:Über-1",
    "file://wsl%20host/a.soko",
    "sftp://host:path/a.soko",
];

#[test]
fn every_uri_is_its_own_document_and_comes_back_as_it_was_sent() {
    let code_action =
        json!({"codeActionLiteralSupport": {}, "resolveSupport": {"properties": ["edit"]}});
    let mut editor =
        Editor::initialized(json!({"capabilities": {"textDocument": {"codeAction": code_action}}}));
    for (line, uri) in URIS.into_iter().enumerate() {
        editor.open(uri, &format!("{}#SB?T#\n", "\n".repeat(line)));
    }
    for (line, uri) in URIS.into_iter().enumerate() {
        let slip = tile(line, 3);
        assert_eq!(editor.diagnostics(uri, &["unknown-tile"])[0]["range"], slip);
        assert_eq!(editor.ask("documentSymbol", uri, json!({}))[0]["location"]["uri"], uri);
        let params = json!({"range": slip, "context": {"diagnostics": []}});
        let offer = editor.ask("codeAction", uri, params)[0].clone();
        let resolved = editor.request("codeAction/resolve", offer);
        assert_eq!(resolved["edit"]["changes"][uri][0]["range"], slip, "{uri}");
        editor.close(uri);
    }
}
