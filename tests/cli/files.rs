//! Paths, folders and standard input.

use std::fs::File;

use serde_json::json;

use super::{Folder, GOOD, UNSOLVABLE};

#[test]
fn a_folder_is_searched_for_level_files_in_order() {
    let names = ["p/b.XSB", "p/a.soko", "p/c/d.sok", "p/notes.txt", "p/.cache/e.soko"];
    let folder = Folder::with(&names.map(|name| (name, GOOD)));
    let found = folder.run("solve --format json p p/notes.txt").files();
    assert_eq!(found, ["p/a.soko", "p/b.XSB", "p/c/d.sok", "p/notes.txt"]);
}

#[test]
fn a_folder_without_level_files_does_not_pass() {
    let run = Folder::with(&[("p/notes.txt", GOOD)]).run("check p");
    assert!(run.status == 1 && run.stderr.starts_with("soko: p: no .soko"));
    assert!(run.stderr.contains("but 1 .txt file;") && run.stderr.contains("soko.toml"));
    assert!(!Folder::with(&[("p/notes.md", GOOD)]).run("check p").stderr.contains(".txt"));
}

#[test]
fn a_bad_line_in_an_ignore_file_is_passed_over() {
    for place in [".gitignore", "p/.gitignore", "p/q/.gitignore", ".ignore"] {
        let patterns: &[u8] = b"{a\n[z-a]\nb.soko\nlast\\\n\xff\n";
        let [good, bad] = [GOOD, UNSOLVABLE].map(str::as_bytes);
        let files =
            [(".git/HEAD", good), (place, patterns), ("p/q/a.soko", good), ("p/q/b.soko", bad)];
        let run = Folder::with(&files).run("check p");
        assert_eq!(run.transcript(), "1 level checked: no errors\n[exit status 0]", "{place}");
    }
}

#[cfg(windows)]
#[test]
fn wildcards_are_expanded_where_no_shell_does_it() {
    let names = ["a.sok", "B.SOK", "c.xsb", "d1.xsb", "d[1].xsb", "my [old] levels/e.sok"];
    let folder = Folder::with(&names.map(|name| (name, GOOD)));
    let found = folder.run("solve --format json *.sok ?.xsb d[1].xsb").files();
    assert_eq!(found, ["B.SOK", "a.sok", "c.xsb", "d[1].xsb"]);
    let quoted = folder.command("check").arg(r"my [old] levels\*.sok").output().unwrap();
    assert_eq!(quoted.stdout, b"1 level checked: no errors\n");
    let run = folder.run("check *.slc");
    assert!(run.status == 2 && run.stderr.starts_with("soko: *.slc: "), "{}", run.stderr);
}

#[test]
fn a_dash_reads_standard_input() {
    let run = Folder::with(&[("a.soko", GOOD)]).feed("solve --format json - a.soko", "SB.T");
    assert_eq!(run.column("file"), json!(["<stdin>", "a.soko"]));
    assert_eq!(run.column("pushes"), json!([2, 3]));
}

#[test]
fn an_unreadable_file_is_named_and_the_rest_go_on() {
    let folder = Folder::with(&[("b.soko", UNSOLVABLE)]);
    for command in ["check", "solve"] {
        let run = folder.run(&format!("{command} absent.soko b.soko"));
        assert_eq!(run.status, 2);
        assert!(run.stderr.starts_with("soko: absent.soko: ") && run.stdout.contains("unsolvable"));
    }
    assert_eq!(folder.run("fmt absent.soko").status, 2);
    assert_eq!(folder.run("convert absent.soko --to xsb").status, 2);
}

#[test]
fn a_file_past_the_limit_is_refused_by_every_command() {
    let folder = Folder::with(&[("a.soko", "")]);
    File::create(folder.path("a.soko")).unwrap().set_len((64 << 20) + 1).unwrap();
    for (command, status) in [("check", 1), ("solve", 1), ("convert --to xsb", 1), ("fmt", 2)] {
        let run = folder.run(&format!("{command} a.soko"));
        assert!(run.status == status && run.transcript().contains("too-large"), "{command}");
    }
}
