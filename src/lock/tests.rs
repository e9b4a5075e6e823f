use std::path::Path;
use std::sync::Arc;

use super::{FileLock, FileUpdate, Lock};
use crate::syntax::{Dialect, Pack, Records, Storing};

fn pack(text: &str) -> Pack {
    Pack::new(text.into(), Dialect::of_file("a.dat"))
}

fn of_file(file: &str, lock: Lock) -> FileLock {
    FileLock { path: Path::new("soko.lock").into(), file: file.into(), lock: Arc::new(lock) }
}

/// The lock after these levels, by their indexes, are recorded. It has been through its text.
fn recorded(
    lock: Lock,
    file: &str,
    text: &str,
    found: &[(usize, Records)],
    is_whole: bool,
) -> Lock {
    let file = of_file(file, lock);
    let update = FileUpdate::take_from(&mut found.to_vec(), &pack(text), &file, is_whole);
    let (lock, _) = file.lock.updated(&Vec::from_iter(update), |_| false);
    assert_eq!(Lock::parse(&lock.to_text()).as_ref(), Ok(&lock));
    lock
}

fn solved(pushes: usize) -> Records {
    Records { pushes: Some(pushes), solution: Some(("R".repeat(pushes), Storing::Solved)) }
}

const LANES: &str = "SBT\n\nTitle: Two\nSB.T\n\nSB..T\n";

fn lanes() -> Lock {
    recorded(
        Lock::default(),
        "a.dat",
        LANES,
        &[(0, solved(1)), (1, solved(2)), (2, solved(3))],
        true,
    )
}

fn counts(lock: Lock, file: &str, text: &str) -> Vec<Option<usize>> {
    let records = of_file(file, lock).records_of_pack(&pack(text));
    records.into_iter().map(|record| record?.pushes).collect()
}

/// A lock that a release has written must stay readable, so this text never changes.
const FORMAT_1: &str = r##"# Written by soko. Commit it, and `soko check` holds each level to its record.
format = 1
levels = [

  { file = "maps/a.dat", number = 2, title = 'A "B"', board = "SB.T|####", pushes = 2, solution = "RR" },

  { file = "maps/a.dat", board = "+B*", played = ["lR"] },

]
"##;

#[test]
fn format_1_is_read_and_written() {
    let lock = Lock::parse(FORMAT_1).unwrap();
    assert_eq!(lock.to_text(), FORMAT_1);
    assert_eq!(
        Vec::from_iter(lock.by_file["maps/a.dat"].iter().map(|record| record.number)),
        [2, 3]
    );
    assert_eq!(Lock::parse(&FORMAT_1.replace('\n', "\r\n")).unwrap(), lock);
}

#[test]
fn damage_is_named_with_its_place() {
    for (from, to, place, cause) in [
        ("format = 1", "<<<<<<< HEAD\nformat = 1", "HEAD", "damaged"),
        ("SB.T|####", "SB.T|###", "\"SB.T|###\"", "this is no board"),
        ("+B*", "", "\"\"", "this is no board"),
        ("pushes", "shoves", "shoves", "unknown field"),
        ("format = 1", "format = 2\nnew = true", "", "has format 2"),
        ("format = 1", "format = 2", "", "has format 2"),
        ("\n]\n", "", "", "damaged"),
    ] {
        let text = FORMAT_1.replace(from, to);
        let (span, message) = Lock::parse(&text).unwrap_err();
        assert!(
            text[span.start..].starts_with(place) && message.contains(cause),
            "{span:?} {message}"
        );
    }
    assert!(Lock::parse("").is_err());
}

#[test]
fn a_record_follows_its_board_then_its_title_then_its_number() {
    let counts = |text| counts(lanes(), "a.dat", text);
    assert_eq!(counts("TBS\n\nSB..T\n\nSB.T\n\nSBT"), [None, Some(3), Some(2), Some(1)]);
    assert_eq!(counts("Title: Two\nTBS\n\nSBT\n\nT..BS"), [Some(2), Some(1), Some(3)]);
    assert_eq!(counts("SB?T\n\nSBT\n\nSB..T\n\nSB..T"), [None, Some(1), Some(3), None]);
    assert_eq!(counts("SB?T"), [Some(1)]);
}

#[test]
fn a_record_follows_its_board_into_another_file() {
    let lock = || recorded(lanes(), "b.dat", "SB...T", &[(0, solved(4))], true);
    assert_eq!(counts(lock(), "b.dat", "SB.T"), [Some(2)]);
    assert_eq!(counts(lock(), "c.dat", "SB.T"), [Some(2)]);
}

#[test]
fn a_played_game_stays_with_its_board_when_a_new_file_takes_its_files_name() {
    let played = Records { pushes: None, solution: Some(("RlrR".into(), Storing::Played)) };
    let lock = Arc::new(recorded(Lock::default(), "1.dat", "SB.T", &[(0, played)], true));
    let update = |(file, text, pushes): (&str, _, _)| {
        let file = FileLock { lock: Arc::clone(&lock), ..of_file(file, Lock::default()) };
        FileUpdate::take_from(&mut [(0, solved(pushes))], &pack(text), &file, true).unwrap()
    };
    let (after, _) =
        lock.updated(&[("1.dat", "SBT", 1), ("2.dat", "SB.T", 2)].map(update), |_| false);
    assert_eq!(["1.dat", "2.dat"].map(|file| after.by_file[file][0].played.len()), [0, 1]);
}

#[test]
fn a_new_level_changes_no_line_of_another_record() {
    let after = recorded(lanes(), "a.dat", &format!("TBS\n\n{LANES}"), &[(0, solved(1))], true);
    let before = lanes().to_text();
    let (head, records) = before.split_once("  {").unwrap();
    assert!(after.to_text().starts_with(head) && after.to_text().ends_with(records));
}

#[test]
fn only_a_whole_recording_drops_what_no_level_claims() {
    let left = |is_whole| recorded(lanes(), "a.dat", "SBT", &[(0, solved(1))], is_whole);
    assert_eq!(left(false), lanes());
    assert_eq!(left(true).by_file["a.dat"].len(), 1);
}

#[test]
fn a_solution_gives_way_to_a_better_one_and_a_played_game_to_none() {
    let game =
        |moves: &str, storing| Records { pushes: None, solution: Some((moves.into(), storing)) };
    let mut lock = Lock::default();
    for (moves, storing) in [
        ("rlrR", Storing::Solved),
        ("rlrlrR", Storing::Played),
        ("rR", Storing::Solved),
        ("rlrR", Storing::Solved),
        ("rlrlrR", Storing::Played),
    ] {
        lock = recorded(lock, "a.dat", "S.BT", &[(0, game(moves, storing))], true);
    }
    assert_eq!(Vec::from_iter(lock.by_file["a.dat"][0].games()), ["rR", "rlrlrR"]);
}

#[test]
fn a_changed_board_keeps_its_count_until_the_solver_records_it() {
    let after = |storing| {
        let found = Records { pushes: None, solution: Some(("LL".into(), storing)) };
        counts(recorded(lanes(), "a.dat", "T.BS", &[(0, found)], true), "a.dat", "T.BS")
    };
    assert_eq!([after(Storing::Played), after(Storing::Solved)], [[Some(1)], [None]]);
}
