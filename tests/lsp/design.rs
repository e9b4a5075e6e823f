//! The design aids on the wire. Their claims are tested in `design`.

use serde_json::{Value, json};

use super::client::{Editor, position, tile};
use super::editing::URI;

const ROOM: &str = "######\n#....#\n#SB.T#\n#....#\n######\n";
/// Three boxes cannot leave a row with two targets.
const CROWDED_ROW: &str = ".T.T.B.B.B.\n...S..B..T.\n.T.........\n";

fn opened(text: &str) -> Editor {
    let mut editor = Editor::start();
    editor.open(URI, text);
    editor.settled_hints(URI);
    editor
}

fn actions(editor: &mut Editor, context: Value) -> Vec<Value> {
    let params = json!({"range": tile(1, 1), "context": context});
    editor.ask("codeAction", URI, params).as_array().unwrap().clone()
}

#[test]
fn the_stuck_boxes_are_marked_in_the_text_and_in_play() {
    let mut editor = opened(CROWDED_ROW);
    let explained = editor.wait_for(|editor| {
        let found = editor.current_diagnostics(URI)?.first()?;
        found["message"].as_str()?.contains("these 3 boxes").then(|| found.clone())
    });
    assert_eq!(explained["range"], tile(0, 5));
    assert_eq!(explained["relatedInformation"][1]["location"]["range"], tile(0, 9));
    let view = &editor.command("soko.position", json!({"uri": URI, "line": 0, "wait": true}));
    assert_eq!(view["result"]["stuck"], json!([[0, 5], [0, 7], [0, 9]]));
}

#[test]
fn a_hover_goes_on_to_the_count_with_a_wall() {
    let mut editor = opened("......\n.SB.T.\n..B.T.\n......\n");
    let hovers = std::iter::repeat_with(|| {
        let hover = editor.ask("hover", URI, json!({"position": position((1, 3))}));
        let lines = hover["contents"]["value"].as_str().unwrap().lines();
        lines.filter(|line| line.starts_with("Wall here")).collect::<String>()
    });
    let mut settled = hovers.filter(|line| !line.contains("solving…"));
    assert_eq!(settled.next().unwrap(), "Wall here: 6 pushes");
}

#[test]
fn an_aid_runs_only_when_its_kind_is_named() {
    let mut editor = opened(ROOM);
    let is_trim = |action: &Value| action["kind"] == "refactor.rewrite.trim";
    assert!(
        !actions(&mut editor, json!({"diagnostics": [], "triggerKind": 2})).iter().any(is_trim)
    );

    let listed = actions(&mut editor, json!({"diagnostics": [], "only": ["refactor"]}));
    let entry = listed.into_iter().find(is_trim).unwrap();
    assert_eq!(entry.get("edit"), None);
    let named = actions(&mut editor, json!({"diagnostics": [], "only": [entry["kind"]]}));
    assert_eq!(named[0]["title"], "Wall in 8 spare squares: still 2 pushes");

    editor.command("soko.rewrite", entry["command"]["arguments"][0].clone());
    assert_eq!(editor.sent("workspace/applyEdit")["edit"], named[0]["edit"]);
}

#[test]
fn an_aid_with_nothing_to_offer_says_why() {
    let mut editor = opened("#####\n#SBT#\n#####\n");
    let context = json!({"diagnostics": [], "only": ["refactor.rewrite.trim"]});
    assert!(actions(&mut editor, context).is_empty());
    assert_eq!(
        editor.sent("window/showMessage")["message"],
        "Trim the spare floor: no floor is spare"
    );
}
