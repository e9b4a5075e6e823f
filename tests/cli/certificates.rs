//! `soko solve --certificate` and `soko verify`

use std::fs;

use serde_json::{Value, json};

use super::{Folder, GOOD, TWO_BOXES, UNSOLVABLE};

/// The two boxes are in each other's way, which costs two pushes.
const JAM: &str = "Title: Jam\n###...#\n###...#\nTT.BB.S\n###...#\n";

/// A folder with the certificate of a level in it, and that file's path and content.
fn certified(level: &str) -> (Folder, String, Value) {
    let folder = Folder::with(&[("a.soko", level)]);
    let run = folder.run("solve a.soko --certificate proofs --format json");
    let path = run.column("certificate")[0].as_str().unwrap().to_owned();
    let certificate = serde_json::from_slice(&fs::read(folder.path(&path)).unwrap()).unwrap();
    (folder, path, certificate)
}

#[test]
fn each_proved_level_gets_a_certificate_that_is_verified() {
    let pack = [GOOD, UNSOLVABLE, "SB.\n", "S*\n", TWO_BOXES, JAM].join("\n");
    let folder = Folder::with(&[("a.soko", pack)]);
    let solved = folder.run("solve a.soko --certificate proofs/new");
    insta::assert_snapshot!(
        solved.transcript().replace('\\', "/")
            + "\n"
            + &folder.run("verify proofs").transcript().replace('\\', "/")
    );
}

#[test]
fn a_certificate_has_the_level_in_sbt_and_a_solution_of_the_fewest_pushes() {
    let (_, _, certificate) = certified("#####\n#@$.#\n#####\nTitle: Short\n");
    let claim = ["format", "title", "board", "pushes", "solution"].map(|key| &certificate[key]);
    assert_eq!(json!(claim), json!([1, "Short", ["#####", "#SBT#", "#####"], 1, "R"]));
}

#[test]
fn json_gives_null_and_standard_error_the_cause_where_there_is_none() {
    let folder = Folder::with(&[("a.soko", TWO_BOXES)]);
    let run = folder.run("solve a.soko --certificate proofs --format json --time-limit 0");
    assert_eq!((run.status, run.column("certificate")), (0, json!([null])));
    assert_eq!(
        run.stderr,
        "soko: a.soko:2: no certificate: the fewest pushes were not proved in time for one\n"
    );
}

#[test]
fn a_count_from_the_cache_or_under_another_objective_is_certified_too() {
    let folder = Folder::with(&[("a.soko", JAM)]);
    folder.run("solve a.soko --cache cache");
    for flags in ["--cache cache", "--objective moves"] {
        let run = folder.run(&format!("solve a.soko --certificate proofs --format json {flags}"));
        assert_eq!(run.column("status"), json!(["optimal"]), "{flags}");
        assert!(run.column("certificate")[0].is_string(), "{flags}");
    }
}

#[test]
fn files_of_one_name_do_not_overwrite_each_others_certificates() {
    let folder = Folder::with(&[("one/a.soko", GOOD), ("two/a.soko", JAM)]);
    folder.run("solve one two --certificate proofs");
    assert_eq!(folder.run("verify proofs").stdout.lines().count(), 2);
}

#[test]
fn a_false_or_damaged_certificate_fails_and_the_others_are_still_checked() {
    let (folder, _, sound) = certified(JAM);
    let mut easier = sound.clone();
    easier["board"][1] = json!(".......");
    easier["board"][3] = json!(".......");
    easier["proof"]["forward"]["conflicts"] = json!([]);
    easier["proof"]["backward"]["conflicts"] = json!([]);
    fs::write(folder.path("proofs/easier.json"), easier.to_string()).unwrap();
    fs::write(folder.path("proofs/cut.json"), &sound.to_string()[..40]).unwrap();
    let run = folder.run("verify proofs");
    assert_eq!((run.status, run.stdout.lines().count()), (1, 1));
    assert!(
        run.stderr.contains("cut.json: this is no certificate, or a damaged one"),
        "{}",
        run.stderr
    );
    assert!(run.stderr.contains("easier.json: the proof "), "{}", run.stderr);
}

#[test]
fn verify_names_what_it_could_not_check() {
    let (folder, path, _) = certified(JAM);
    fs::create_dir(folder.path("empty")).unwrap();
    let outcome = |arguments: &str| {
        let run = folder.run(arguments);
        (run.status, run.stderr.rsplit(": ").next().unwrap().to_owned())
    };
    assert_eq!(
        outcome(&format!("verify {path} --time-limit 0")),
        (1, "the time ran out; raise --time-limit\n".into())
    );
    assert_eq!(outcome("verify empty"), (1, "no .json file in this folder\n".into()));
    assert_eq!(outcome("verify missing.json").0, 2);
    assert_eq!(outcome("solve a.soko --certificate a.soko").0, 2);
}

#[test]
fn a_title_stays_text() {
    let (folder, path, mut certificate) = certified(GOOD);
    certificate["title"] = json!("a\u{1b}[2J\nb");
    fs::write(folder.path(&path), certificate.to_string()).unwrap();
    assert!(folder.run("verify proofs").stdout.ends_with(": a␛[2J␊b: 3 pushes, proved fewest\n"));
}

/// A user's certificates have to stay valid, so this one is never written again.
#[test]
fn a_certificate_of_format_1_is_verified() {
    let folder = Folder::with(&[("jam.json", include_str!("certificate-format-1.json"))]);
    assert_eq!(folder.run("verify jam.json").stdout, "jam.json: Jam: 8 pushes, proved fewest\n");
}
