//! `soko.lock` on the command line.

use std::fs;

use serde_json::json;

use super::Folder;

const SETTINGS: &str = "include = ['maps/*']\n";
const LANES: &str = "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n";

fn recorded_game() -> Folder {
    let folder = Folder::with(&[
        ("soko.toml", SETTINGS),
        ("maps/a.txt", LANES),
        ("maps/b.js", "levels = [['SB..T']];\n"),
        ("own.soko", "TBS\n"),
    ]);
    assert_eq!(folder.run("solve --write .").status, 0);
    folder
}

fn lock(folder: &Folder) -> String {
    fs::read_to_string(folder.path("soko.lock")).unwrap()
}

#[test]
fn it_takes_the_records_of_the_files_that_take_none() {
    let folder = recorded_game();
    insta::assert_snapshot!(lock(&folder), @r#######"
    # Written by soko. Commit it, and `soko check` holds each level to its record.
    format = 1
    levels = [

      { file = "maps/a.txt", board = "#####|#SBT#|#####", pushes = 1, solution = "R" },

      { file = "maps/a.txt", board = "######|#SB.T#|######", pushes = 2, solution = "RR" },

      { file = "maps/b.js", board = "SB..T", pushes = 3, solution = "RRR" },

    ]
    "#######);
    assert_eq!(fs::read_to_string(folder.path("maps/a.txt")).unwrap(), LANES);
    assert!(fs::read_to_string(folder.path("own.soko")).unwrap().contains("Pushes: 1"));
    let first = lock(&folder);
    assert_eq!(folder.run("solve --write .").stderr, "");
    assert_eq!(lock(&folder), first);
}

#[test]
fn a_shortcut_fails_the_check_until_it_is_recorded() {
    let folder = recorded_game();
    fs::write(folder.path("maps/a.txt"), LANES.replace("@$ .", " @$.")).unwrap();
    let run = folder.run("check --format json .");
    let message = "soko.lock says 2, but it can be solved in 1 push; mend the level or update the \
                   count with 'soko solve --write'";
    assert_eq!((run.status, run.column("line")), (1, json!([5])));
    assert_eq!(run.column("message"), json!([message]));
    folder.run("solve --write maps/a.txt");
    assert_eq!(folder.run("check --strict .").status, 0);
}

#[test]
fn only_a_write_of_the_whole_project_drops_the_records_of_a_file_that_is_gone() {
    let folder = recorded_game();
    fs::remove_file(folder.path("maps/b.js")).unwrap();
    for part in ["maps", "maps/a.txt", "--level 1 ."] {
        folder.run(&format!("solve --write {part}"));
        assert!(lock(&folder).contains("b.js"), "{part}");
    }
    folder.run("solve --write .");
    assert!(!lock(&folder).contains("b.js") && lock(&folder).contains("a.txt"));
}

#[test]
fn a_damaged_lock_is_named_once_and_left_alone() {
    let folder = recorded_game();
    let damaged = lock(&folder) + "=======\n";
    fs::write(folder.path("soko.lock"), &damaged).unwrap();
    for command in ["check .", "solve --write ."] {
        let run = folder.run(command);
        assert_eq!(
            (run.status, run.stderr.matches("soko.lock:").count()),
            (2, 1),
            "{}",
            run.stderr
        );
    }
    assert_eq!(lock(&folder), damaged);
}

#[test]
fn runs_that_write_at_once_lose_no_record() {
    let names = Vec::from_iter((0..6).map(|number| format!("maps/{number}.txt")));
    let files = names.iter().map(|name| (name.as_str(), LANES)).chain([("soko.toml", SETTINGS)]);
    let folder = Folder::with(&Vec::from_iter(files));
    let start = |name| folder.command(&format!("solve --write {name}")).spawn().unwrap();
    for run in Vec::from_iter(names.iter().map(start)) {
        assert!(run.wait_with_output().unwrap().status.success());
    }
    assert_eq!(lock(&folder).matches("board =").count(), 12);
}

#[test]
fn without_a_project_the_refusal_says_how_to_get_a_lock() {
    let folder = Folder::with(&[("a.txt", LANES), ("b.js", "levels = [['SB..T']];\n")]);
    let run = folder.run("solve --write a.txt b.js");
    assert_eq!((run.status, run.stderr.matches("soko.lock").count()), (2, 2), "{}", run.stderr);
    assert!(!folder.path("soko.lock").exists());
}

#[test]
fn a_level_that_has_lost_its_record_is_named_and_fails_a_strict_check() {
    let folder = recorded_game();
    fs::remove_file(folder.path("maps/a.txt")).unwrap();
    fs::write(folder.path("maps/renamed.txt"), LANES.replace("@$ .", " @$.")).unwrap();
    let run = folder.run("check maps/renamed.txt");
    assert!(run.status == 0 && run.stderr.contains("no record for level 2;"), "{}", run.stderr);
    assert_eq!(folder.run("check --strict maps/renamed.txt").status, 1);
}

#[test]
fn its_line_ends_are_kept() {
    let folder = recorded_game();
    fs::write(folder.path("soko.lock"), lock(&folder).replace('\n', "\r\n")).unwrap();
    fs::write(folder.path("maps/c.txt"), "SB...T\n").unwrap();
    folder.run("solve --write .");
    assert!(lock(&folder).contains("c.txt") && !lock(&folder).replace("\r\n", "").contains('\n'));
}
