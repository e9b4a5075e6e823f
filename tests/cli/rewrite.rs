//! `soko fmt` and `soko convert`

use std::fs;

use insta::assert_snapshot;

use super::{Folder, GOOD, on};

const UNTIDY: &[u8] = b"Title: Caf\xe9 d\xe9j\xe0 vu\r\nSB.T  \r\n";
const TIDY: &[u8] = b"Title: Caf\xe9 d\xe9j\xe0 vu\r\nSB.T\r\n";

#[test]
fn fmt_keeps_the_encoding_and_the_line_ends() {
    let folder = Folder::with(&[("a.soko", UNTIDY), ("b.soko", TIDY)]);
    let content = || fs::read(folder.path("a.soko")).unwrap();
    let run = |command| folder.run(&format!("{command} a.soko b.soko")).transcript();
    assert_eq!(run("fmt --check"), "a.soko: not tidy\n[exit status 1]");
    assert_eq!(content(), UNTIDY);
    assert_eq!(run("fmt"), "a.soko: tidied\n[exit status 0]");
    assert_eq!(content(), TIDY);
    assert_eq!(run("fmt --check"), "[exit status 0]");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn fmt_tidies_standard_input_to_standard_output() {
    let folder = Folder::with(&[("a.soko", "")]);
    assert_eq!(folder.feed("fmt -", "SB.T  \n").transcript(), "SB.T\n[exit status 0]");
    assert_eq!(folder.feed("fmt -", "SB.T\n").transcript(), "SB.T\n[exit status 0]");
    assert_eq!(folder.feed("fmt --check -", "SB.T  \n").status, 1);
}

#[cfg(unix)]
#[test]
fn fmt_keeps_links_and_permissions_and_spares_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("real/a.soko", UNTIDY), ("locked.soko", UNTIDY)]);
    let (real, locked) = (folder.path("real/a.soko"), folder.path("locked.soko"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    fs::set_permissions(&locked, fs::Permissions::from_mode(0o444)).unwrap();
    symlink("real/a.soko", folder.path("link.soko")).unwrap();
    let run = folder.run("fmt locked.soko link.soko");
    assert_eq!((run.status, &*run.stderr), (2, "soko: locked.soko: the file is read-only\n"));
    assert_eq!(fs::read(&locked).unwrap(), UNTIDY);
    assert!(folder.path("link.soko").is_symlink());
    assert_eq!(fs::read(&real).unwrap(), TIDY);
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn fmt_keeps_a_hard_link() {
    let folder = Folder::with(&[("a.soko", UNTIDY)]);
    fs::hard_link(folder.path("a.soko"), folder.path("twin.soko")).unwrap();
    assert_eq!(folder.run("fmt a.soko").status, 0);
    assert_eq!(fs::read(folder.path("twin.soko")).unwrap(), TIDY);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn convert_prints_the_valid_levels_and_names_the_others() {
    let text = format!("{GOOD}\nTitle: No target\nSB..\n");
    let forms =
        ["soko", "xsb", "json"].map(|to| on(&text, &format!("convert --to {to}")).transcript());
    assert_snapshot!(forms.join("\n\n"));
    assert_eq!(on(GOOD, "convert --to xsb").status, 0);
    assert_eq!(on("", "convert --to xsb").status, 1);
}

#[test]
fn convert_makes_one_list_of_a_folder() {
    let printed =
        Folder::with(&[("a.soko", GOOD), ("b.soko", GOOD)]).run("convert --to json .").stdout;
    assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&printed).unwrap().len(), 2);
}

#[test]
fn fmt_leaves_alone_what_it_cannot_read_as_text() {
    let unmarked: Vec<u8> = "SB.T \n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[("a.soko", &unmarked)]);
    let run = folder.run("fmt a.soko");
    assert!(run.status == 2 && run.stderr.contains("UTF-16"), "{}", run.stderr);
    assert_eq!(fs::read(folder.path("a.soko")).unwrap(), unmarked);
}

#[test]
fn convert_names_an_encoding_that_it_guessed_and_bytes_that_it_could_not_read() {
    let converted =
        |content: &[u8]| Folder::with(&[("a.soko", content)]).run("convert --to soko a.soko");
    let guessed = converted(TIDY);
    assert!(
        guessed.status == 0 && guessed.stderr.contains("read as windows-1252, which is a guess")
    );
    let damaged = converted(b"\xef\xbb\xbfTitle: Caf\xe9\nSB.T\n");
    assert!(damaged.status == 1 && damaged.stderr.contains("bytes that are no text"));
    assert_eq!(converted("Title: Caf\u{fffd}\nSB.T\n".as_bytes()).stderr, "");
}
