//! `soko.toml`

use std::fs;
use std::path::MAIN_SEPARATOR;

use serde_json::json;

use super::{Folder, GOOD, on};
use crate::common::{GAME, MAP, OPEN};

fn game() -> Folder {
    Folder::with(&[
        ("g/soko.toml", GAME),
        ("g/maps/a.txt", MAP),
        ("g/b.txt", MAP),
        ("g/c.sok", OPEN),
    ])
}

#[test]
fn every_command_follows_it() {
    let game = game();
    assert_eq!(game.run("solve --format json .").column("pushes"), json!([1, 2]));
    assert_eq!(
        game.run("check --strict g").transcript(),
        "2 levels checked: no errors\n[exit status 0]"
    );
    assert_eq!(game.run("convert g/maps --to soko").stdout, "######\n#SB.T#\n######\n");
    assert_eq!(game.run("solve --write g/maps/a.txt").status, 0);
    assert_eq!(fs::read_to_string(game.path("g/maps/a.txt")).unwrap(), MAP);
    fs::write(game.path("g/maps/a.txt"), format!("{MAP}Pushes:\n")).unwrap();
    assert_eq!(game.run("solve --write g/maps/a.txt").status, 0);
    let recorded = fs::read_to_string(game.path("g/maps/a.txt")).unwrap();
    assert_eq!(recorded, format!("{MAP}Pushes: 2\nSolution: RR\n"));
    fs::write(game.path("g/maps/a.txt"), format!("{MAP}Next\n{MAP}")).unwrap();
    assert_eq!(game.run("fmt g").status, 0);
    assert_eq!(
        fs::read_to_string(game.path("g/maps/a.txt")).unwrap(),
        format!("{MAP}\nNext\n{MAP}")
    );
}

#[test]
fn a_file_without_a_legend_is_pointed_to_it() {
    for command in ["check", "solve"] {
        assert!(
            game()
                .run(&format!("{command} g/b.txt"))
                .transcript()
                .contains("declared in soko.toml")
        );
    }
}

#[test]
fn a_repeated_unknown_tile_is_pointed_to_it_and_a_single_slip_is_not() {
    assert!(on("XXXXX\nX@$.X\nXXXXX\n", "check").stdout.contains("declared in soko.toml"));
    assert!(!on("#####\n#@$.X\n#####\n", "check").stdout.contains("soko.toml"));
}

#[test]
fn a_search_tidies_no_program() {
    let folder =
        Folder::with(&[("soko.toml", "include = ['*.py']"), ("a.py", "a = ['SBT']\n\n\nb = 1\n")]);
    assert_eq!([folder.run("fmt --check .").status, folder.run("fmt --check a.py").status], [0, 1]);
}

#[test]
fn a_mistake_is_an_annotation_too_and_is_not_summed_up_as_success() {
    let folder = Folder::with(&[("soko.toml", "\nallow = 1"), ("a.soko", GOOD)]);
    let annotation = folder.run("check --format github .").stdout;
    assert!(
        annotation.starts_with("::error file=soko.toml,line=2,col=9,title=bad-settings::"),
        "{annotation}"
    );
    assert!(folder.run("check .").stdout.contains("1 path could not be checked"));
}

#[test]
fn a_mistake_is_named_once_and_keeps_only_its_own_files_from_being_read() {
    let files =
        [("p/soko.toml", "alow = []"), ("p/a.soko", "SBT \n"), ("p/b.txt", GOOD), ("q.soko", GOOD)];
    let folder = Folder::with(&files);
    for command in ["check", "solve --write", "fmt", "convert --to xsb"] {
        let run = folder.run(&format!("{command} p p/a.soko q.soko"));
        assert_eq!(
            (run.status, run.stderr.matches("soko.toml:1:1: unknown field 'alow'").count()),
            (2, 1)
        );
        assert!(!run.stderr.contains("in this folder") && !run.stdout.contains("a.soko"));
    }
    assert_eq!(fs::read_to_string(folder.path("p/a.soko")).unwrap(), "SBT \n");
    assert!(fs::read_to_string(folder.path("q.soko")).unwrap().contains("Pushes: 3"));
}

#[test]
fn an_ignore_file_hides_nothing_that_a_pattern_spells_out() {
    let folder = Folder::with(&[
        ("p/soko.toml", "include = ['{assets,more}/**/*.txt', '*.lvl']"),
        ("p/.ignore", "assets/\nbuild/\n*.txt\n*.lvl\n"),
        ("p/a.soko", GOOD),
        ("p/assets/deep/b.txt", GOOD),
        ("p/assets/unnamed.soko", GOOD),
        ("p/build/c.soko", GOOD),
        ("p/d.lvl", GOOD),
        ("p/more/e.txt", GOOD),
    ]);
    let files = |path| folder.run(&format!("solve --format json {path}")).files();
    assert_eq!(files("p"), ["p/a.soko", "p/assets/deep/b.txt", "p/more/e.txt"]);
    assert_eq!(files("."), ["./p/a.soko", "./p/assets/deep/b.txt", "./p/more/e.txt"]);
    assert_eq!(files("p/more"), ["p/more/e.txt"]);
    let note = format!("soko: p{MAIN_SEPARATOR}soko.toml: '*.lvl' matches no file\n");
    assert_eq!(folder.run("check p p").stderr, note);
}

#[test]
fn a_pattern_with_a_backslash_is_a_mistake() {
    let run = Folder::with(&[("soko.toml", r"include = ['maps\*.txt']"), ("a.soko", GOOD)])
        .run("check .");
    assert!(run.status == 2 && run.stderr.contains(r"'maps\*.txt': folders are parted by '/'"));
}

#[test]
fn a_level_whose_errors_of_form_are_all_allowed_is_undecided() {
    let folder = Folder::with(&[
        ("soko.toml", "allow = ['count-mismatch', 'too-large']"),
        ("a.soko", "SB.TT\n\nSBxTT\n\nSB#T\n"),
    ]);
    let run = folder.run("check --strict --format json --allow unsolvable a.soko");
    assert_eq!((run.status, run.column("code")), (1, json!(["undecided", "unknown-tile"])));
    fs::File::create(folder.path("b.soko")).unwrap().set_len(65 << 20).unwrap();
    assert_eq!(folder.run("check --format json b.soko").column("code"), json!(["undecided"]));
}
