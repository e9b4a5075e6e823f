//! Long searches: bounds, refreshes, progress and settings.

use serde_json::{Value, json};

use super::client::{Editor, position, tile};
use super::editing::{LEVEL, URI};
use crate::common::hard_level;

const TWO_BOXES: &str = "#######\n#TBSB.#\n#....T#\n#######\n";
const CROSSING: &str = "......\n.B.BT.\n.S..T.\n......\n";

#[test]
fn several_boxes_get_a_count_or_a_proof_of_none() {
    let mut editor = Editor::start();
    editor.open(URI, &format!("{CROSSING}\n{TWO_BOXES}"));
    assert_eq!(editor.settled_hints(URI), ["0: 5 pushes", "5: unsolvable"]);
    editor.diagnostics(URI, &["unsolvable"]);
}

#[test]
fn a_limit_that_runs_out_gives_bounds() {
    let mut editor = Editor::with_settings(json!({"timeLimit": 0.1, "memoryLimit": 1}));
    editor.open(URI, &(1..6).map(hard_level).collect::<Vec<_>>().join("\n"));
    let hints = editor.settled_hints(URI);
    assert!(hints.len() == 5 && hints.iter().all(|hint| hint.contains(['≥', '–'])), "{hints:?}");
    editor.diagnostics(URI, &[]);
}

#[test]
fn edits_are_answered_while_a_hard_level_is_searched() {
    let mut editor = Editor::with_settings(json!({"timeLimit": 1000, "threads": 1}));
    editor.open(URI, &format!("{LEVEL}\n{CROSSING}\n{}", hard_level(1)));
    editor.ask("hover", URI, json!({"position": position((11, 0))}));
    editor.edit(URI, tile(2, 4), "#");
    editor.edit(URI, tile(5, 0), "#");
    let hints = editor.hints_when(URI, |hints| hints[..2] == ["1: unsolvable", "5: 5 pushes"]);
    assert!(hints[2].contains("solving…"), "{hints:?}");
}

#[test]
fn progress_is_shown_until_the_document_closes() {
    let mut editor = Editor::with_settings(json!({"timeLimit": 1000}));
    editor.open(URI, &hard_level(1));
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
    assert_eq!(wait_for_progress(&mut editor, "report")["message"], "1 level to go");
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
