//! `soko.toml` in the editor.

use std::fs;

use serde_json::json;
use tempfile::TempDir;
use tower_lsp::lsp_types::Url;

use super::client::Editor;
use crate::common::{GAME, MAP, OPEN};

struct Project(TempDir);

impl Project {
    fn with(settings: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.save(settings);
        project
    }

    /// In one step, so that the server never sees half of it.
    fn save(&self, settings: &str) {
        fs::write(self.0.path().join("new"), settings).unwrap();
        fs::rename(self.0.path().join("new"), self.0.path().join("soko.toml")).unwrap();
    }

    fn uri(&self, file: &str) -> String {
        Url::from_file_path(self.0.path().join(file)).unwrap().into()
    }
}

#[test]
fn a_change_applies_without_a_restart_or_a_notice() {
    let (project, mut editor) = (Project::with(""), Editor::start());
    let (map, open) = (project.uri("maps/é 1.txt"), project.uri("a.sok"));
    editor.open(&map, MAP);
    editor.open(&open, OPEN);
    editor.diagnostics(&map, &["no-levels"]);
    editor.diagnostics(&open, &["open-wall"]);

    project.save(GAME);
    editor.hints_when(&map, |hints| hints == ["0: 2 pushes"]);
    editor.diagnostics(&map, &[]);
    editor.diagnostics(&open, &[]);
    assert_eq!(
        editor.command("soko.drawing", json!({"uri": open, "line": 0}))["result"]["problems"],
        json!([])
    );
}

#[test]
fn a_mistake_is_marked_in_both_files_and_the_last_good_settings_stay() {
    let (project, mut editor) = (Project::with(GAME), Editor::start());
    let (map, settings) = (project.uri("maps/a.txt"), project.uri("soko.toml"));
    editor.open(&map, MAP);
    editor.diagnostics(&map, &[]);

    project.save(&GAME.replace("'x'", "'W'"));
    let shown = editor.diagnostics(&map, &["bad-settings"]);
    assert!(
        shown[0]["message"].as_str().unwrap().contains("soko.toml:10:10: 'W' cannot be target")
    );
    let marks = |editor: &Editor| Some(editor.published.get(&settings)?["diagnostics"].clone());
    assert_eq!(editor.wait_for(marks)[0]["range"]["start"], json!({"line": 9, "character": 9}));
    assert_eq!(editor.settled_hints(&map), ["0: 2 pushes"]);
    let failure = editor.command("soko.isIncluded", json!({"uri": map}))["error"].clone();
    assert_eq!(failure["message"], shown[0]["message"]);

    project.save(GAME);
    editor.diagnostics(&map, &[]);
    editor.wait_for(|editor| marks(editor).filter(|marks| *marks == json!([])));
}

#[test]
fn a_plugin_is_told_which_files_are_included() {
    let (project, mut editor) = (Project::with(GAME), Editor::start());
    let uris = [project.uri("maps/a.txt"), project.uri("a.txt"), "untitled:maps/a.txt".to_owned()];
    let answers =
        uris.map(|uri| editor.command("soko.isIncluded", json!({"uri": uri}))["result"].clone());
    assert_eq!(answers, [true, false, false]);
}

#[test]
fn drawing_and_play_speak_the_legend() {
    let (project, mut editor) = (Project::with(GAME), Editor::start());
    let uri = project.uri("maps/a.txt");
    editor.open(&uri, MAP);
    let mut paint = |tile, column| {
        editor.command(
            "soko.paint",
            json!({"uri": uri, "line": 0, "tile": tile, "squares": [[1, column]]}),
        )
    };
    assert_eq!(paint("target", 3)["result"]["changes"][&uri][0]["newText"], "x");
    assert!(paint("box", 4)["error"]["message"].as_str().unwrap().contains("no box-on-target"));
    let played = editor.command("soko.position", json!({"uri": uri, "line": 0, "moves": "rr"}));
    assert_eq!([&played["result"]["rows"][1], &played["result"]["state"]], ["#..S*#", "solved"]);
}
