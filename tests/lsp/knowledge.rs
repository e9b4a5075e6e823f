//! What is known without a search, which a time limit of 0 shows.

use std::rc::Rc;

use serde_json::{Value, json};

use super::client::{Editor, range, tile};
use super::editing::URI;

/// Eight pushes, though the first look allows five.
const LEVEL: &str = ".......\nSB.T...\n.B.....\n......T\n.......\n";

fn hint_after(editor: &mut Editor, range: Value, text: &str) -> String {
    editor.edit(URI, range, text);
    editor.settled_hints(URI).concat()
}

#[test]
fn a_stored_solution_is_an_upper_bound_at_once() {
    let mut editor = Editor::with_settings(json!({"timeLimit": 0}));
    editor.open(URI, &format!("{LEVEL}Solution: RRlDldRRRRR\n"));
    assert_eq!(editor.settled_hints(URI), ["0: 5–8 pushes"]);
}

#[test]
fn a_proof_carries_across_edits_and_the_malformed_states_between_them() {
    let mut editor = Editor::with_settings(json!({"cache": false}));
    editor.open(URI, LEVEL);
    assert_eq!(editor.settled_hints(URI), ["0: 8 pushes"]);
    editor.settings = json!({"timeLimit": 0});
    editor.notify("workspace/didChangeConfiguration", json!({"settings": editor.settings}));

    assert_eq!(hint_after(&mut editor, tile(0, 6), ""), "");
    assert_eq!(hint_after(&mut editor, range((0, 6), (0, 6)), "#"), "0: 8 pushes");
    assert_eq!(hint_after(&mut editor, tile(1, 2), "#"), "0: ≥ 8 pushes");
    assert_eq!(hint_after(&mut editor, range((0, 0), (5, 0)), ""), "");
    let mirrored: Vec<String> = LEVEL.lines().map(|row| row.chars().rev().collect()).collect();
    assert_eq!(hint_after(&mut editor, range((0, 0), (0, 0)), &mirrored.join("\n")), "0: 8 pushes");
    assert_eq!(editor.cache.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_verdict_outlives_the_server_unless_the_cache_is_off() {
    let mut first = Editor::start();
    first.open(URI, LEVEL);
    assert_eq!(first.settled_hints(URI), ["0: 8 pushes"]);
    first.wait_for_cache();
    let cache = Rc::clone(&first.cache);
    drop(first);
    for (uses_cache, hint) in [(true, "0: 8 pushes"), (false, "0: ≥ 5 pushes")] {
        let mut editor =
            Editor::with_cache(json!({"timeLimit": 0, "cache": uses_cache}), Rc::clone(&cache));
        editor.open(URI, LEVEL);
        assert_eq!(editor.settled_hints(URI), [hint]);
    }
}

#[test]
fn a_stored_solution_serves_a_twin_that_comes_before_it() {
    let mut editor = Editor::with_settings(json!({"timeLimit": 0}));
    let upside_down: Vec<_> = LEVEL.lines().rev().collect();
    editor.open(URI, &format!("{}\n\n{LEVEL}Solution: RRlDldRRRRR\n", upside_down.join("\n")));
    assert_eq!(editor.settled_hints(URI), ["0: 5–8 pushes", "6: 5–8 pushes"]);
}
