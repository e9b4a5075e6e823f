//! Each request's shape on the wire. What the answers say is tested in `ide`.

use serde_json::{Value, json};

use super::client::{Editor, position, range, tile};
use super::editing::{LEVEL, URI};

fn opened(text: &str) -> Editor {
    let mut editor = Editor::start();
    editor.open(URI, text);
    editor.settled_hints(URI);
    editor
}

#[test]
fn only_a_client_that_asks_gets_an_image_in_its_hover() {
    for (asks, picture) in [(true, "](data:image/svg+xml;base64,"), (false, "#SB→→T#")] {
        let mut editor = Editor::initialized(json!({"capabilities": {
            "experimental": {"hoverPictures": asks},
            "textDocument": {"hover": {"contentFormat": ["markdown"]}},
        }}));
        editor.open(URI, LEVEL);
        let game = json!({"uri": URI, "line": 1, "wait": true});
        editor.command("soko.position", game);
        let hover = editor.ask("hover", URI, json!({"position": position((2, 3))}));
        let markdown = hover["contents"]["value"].as_str().unwrap();
        assert!(markdown.starts_with("**3 pushes**") && markdown.contains(picture), "{markdown}");
    }
}

#[test]
fn a_repair_is_a_quick_fix_of_its_diagnostic() {
    let mut editor = opened(&LEVEL.replace(".T", "#T"));
    let problems = editor.diagnostics(URI, &["unsolvable"]);
    let context = json!({"diagnostics": problems, "only": ["quickfix"]});
    let actions = editor.ask("codeAction", URI, json!({"range": tile(2, 2), "context": context}));
    assert_eq!(actions[0]["title"], "Remove this wall (row 2, column 5): 3 pushes");
    assert_eq!(actions[0]["diagnostics"], json!(problems));
    assert_eq!(actions[0]["edit"]["changes"][URI], json!([{"range": tile(2, 4), "newText": "."}]));
    assert!(actions.as_array().unwrap().iter().all(|action| action["kind"] == "quickfix"));
}

#[test]
fn a_client_that_resolves_gets_the_same_edits_when_it_chooses_and_only_for_the_same_text() {
    let levels = (1..10).map(|length| json!({"grid": [format!("SB{}T", ".".repeat(length))]}));
    let text = serde_json::to_string_pretty(&Vec::from_iter(levels)).unwrap();
    let menu = |editor: &mut Editor| {
        editor.open(URI, &text);
        editor.settled_hints(URI);
        let context = json!({"diagnostics": [], "only": ["refactor"]});
        let actions =
            editor.ask("codeAction", URI, json!({"range": tile(23, 7), "context": context}));
        actions.as_array().unwrap().clone()
    };
    let code_action = json!({
        "codeActionLiteralSupport": {},
        "dataSupport": true,
        "resolveSupport": {"properties": ["edit"]},
    });
    let mut resolving = Editor::initialized(json!({"capabilities": {
        "workspace": {"applyEdit": true},
        "textDocument": {"codeAction": code_action},
    }}));
    let listed = menu(&mut resolving);
    assert!(listed.iter().all(|action| action["edit"].is_null()));
    assert!(listed.iter().any(|action| action["kind"] == "refactor.rewrite.trim"));
    let resolve = |action: &Value| resolving.request("codeAction/resolve", action.clone());
    assert_eq!(listed.iter().map(resolve).collect::<Vec<_>>(), menu(&mut Editor::start()));

    let edit = |editor: &mut Editor| editor.edit(URI, range((0, 0), (0, 0)), " ");
    let reopen = |editor: &mut Editor| editor.open(URI, &text.replace("SB", "S.B"));
    for change in [&edit as &dyn Fn(&mut Editor), &reopen] {
        change(&mut resolving);
        let id = resolving.begin("codeAction/resolve", listed[0].clone());
        assert_eq!(resolving.reply(id)["error"]["code"], -32801);
    }
}

#[test]
fn a_lens_that_reaches_the_server_says_which_editors_play_and_draw() {
    let mut editor = opened(LEVEL);
    for lens in editor.ask("codeLens", URI, json!({})).as_array().unwrap() {
        let command = &lens["command"];
        let reply =
            editor.command(command["command"].as_str().unwrap(), command["arguments"][0].clone());
        let message = reply["error"]["message"].as_str().unwrap();
        assert!(message.contains("VS Code") && message.contains("Neovim"), "{message}");
    }
}

#[test]
fn levels_are_outlined_folded_and_formatted() {
    let mut editor = opened(&format!("{LEVEL}\nSB.T  \n"));
    let symbols = editor.ask("documentSymbol", URI, json!({}));
    assert_eq!(
        [&symbols[0]["name"], &symbols[0]["detail"], &symbols[1]["name"]],
        ["Hall", "7×3, 1 box, 3 pushes", "Level 2"]
    );
    assert_eq!(
        editor.ask("foldingRange", URI, json!({})),
        json!([{"startLine": 0, "endLine": 3, "kind": "region"}])
    );
    let edits =
        editor.ask("formatting", URI, json!({"options": {"tabSize": 4, "insertSpaces": true}}));
    assert_eq!(edits, json!([{"range": range((5, 4), (6, 0)), "newText": "\n"}]));
}

#[test]
fn a_token_delta_gives_the_same_as_asking_afresh() {
    let mut editor = opened(&format!("{LEVEL}\nSB.T\n"));
    let before = editor.ask("semanticTokens/full", URI, json!({}));
    let mut data = before["data"].as_array().unwrap().clone();
    assert_eq!(json!(data[..15]), json!([1, 0, 7, 0, 0, 1, 0, 1, 0, 0, 0, 1, 1, 2, 1]));

    editor.edit(URI, tile(2, 3), "#");
    let delta = editor.ask(
        "semanticTokens/full/delta",
        URI,
        json!({"previousResultId": before["resultId"]}),
    );
    let edit = &delta["edits"][0];
    let [start, count] =
        ["start", "deleteCount"].map(|field| edit[field].as_u64().unwrap() as usize);
    data.splice(start..start + count, edit["data"].as_array().unwrap().clone());
    assert_eq!(json!(data), editor.ask("semanticTokens/full", URI, json!({}))["data"]);
}

#[test]
fn a_lens_leads_to_a_game_that_can_be_stored() {
    let mut editor = opened(&format!("{LEVEL}\nS.B.\n"));
    let lenses = editor.ask("codeLens", URI, json!({}));
    let play = json!({"title": "Play", "command": "soko.play", "arguments": [{"uri": URI, "line": 1, "skip": 0}]});
    assert_eq!(lenses[0], json!({"range": range((1, 0), (1, 7)), "command": play}));
    let titles = lenses.as_array().unwrap().iter().map(|lens| &lens["command"]["title"]);
    assert!(titles.eq(["Play", "Draw", "Draw"]));

    let mut run = |command: &str, line: usize, moves: &str| {
        editor.command(command, json!({"uri": URI, "line": line, "moves": moves, "wait": true}))
    };
    assert_eq!(run("soko.position", 0, "r")["result"]["label"], "2 pushes left");
    assert_eq!(run("soko.position", 3, "rrr")["result"]["state"], "solved");
    assert_eq!(run("soko.position", 5, "").get("result"), Some(&Value::Null));
    let edit = &run("soko.storeSolution", 1, "rrr")["result"]["changes"][URI][0];
    assert_eq!(edit["newText"].as_str().unwrap().trim(), "Solution: RRR");
    assert!(
        run("soko.storeSolution", 1, "r")["error"]["message"]
            .as_str()
            .unwrap()
            .contains("finished game")
    );
}

#[test]
fn each_of_several_levels_on_a_line_has_a_lens_that_plays_it() {
    let mut editor = Editor::start();
    editor.open(URI, r#"[["SBT"], ["SB."], ["SB.T"]]"#);
    let lenses = editor.ask("codeLens", URI, json!({}));
    let commands = lenses.as_array().unwrap().iter().map(|lens| &lens["command"]);
    let rows = commands.filter(|command| command["title"] == "Play").map(|command| {
        let argument = &command["arguments"][0];
        let view = &editor.command("soko.position", argument.clone())["result"];
        assert_eq!(view["skip"], argument["skip"]);
        view["rows"].clone()
    });
    assert_eq!(rows.collect::<Vec<_>>(), [json!(["SBT"]), json!(["SB.T"])]);
}
