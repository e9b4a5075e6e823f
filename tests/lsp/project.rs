//! `soko.toml` in the editor.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use tower_lsp::lsp_types::Url;

use super::client::Editor;
use crate::common::{GAME, MAP, OPEN};

pub struct Project(pub TempDir);

impl Project {
    pub fn with(settings: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.save(settings);
        project
    }

    /// In one step, so that the server never sees half of it.
    fn save(&self, settings: &str) {
        fs::write(self.0.path().join("new"), settings).unwrap();
        fs::rename(self.0.path().join("new"), self.0.path().join("soko.toml")).unwrap();
    }

    fn report_change(&self, editor: &mut Editor) {
        let changes = json!([{"uri": self.uri("soko.toml"), "type": 2}]);
        editor.notify("workspace/didChangeWatchedFiles", json!({"changes": changes}));
    }

    /// Waits until the `soko.toml` has so many marks, and gives them.
    fn marks(&self, editor: &mut Editor, count: usize) -> Vec<Value> {
        let uri = self.uri("soko.toml");
        editor.wait_for(|editor| {
            let marks = editor.published.get(&uri)?["diagnostics"].as_array()?;
            (marks.len() == count).then(|| marks.clone())
        })
    }

    pub fn uri(&self, file: &str) -> String {
        Url::from_file_path(self.0.path().join(file)).unwrap().into()
    }
}

#[test]
fn a_change_applies_when_any_document_is_saved() {
    let project = Project::with("");
    let mut editor = Editor::start();
    let map = project.uri("maps/é 1.txt");
    let open = project.uri("a.sok");
    editor.open(&map, MAP);
    editor.open(&open, OPEN);
    editor.diagnostics(&map, &["no-levels"]);
    editor.diagnostics(&open, &["open-wall"]);

    project.save(GAME);
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": open}}));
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
    let project = Project::with(GAME);
    let mut editor = Editor::start();
    let map = project.uri("maps/a.txt");
    editor.open(&map, MAP);
    editor.diagnostics(&map, &[]);

    project.save(&GAME.replace("'x'", "'W'"));
    project.report_change(&mut editor);
    let shown = editor.diagnostics(&map, &["bad-settings"]);
    let message = shown[0]["message"].as_str().unwrap();
    assert!(message.starts_with("'W' cannot be target") && message.ends_with("soko.toml:10:10)"));
    let marks = project.marks(&mut editor, 1);
    assert_eq!(marks[0]["range"]["start"], json!({"line": 9, "character": 9}));
    assert_eq!(editor.settled_hints(&map), ["0: 2 pushes"]);
    let failure = editor.command("soko.isIncluded", json!({"uri": map}))["error"].clone();
    assert_eq!(failure["message"], message);

    project.save(GAME);
    project.report_change(&mut editor);
    editor.diagnostics(&map, &[]);
    project.marks(&mut editor, 0);
}

#[test]
fn a_mistake_is_marked_with_no_level_file_open_until_it_is_mended_or_deleted() {
    let project = Project::with("alow = []");
    let mut editor = Editor::start();
    let question = json!({"uri": project.uri("a.txt")});
    editor.command("soko.isIncluded", question.clone());
    let marks = project.marks(&mut editor, 1);
    assert!(marks[0]["message"].as_str().unwrap().starts_with("unknown field 'alow'"));
    project.save("");
    editor.command("soko.isIncluded", question);
    project.marks(&mut editor, 0);

    project.save("allow = 1");
    project.report_change(&mut editor);
    project.marks(&mut editor, 1);
    fs::remove_file(project.0.path().join("soko.toml")).unwrap();
    project.report_change(&mut editor);
    project.marks(&mut editor, 0);
}

#[test]
fn a_client_that_can_watch_files_is_asked_to() {
    let workspace = json!({"didChangeWatchedFiles": {"dynamicRegistration": true}});
    let mut editor = Editor::initialized(json!({"capabilities": {"workspace": workspace}}));
    let registration = &editor.sent("client/registerCapability")["registrations"][0];
    assert_eq!(registration["registerOptions"]["watchers"][0]["globPattern"], "**/soko.toml");
}

#[test]
fn a_plugin_is_told_which_files_are_included() {
    let project = Project::with(GAME);
    let mut editor = Editor::start();
    let uris = [project.uri("maps/a.txt"), project.uri("a.txt"), "untitled:maps/a.txt".to_owned()];
    let answers =
        uris.map(|uri| editor.command("soko.isIncluded", json!({"uri": uri}))["result"].clone());
    assert_eq!(answers, [true, false, false]);
}

#[test]
fn drawing_and_play_speak_the_legend() {
    let project = Project::with(GAME);
    let mut editor = Editor::start();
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
