//! `soko solve --write`

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use super::{Folder, GOOD, TWO_BOXES, UNSOLVABLE};

/// What the file holds after a run, and what the run said on standard error.
fn written(name: &str, content: &[u8], flags: &str) -> (Vec<u8>, String) {
    let folder = Folder::with(&[(name, content)]);
    let run = folder.run(&format!("solve --write {name}{flags}"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    (fs::read(folder.path(name)).unwrap(), format!("{}[exit status {}]", run.stderr, run.status))
}

#[test]
fn every_result_is_recorded_and_a_second_run_changes_nothing() {
    let pack =
        [GOOD, UNSOLVABLE, "SX.T\n", TWO_BOXES, "SB.T\nPushes: 9\nSolution: RlrR\n"].join("\n");
    let (once, said) = written("a.soko", pack.as_bytes(), "");
    assert_snapshot!(format!("{}{said}", str::from_utf8(&once).unwrap()));
    assert_eq!(written("a.soko", &once, "").0, once);
}

#[test]
fn the_encoding_and_the_line_ends_are_kept() {
    let encoded = |text: &str| {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        [encoding_rs::WINDOWS_1252.encode(text).0.into_owned(), utf16]
    };
    let before = "Title: Café déjà vu\r\nSB.T\r\n";
    let after = format!("{before}Pushes: 2\r\nSolution: RR\r\n");
    assert_eq!(encoded(before).map(|file| written("a.soko", &file, "").0), encoded(&after));
}

#[test]
fn only_the_chosen_level_is_written() {
    assert_eq!(
        written("a.soko", b"SBT\n\nSBT\n", " --level 2").0,
        b"SBT\n\nSBT\nPushes: 1\nSolution: R\n"
    );
}

#[test]
fn a_count_that_is_not_proved_is_not_written_and_a_stored_solution_stays() {
    let level = b".......\nSB.T...\n.B.....\n......T\n.......\nSolution: RRlDldRRRRR\n";
    assert_eq!(
        written("a.soko", level, " --time-limit 0"),
        (level.into(), "[exit status 0]".into())
    );
}

#[test]
fn what_has_no_place_for_results_is_refused_with_the_cause() {
    let grid = br#"[["S","B","T"]]"#;
    let (content, said) = written("a.json", grid, "");
    assert_eq!(content, grid);
    assert!(
        said.contains("since this kind of file has no place for it") && said.ends_with("2]"),
        "{said}"
    );
    let piped = Folder::with(&[("a.soko", "")]).run("solve --write -");
    assert!(piped.status == 2 && piped.stderr.contains("standard input cannot be changed"));
}

#[test]
fn a_bare_solution_is_replaced_only_when_that_is_asked_for() {
    let broken = b"SB.T\nPushes: 2\nSolution: RL\n";
    assert_eq!(written("a.soko", broken, "").0, [broken, &b"Solution by soko: RR\n"[..]].concat());
    assert_eq!(written("a.soko", broken, " --replace").0, b"SB.T\nPushes: 2\nSolution: RR\n");
    assert_eq!(super::on(GOOD, "solve --replace").status, 2);
}

#[test]
fn the_objective_may_be_the_fewest_moves() {
    let folder = Folder::with(&[("a.soko", super::SHORT_CUT)]);
    assert_eq!(folder.run("solve --write --objective moves a.soko").status, 0);
    let stored = folder.run("solve --objective moves --time-limit 0 --format json a.soko");
    assert_eq!(stored.column("moves"), json!([10]));
    assert_eq!(folder.run("check a.soko").status, 0);
}

#[test]
fn a_board_that_comes_twice_gets_the_best_of_both() {
    let (board, solution) = (".....\nSB.T.\n.B.T.\n", "Solution: RRlldRR\n");
    let pack = format!("{board}{solution}\n{board}");
    let (content, _) = written("a.soko", pack.as_bytes(), " --time-limit 0");
    assert_eq!(
        str::from_utf8(&content).unwrap(),
        vec![format!("{board}Pushes: 4\n{solution}"); 2].join("\n")
    );
}

#[test]
fn words_under_pushes_are_kept_and_an_empty_field_is_filled() {
    let (content, said) = written("a.soko", b"SBT\nPushes: few, I hope\n\nSB.T\nPushes:\n", "");
    let expected = "SBT\nPushes: few, I hope\nSolution: R\n\nSB.T\nPushes: 2\nSolution: RR\n";
    assert_eq!(str::from_utf8(&content).unwrap(), expected);
    assert!(said.ends_with("level 1, since 'Pushes:' holds more than a number\n[exit status 0]"));
}

#[test]
fn each_level_is_written_as_it_would_be_alone() {
    let level = |title| format!("#####\n#@$.#\n#####\n{title}\n");
    let levels = ["Title: A", "Title: B", "Lull", "Title: D", "Title: E"].map(level);
    let mut one_by_one = levels.join("\n").into_bytes();
    let together = written("a.sok", &one_by_one, "").0;
    for number in 1..=levels.len() {
        one_by_one = written("a.sok", &one_by_one, &format!(" --level {number}")).0;
    }
    assert_eq!(String::from_utf8(together), String::from_utf8(one_by_one));
}

#[test]
fn the_file_is_written_though_nobody_reads_the_output() {
    let folder = Folder::with(&[("a.soko", "SB.T\n\n".repeat(2000))]);
    let mut child = folder.command("solve --write a.soko").spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(fs::read_to_string(folder.path("a.soko")).unwrap().matches("RR").count(), 2000);
}
