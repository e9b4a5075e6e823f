//! Drawing, and finding a level.

use serde_json::{Value, json};

use super::client::{Editor, tile};
use super::editing::{LEVEL, URI};

#[test]
fn a_stroke_is_an_edit_that_the_view_follows() {
    let mut editor = Editor::start();
    editor.open(URI, "Title: Hall\n#SB..#\n");
    let level = json!({"uri": URI, "line": 1, "wait": true});
    let view = &editor.command("soko.drawing", level.clone())["result"];
    assert_eq!([&view["label"], &view["places"][0][4]], [&Value::Null, &json!([1, 4])]);

    let stroke = json!({"uri": URI, "line": 1, "tile": "target", "squares": [[0, 4]]});
    let edits = &editor.command("soko.paint", stroke)["result"]["changes"][URI];
    assert_eq!(*edits, json!([{"range": tile(1, 4), "newText": "T"}]));
    editor.edit(URI, tile(1, 4), "T");
    let view = &editor.command("soko.drawing", level)["result"];
    assert_eq!([&view["label"], &view["version"]], [&json!("2 pushes"), &json!(2)]);
}

#[test]
fn an_edit_carries_its_version_to_an_editor_that_takes_it() {
    let workspace = json!({"workspaceEdit": {"documentChanges": true}});
    let mut editor = Editor::initialized(json!({"capabilities": {"workspace": workspace}}));
    editor.open(URI, "SB..T\n");
    editor.edit(URI, tile(0, 2), "#");
    let stroke = json!({"uri": URI, "line": 0, "tile": "floor", "squares": [[0, 2]]});
    let change = json!({
        "textDocument": {"uri": URI, "version": 2},
        "edits": [{"range": tile(0, 2), "newText": "."}],
    });
    assert_eq!(
        editor.command("soko.paint", stroke)["result"],
        json!({"documentChanges": [change]})
    );
}

#[test]
fn a_stroke_that_cannot_be_made_says_why() {
    let mut editor = Editor::start();
    editor.open(URI, LEVEL);
    for (tile, row, cause) in [("lava", 0, "lava"), ("wall", i32::MIN, "too large")] {
        let stroke = json!({"uri": URI, "line": 1, "tile": tile, "squares": [[row, 0]]});
        let reply = editor.command("soko.paint", stroke);
        assert!(reply["error"]["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn a_new_level_comes_with_its_line() {
    let mut editor = Editor::start();
    editor.open(URI, LEVEL);
    let added = &editor.command("soko.addLevel", json!({"uri": URI, "line": 1}))["result"];
    let edit = &added["edit"]["changes"][URI][0];
    editor.edit(URI, edit["range"].clone(), edit["newText"].as_str().unwrap());
    assert_eq!(editor.settled_hints(URI)[1], format!("{}: 2 pushes", added["line"]));
}

#[test]
fn no_level_is_added_after_the_end_of_a_container() {
    let mut editor = Editor::start();
    for text in ["[{\"grid\": [\"SB.T\"]}]\n\n\n", "1 3\nSBT\n0 0\n"] {
        editor.open(URI, text);
        let reply = editor.command("soko.addLevel", json!({"uri": URI, "line": 3}));
        assert!(reply["error"]["message"].as_str().unwrap().contains("no place"), "{reply}");
    }
}

#[test]
fn a_level_is_found_by_nearness_or_by_its_rows() {
    let mut editor = Editor::start();
    editor.open(URI, "; A pack\n\n\nTitle: A\nSBT\n\n\n\nTitle: B\nSB.T\n\n");
    let mut title = |mut level: Value| {
        level["uri"] = json!(URI);
        let [played, drawn] = ["soko.position", "soko.drawing"]
            .map(|command| editor.command(command, level.clone())["result"]["title"].clone());
        assert_eq!(played, drawn);
        played
    };
    let nearest = [0, 5, 6, 7, 11].map(|line| title(json!({"line": line, "nearest": true})));
    assert_eq!(nearest, ["A", "A", "A", "B", "B"]);
    assert_eq!(title(json!({"line": 6})), Value::Null);
    assert_eq!(title(json!({"line": 4, "start": ["SB.T"]})), "B");
    assert_eq!(title(json!({"line": 4, "start": ["SB...T"]})), "A");
}

#[test]
fn a_patch_says_where_the_board_has_gone() {
    let mut editor = Editor::start();
    editor.open(URI, "#SBT#\n");
    let patch = json!({"uri": URI, "line": 0, "row": 0, "column": 0, "rows": [" "]});
    let result = &editor.command("soko.patch", patch)["result"];
    assert_eq!(result["origin"], json!([0, -1]));
    assert_eq!(result["edit"]["changes"][URI][0]["newText"], "S");
}

#[test]
fn a_pack_is_listed_a_page_at_a_time() {
    let mut editor = Editor::start();
    editor.open(URI, "SBT\n\nTitle: Two\nSB.T\n\nSB..\n");
    let mut page = |first, count| {
        let page = json!({"uri": URI, "first": first, "count": count, "wait": true});
        editor.command("soko.levels", page)["result"].take()
    };
    let two = json!({
        "title": "Two", "line": 3, "skip": 0, "number": 2, "total": 3, "rows": ["SB.T"], "label": "2 pushes",
    });
    assert_eq!(page(2, 1), json!([two]));
    assert_eq!([&page(2, 9)[1]["label"], &page(4, 9)], [&Value::Null, &json!([])]);
}

#[test]
fn the_map_and_the_estimate_are_there_for_the_asking() {
    let mut editor = Editor::start();
    editor.open(URI, "....\nSB.T\n....\n....\n\nSB#T\n");
    let level = |line| json!({"uri": URI, "line": line, "wait": true});
    let map = editor.command("soko.whatIf", level(0))["result"].take();
    let effects = map["squares"].as_array().unwrap();
    assert_eq!((&map["settled"], effects.len()), (&json!(true), 13));
    assert_eq!(effects[0], json!({"row": 0, "column": 0, "label": "2 pushes", "more": 0}));
    assert_eq!(effects[4], json!({"row": 1, "column": 2, "label": "4 pushes", "more": 2}));
    let estimates =
        [0, 5].map(|line| editor.command("soko.difficulty", level(line))["result"].take());
    assert!(estimates[0].is_u64() && estimates[1].is_null(), "{estimates:?}");
}
