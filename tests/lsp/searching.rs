//! Searches on real threads: refreshes, progress and settings. Their budgets are tested in `workspace`.

use serde_json::{Value, json};

use super::client::Editor;
use super::editing::URI;
use crate::common::hard_level;

const TWO_BOXES: &str = "#######\n#TBSB.#\n#....T#\n#######\n";
const CROSSING: &str = "......\n.B.BT.\n.S..T.\n......\n";

/// More work than any solver does while a test runs, however many of the levels it can prove.
pub fn endless_pack() -> String {
    (0..40).map(hard_level).collect::<Vec<_>>().join("\n")
}

#[test]
fn several_boxes_get_a_count_or_a_proof_of_none() {
    let mut editor = Editor::start();
    editor.open(URI, &format!("{CROSSING}\n{TWO_BOXES}"));
    assert_eq!(editor.settled_hints(URI), ["0: 5 pushes", "5: unsolvable"]);
    editor.diagnostics(URI, &["unsolvable"]);
}

#[test]
fn progress_is_shown_until_the_document_closes() {
    let mut editor = Editor::with_settings(json!({"timeLimit": 1000}));
    editor.open(URI, &endless_pack());
    let wait_for_progress = |editor: &mut Editor, kind: &str| -> Value {
        let is_wanted = |value: &&Value| value["kind"] == kind;
        editor.wait_for(|editor| {
            editor
                .received
                .iter()
                .map(|message| &message["params"]["value"])
                .find(is_wanted)
                .cloned()
        })
    };
    let report = wait_for_progress(&mut editor, "report");
    assert!(report["message"].as_str().unwrap().ends_with(" to go"), "{report}");
    editor.close(URI);
    wait_for_progress(&mut editor, "end");
}

#[test]
fn settings_apply_without_a_restart_whether_pushed_or_fetched() {
    for pushed in [json!({"soko": {"timeLimit": 30}}), Value::Null] {
        let mut editor = Editor::with_settings(json!({"timeLimit": 0}));
        editor.open(URI, CROSSING);
        assert!(editor.settled_hints(URI)[0].contains('≥'));
        editor.settings = json!({"timeLimit": 30});
        editor.notify("workspace/didChangeConfiguration", json!({"settings": pushed}));
        editor.hints_when(URI, |hints| hints == ["0: 5 pushes"]);
    }
}
