//! Replacing a file: beside other programs, and with its attributes.

use std::fs::{self, File};

use super::Folder;

const UNTIDY: &str = "SB.T  \n";

#[test]
fn several_writers_at_once_all_get_their_results_in() {
    let levels = (1..=4).map(|gap| format!("SB{}T\n\n", ".".repeat(gap)));
    let folder = Folder::with(&[("a.soko", levels.collect::<String>() + &"SBT\n\n".repeat(500))]);
    let start =
        |level| folder.command(&format!("solve --write a.soko --level {level}")).spawn().unwrap();
    for mut writer in [1, 2, 3, 4].map(start) {
        assert!(writer.wait().unwrap().success());
    }
    assert_eq!(fs::read_to_string(folder.path("a.soko")).unwrap().matches("Pushes").count(), 4);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_keeps_its_attributes() {
    // The system's folder for temporary files may have no attributes.
    let folder = Folder(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let path = folder.path("a.soko");
    fs::write(&path, "SB.T\n").unwrap();
    xattr::set(&path, "user.note", b"mine").unwrap();
    assert_eq!(folder.run("solve --write a.soko").status, 0);
    assert!(fs::read_to_string(&path).unwrap().contains("Pushes: 2"));
    assert_eq!(xattr::get(&path, "user.note").unwrap().unwrap(), b"mine");
}

#[test]
fn a_file_that_is_open_elsewhere_is_replaced() {
    let folder = Folder::with(&[("a.soko", UNTIDY)]);
    let _reader = File::open(folder.path("a.soko")).unwrap();
    assert_eq!(folder.run("fmt a.soko").status, 0);
    assert_eq!(fs::read_to_string(folder.path("a.soko")).unwrap(), "SB.T\n");
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_lets_nobody_write_is_refused() {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    let folder = Folder::with(&[("a.soko", UNTIDY)]);
    let path = folder.path("a.soko");
    let _reader = File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
    for command in ["fmt a.soko", "solve --write a.soko"] {
        let run = folder.run(command);
        assert!(run.status == 2 && run.stderr.contains("program has it open"), "{}", run.stderr);
        assert_eq!(fs::read_to_string(&path).unwrap(), UNTIDY);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[cfg(not(target_os = "linux"))]
#[test]
fn a_file_is_not_read_while_it_is_overwritten() {
    let folder = Folder::with(&[("a.soko", UNTIDY)]);
    let writer = File::options().write(true).open(folder.path("a.soko")).unwrap();
    writer.lock().unwrap();
    let run = folder.run("check a.soko");
    assert!(run.status == 2 && run.stderr.contains("program has locked it"), "{}", run.stderr);
}
