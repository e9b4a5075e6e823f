//! `soko.lock` in the editor.

use std::fs;

use serde_json::{Value, json};

use super::client::{Editor, range, tile};
use super::project::Project;

const LANES: &str = "SB.T\n\nS.B..T\n";

fn lock(project: &Project) -> String {
    fs::read_to_string(project.0.path().join("soko.lock")).unwrap()
}

/// Carries out the action of this kind on a line, and gives its title.
fn take_action(editor: &mut Editor, uri: &str, line: usize, kind: &str) -> Value {
    let context = json!({"diagnostics": [], "only": [kind]});
    let offered =
        editor.ask("codeAction", uri, json!({"range": tile(line, 0), "context": context}));
    let mut actions = offered.as_array().unwrap().iter();
    let action = actions.find(|action| action["command"]["command"] == "soko.record").unwrap();
    editor.command("soko.record", action["command"]["arguments"][0].clone());
    action["title"].clone()
}

#[test]
fn actions_write_it_and_typing_is_checked_against_it() {
    let project = Project::with("");
    let uri = project.uri("a.dat");
    let mut editor = Editor::start();
    editor.open(&uri, LANES);
    editor.settled_hints(&uri);
    take_action(&mut editor, &uri, 0, "source.recordSolutions");
    assert_eq!(editor.sent("window/showMessage")["message"], "Recorded 2 of 2 levels.");
    assert!(lock(&project).contains("pushes = 3, solution = \"rRRR\""));

    editor.edit(&uri, range((2, 1), (2, 4)), "..B");
    editor.diagnostics(&uri, &["pushes-mismatch"]);
    assert_eq!(take_action(&mut editor, &uri, 2, "quickfix"), "Record 2 pushes in soko.lock");
    editor.diagnostics(&uri, &[]);
    assert!(lock(&project).contains("pushes = 2, solution = \"rrRR\""));
}

#[test]
fn a_finished_game_is_stored_in_it_and_can_be_watched() {
    let project = Project::with("");
    let uri = project.uri("a.dat");
    let mut editor = Editor::start();
    editor.open(&uri, LANES);
    let edit =
        editor.command("soko.storeSolution", json!({"uri": uri, "line": 0, "moves": "rlrr"}));
    assert!(!edit.to_string().contains("newText"), "{edit}");
    assert!(lock(&project).contains("played = [\"RlrR\"]"));
    assert_eq!(
        editor.command("soko.solutions", json!({"uri": uri, "line": 0}))["result"][0]["moves"],
        "RlrR"
    );
}

#[test]
fn a_damaged_one_is_marked_and_never_overwritten() {
    let project = Project::with("include = ['a.dat']");
    fs::write(project.0.path().join("soko.lock"), "<<<<<<< HEAD\n").unwrap();
    let uri = project.uri("a.dat");
    let mut editor = Editor::start();
    editor.open(&uri, LANES);
    editor.diagnostics(&uri, &["bad-settings"]);
    assert_eq!(editor.command("soko.isIncluded", json!({"uri": uri}))["result"], true);
    let refusal = editor.command("soko.record", json!({"uri": uri}));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("soko.lock:1:"));
    assert_eq!(lock(&project), "<<<<<<< HEAD\n");
}
