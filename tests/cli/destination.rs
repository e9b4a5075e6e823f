//! `--output` and `--force`.

use std::fs::{self, File};

use super::{Folder, GOOD};

const GENERATE: &str =
    "generate --size 6x5 --boxes 1 --pushes 2-3 --count 2 --seed 7 --time-limit inf";

fn text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn a_file_gets_the_form_of_its_extension_unless_another_is_given() {
    let folder = Folder::with(&[("a.soko", GOOD)]);
    for (flags, form) in [
        ("b.soko", "soko"),
        ("b.SOK", "xsb"),
        ("b.xsb", "xsb"),
        ("b.json", "json"),
        ("b.slc", "slc"),
        ("b.svg", "svg"),
        ("b.html", "html"),
        ("c.json --to slc", "slc"),
    ] {
        let run = folder.run(&format!("convert a.soko --output {flags}"));
        assert_eq!(run.transcript(), "[exit status 0]");
        let printed = folder.run(&format!("convert a.soko --to {form}")).stdout;
        assert_eq!(text(&folder, flags.split(' ').next().unwrap()), printed);
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 9);
    let permissions = |name| fs::metadata(folder.path(name)).unwrap().permissions();
    assert_eq!(permissions("b.soko"), permissions("a.soko"));
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let folder = Folder::with(&[("in/a.soko", GOOD), ("b.sok", "mine"), ("empty.soko", "")]);
    fs::hard_link(folder.path("in/a.soko"), folder.path("twin.soko")).unwrap();
    for (arguments, status, cause) in [
        ("convert in", 2, "--to <FORM>|--output <PATH>"),
        ("convert in --output b.sok", 2, "overwrite it with --force"),
        ("convert in --output c.txt", 2, "give one with --to"),
        ("convert in --output no/c.sok", 2, "no file can be made in its folder"),
        ("convert in --output in --to xsb --force", 2, "no regular file"),
        ("convert in --output ./in/a.soko --force", 2, "it is an input"),
        ("convert in --output twin.soko --force", 2, "it is an input"),
        ("convert in gone.soko --output b.sok --force", 2, "an input could not be read"),
        ("convert empty.soko --output b.sok --force", 1, "there is no level"),
        ("generate --from in --output twin.soko --force", 2, "it is an input"),
        ("generate --time-limit 9999 --output b.sok", 2, "overwrite it with --force"),
    ] {
        let run = folder.run(arguments);
        assert!(run.status == status && run.stderr.contains(cause), "{}", run.transcript());
    }
    let mut redirected = folder.command("convert - --output twin.soko --force");
    redirected.stdin(File::open(folder.path("in/a.soko")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!([text(&folder, "in/a.soko"), text(&folder, "b.sok")], [GOOD, "mine"]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn generate_writes_what_it_would_print() {
    let folder = Folder::with(&[("a.soko", "old")]);
    let run = folder.run(&format!("{GENERATE} --output a.soko --force"));
    assert_eq!(run.transcript(), "[exit status 0]");
    assert_eq!(text(&folder, "a.soko"), folder.run(GENERATE).stdout);
    for (name, form) in [("b.sok", "xsb"), ("b.svg", "svg")] {
        folder.run(&format!("{GENERATE} --output {name}"));
        assert_eq!(text(&folder, name), folder.run(&format!("convert a.soko --to {form}")).stdout);
    }
}
