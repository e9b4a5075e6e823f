//! The fewest moves, in the hover and in the source action.

use serde_json::{Value, json};

use super::client::{Editor, position, range};
use super::editing::URI;

const PACK: &str = "......\n.B.BT.\n.S..T.\n......\n\nSB.T\n";

fn actions(editor: &mut Editor, context: Value) -> Vec<Value> {
    let params = json!({"range": range((0, 0), (0, 0)), "context": context});
    let all = editor.ask("codeAction", URI, params).as_array().unwrap().clone();
    all.into_iter().filter(|action| action["kind"] == "source.recordSolutions").collect()
}

/// Hovers until the moves are proved, and gives the first line.
fn proved_heading(editor: &mut Editor, line: usize) -> String {
    let hover = || editor.ask("hover", URI, json!({"position": position((line, 0))}));
    let heading =
        |hover: Value| Some(hover["contents"]["value"].as_str()?.lines().next()?.to_owned());
    std::iter::repeat_with(hover).map_while(heading).find(|it| !it.contains('…')).unwrap()
}

#[test]
fn the_hover_says_that_the_moves_are_proved() {
    let mut editor = Editor::start();
    editor.open(URI, PACK);
    assert!(proved_heading(&mut editor, 0).ends_with(", 12 moves (proved fewest)"));
    assert!(proved_heading(&mut editor, 5).ends_with(", 2 moves (proved fewest)"));
}

#[test]
fn one_action_records_every_level_whether_the_editor_resolves_it_or_not() {
    let resolving = json!({"dataSupport": true, "resolveSupport": {"properties": ["edit"]}});
    for (mut code_action, resolves) in [(resolving, true), (json!({}), false)] {
        code_action["codeActionLiteralSupport"] = json!({});
        let mut editor = Editor::initialized(
            json!({"capabilities": {"textDocument": {"codeAction": code_action}}}),
        );
        editor.open(URI, PACK);
        for line in [0, 5] {
            proved_heading(&mut editor, line);
        }
        assert_eq!(actions(&mut editor, json!({"diagnostics": [], "triggerKind": 2})).len(), 0);
        assert_eq!(actions(&mut editor, json!({"diagnostics": []})).len(), usize::from(resolves));

        let listed = actions(&mut editor, json!({"diagnostics": [], "only": ["source"]})).remove(0);
        assert_eq!(listed["edit"].is_null(), resolves);
        let edits =
            editor.request("codeAction/resolve", listed)["edit"]["changes"][URI].to_string();
        assert!(
            ["Pushes: 5", "Pushes: 2", "Solution: RR"].iter().all(|line| edits.contains(line)),
            "{edits}"
        );
        // It has come before the edit.
        let report = editor.received.iter().find(|it| it["method"] == "window/showMessage");
        assert_eq!(report.unwrap()["params"]["message"], "Recorded 2 of 2 levels.");
    }
}

#[test]
fn only_a_level_file_or_an_untitled_document_is_given_its_first_record() {
    let mut editor = Editor::start();
    for (uri, is_taken) in [("untitled:Untitled-1", true), ("file:///levels", false)] {
        editor.open(uri, "SB.T\n");
        let reply =
            editor.command("soko.storeSolution", json!({"uri": uri, "line": 0, "moves": "rr"}));
        assert_eq!(reply["error"].is_null(), is_taken, "{reply}");
    }
}
