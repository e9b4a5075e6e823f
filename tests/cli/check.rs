//! `soko check`

use insta::assert_snapshot;
use serde_json::json;

use super::{Folder, GOOD, TWO_BOXES, UNSOLVABLE, on};

#[test]
fn reports_point_at_the_tile() {
    let slips = "Title: Slip\n#####\n#S。B#\n#..T#\n#####\n\nTitle: Twins\nSB.T\n...S\n";
    let frozen = "Title: Jam\nT.BB.T\n..S...\n";
    assert_snapshot!(on(&[GOOD, UNSOLVABLE, slips, frozen, GOOD].join("\n"), "check").transcript());
}

#[test]
fn a_long_row_is_shown_around_the_mark() {
    let wall = "#".repeat(1000);
    let level = format!("{wall}\nSB{}?{}T\n{wall}\n", ".".repeat(600), ".".repeat(396));
    assert_snapshot!(on(&level, "check").transcript());
}

#[test]
fn good_and_empty_files_are_summed_up() {
    let good = on(&[GOOD, TWO_BOXES].join("\n"), "check");
    assert_eq!(good.transcript(), "2 levels checked: no errors\n[exit status 0]");
    assert_snapshot!(on("", "check").transcript());
}

#[test]
fn json_and_annotations_give_the_place() {
    let text = [GOOD, UNSOLVABLE, "S*\n"].join("\n");
    let formats =
        ["json", "github"].map(|to| on(&text, &format!("check --format {to}")).transcript());
    assert_snapshot!(formats.join("\n\n"));
}

#[test]
fn an_annotation_names_its_file_from_the_root_of_the_repository() {
    let files = ["plain/game/maps/a.soko", "clone/game/maps/a.soko", "clone/.git/HEAD"];
    let folder = Folder::with(&files.map(|name| (name, UNSOLVABLE)));
    for (root, workspace) in [("plain", "plain"), ("clone", "")] {
        let game = folder.path(root).join("game");
        for path in [".".into(), "../game/maps/a.soko".into(), game.join("maps")] {
            let mut command = folder.command("check --format github");
            command.arg(path).current_dir(&game).env("GITHUB_WORKSPACE", folder.path(workspace));
            let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
            assert!(printed.starts_with("::error file=game/maps/a.soko,line=3,"), "{printed}");
        }
    }
}

#[test]
fn strict_and_allow_decide_the_exit_status() {
    let twice = [GOOD, GOOD].join("\n");
    assert_eq!(on(&twice, "check").status, 0);
    assert_eq!(on(&twice, "check --strict").status, 1);
    assert_eq!(on(&twice, "check --strict --allow open-wall --allow duplicate-level").status, 0);
    assert_eq!(on("S*\n", "check --strict").status, 0);
    let allowed = on(UNSOLVABLE, "check --format json --allow unsolvable");
    assert_eq!(allowed.transcript(), "[exit status 0]");
}

#[test]
fn duplicates_are_looked_for_within_each_file() {
    let pack = [GOOD, TWO_BOXES].join("\n");
    let folder = Folder::with(&[("a.soko", &pack), ("b.soko", &pack)]);
    assert_eq!(folder.run("check --strict .").status, 0);
}

#[test]
fn text_is_bounded_and_keeps_errors_while_json_is_whole() {
    let text = format!("{GOOD}\n").repeat(300) + UNSOLVABLE;
    let report = on(&text, "check");
    assert_eq!(report.stdout.matches("-->").count(), 51);
    assert!(report.stdout.contains("error[unsolvable]"));
    assert!(report.stdout.contains("[more-problems]: 250 more"));
    assert!(report.stdout.ends_with("301 levels checked: 1 error, 299 warnings\n"));
    assert_eq!(on(&text, "check --format json").stdout.lines().count(), 300);
}

#[test]
fn a_recorded_count_is_held_to_the_optimum() {
    let codes =
        |count| on(&format!("{TWO_BOXES}Pushes: {count}\n"), "check --format json").column("code");
    assert_eq!(
        [4, 5, 6].map(codes),
        [json!(["pushes-mismatch"]), json!([]), json!(["pushes-mismatch"])]
    );
}

#[test]
fn a_stored_solution_proves_a_level_solvable_without_a_search() {
    let codes = |text: &str| on(text, "check --format json --time-limit 0").column("code");
    assert_eq!(codes(TWO_BOXES), json!(["undecided"]));
    assert_eq!(codes(&format!("{TWO_BOXES}Solution: RRRllldRR\n")), json!([]));
    assert_eq!(codes(&format!("{TWO_BOXES}Solution: RRR\n")), json!(["undecided", "bad-solution"]));
}

#[test]
fn a_search_that_finds_nothing_names_its_true_cause() {
    // More boxes than an exact search takes, and the first must go away from its target at first.
    let crowd = "T.SB..\n###...\n".to_owned() + &"......\n.BT...\n".repeat(200);
    // Its squares alone need more memory than it is given.
    let hall = {
        let rows = ["S", ".B.B"].into_iter().chain([""; 597]).chain([".T.T"]);
        rows.map(|row| format!("{row:.<600}\n")).collect()
    };
    for (text, flags, cause) in [
        (TWO_BOXES.to_owned(), "--time-limit 0", "the time ran out; raise --time-limit"),
        (hall, "--memory-limit 1", "the memory limit was reached; raise --memory-limit"),
        (crowd.clone(), "--time-limit inf", "too many boxes"),
    ] {
        let printed = on(&text, &format!("check --format json {flags}")).stdout;
        assert!(printed.contains(cause), "{printed}");
    }
    assert!(on(&crowd, "solve").stdout.contains("stopped early: the level has too many boxes"));
}

#[test]
fn text_cannot_act_on_a_terminal() {
    let text = "Title: \x1b[2J\u{9b}31m\u{202e}\x07##[error]\n::error::x\n#B.T#\n#..S#\n";
    for command in ["check", "solve", "check --format github", "solve --format json"] {
        let printed = on(text, command).stdout;
        assert!(printed.contains("unsolvable") && !printed.contains("##["), "{printed}");
        assert!(!printed.contains(['\x1b', '\u{9b}', '\u{202e}', '\x07']), "{printed:?}");
        assert!(!printed.lines().any(|line| line.trim_start().starts_with("::error::")));
    }
    let title = "é\u{9b}31m\u{202e}\x7f[##[error]";
    let titles = on(&format!("Title: {title}\nSBT"), "solve --format json").column("title");
    assert_eq!(titles, json!([title]));
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_forge_an_annotation() {
    let name = "::error::a,b%\n::notice::\x1b.soko";
    let folder = Folder::with(&[(name, UNSOLVABLE)]);
    let annotation = folder.run("check --format github .").stdout;
    let escaped = "::error file=%3A%3Aerror%3A%3Aa%2Cb%25%0A%3A%3Anotice%3A%3A␛.soko,line=3,";
    assert!(annotation.starts_with(escaped) && annotation.lines().count() == 1, "{annotation}");
    for command in ["check", "solve"] {
        let printed = folder.run(&format!("{command} {name}")).stdout;
        assert!(printed.contains("::error::a,b%␊::notice::␛.soko"));
        assert!(!printed.lines().any(|line| line.trim_start().starts_with("::e")), "{printed}");
    }
}
