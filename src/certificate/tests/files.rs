//! Files that are damaged, odd or past the limits.

use std::time::Instant;

use fastrand::Rng;
use serde_json::{Value, json};

use super::brute_force::confirm;
use crate::certificate::{Error, MOST_BYTES, verify};

/// It is spelled out so that no member of format 1 can be renamed unnoticed.
const FILE: &str = r#"{
    "format": 1, "title": "Corridor", "board": ["SB..T"], "pushes": 3, "solution": "RRR",
    "proof": {
        "scale": 2,
        "potential": [[1, 0, 1], [2, 1, 0], [3, 2, 0], [4, 3, 0]],
        "forward": {
            "penalties": [[1, 2, 1]],
            "conflicts": [
                {"boxes": [1], "player": 0, "penalty": 1, "barrier": [1], "reasons": []},
                {"boxes": [1], "player": 2, "penalty": null, "reasons": [[1]]}
            ],
            "reasons": [[0]]
        },
        "backward": {
            "penalties": [[3, 4, 1]],
            "conflicts": [{"boxes": [4], "player": 3, "penalty": 1, "reasons": []}],
            "reasons": [[0]]
        }
    }
}"#;

fn error(file: impl AsRef<[u8]>) -> Error {
    verify(file.as_ref(), None).unwrap_err()
}

fn with(pointer: &str, value: Value) -> String {
    let mut file: Value = serde_json::from_str(FILE).unwrap();
    *file.pointer_mut(pointer).unwrap() = value;
    file.to_string()
}

#[test]
fn format_1_is_read_and_what_names_nothing_is_passed_over() {
    let deep = format!(r#""more": {}{}, "scale""#, "[".repeat(10_000), "]".repeat(10_000));
    for file in [
        FILE.to_owned(),
        FILE.replace(r#""scale""#, &deep),
        FILE.replace("[4, 3, 0]", "[4, 3, 0], [4, 0, 9], [4, 4, 9], [4, 5, 9], [4294967295, 0, 9]"),
        FILE.replace("[1, 2, 1]", "[1, 2, 1], [1, 3, 9], [4294967295, 0, 9]"),
        with("/title", Value::Null),
    ] {
        assert_eq!(verify(file.as_bytes(), None).unwrap().pushes, 3);
    }
}

#[test]
fn another_format_is_named_whatever_else_it_holds() {
    assert!(matches!(error(r#"{"format": 2, "board": 7}"#), Error::UnknownFormat(2)));
}

#[test]
fn a_damaged_file_is_refused() {
    let cut = (0..FILE.len()).step_by(7).map(|end| FILE[..end].to_owned());
    for file in cut.chain([
        format!("{FILE}{FILE}"),
        // Two readers could disagree on which board is meant.
        FILE.replace(r#""board""#, r#""board": ["SBT"], "board""#),
        with("/pushes", json!((1_u64 << 32) + 3)),
        with("/proof/scale", json!(1.5)),
        with("/proof/potential/0/2", json!(1_u32 << 31)),
        with("/proof/forward/penalties/0/2", json!(-1)),
        with("/proof/forward/conflicts/0/penalty", json!(-1)),
    ]) {
        assert!(matches!(error(&file), Error::Damaged(_)), "{file}");
    }
}

#[test]
fn a_bad_board_is_refused() {
    for (rows, fault) in [
        (&["SB..T", "."][..], "lengths"),
        (&["SB..T "], "tile"),
        (&["SB..Té"], "tile"),
        (&[], "player"),
        (&["", ""], "player"),
        (&["SB..TS"], "player"),
        (&["SB..TT"], "as many"),
    ] {
        let error = error(with("/board", json!(rows)));
        assert!(
            matches!(error, Error::BadBoard(text) if text.contains(fault)),
            "{rows:?}: {error}"
        );
    }
}

#[test]
fn no_changed_byte_panics_or_proves_a_false_claim() {
    let mut rng = Rng::with_seed(1);
    let file = with("/title", Value::Null).into_bytes();
    for _ in 0..1000 {
        let mut changed = file.clone();
        changed[rng.usize(..file.len())] = *rng.choice(b"0123459-.,[]\"#SBT*+RLr\xff").unwrap();
        verify(&changed, None).iter().for_each(confirm);
    }
}

#[test]
fn the_file_has_at_most_64_mib() {
    assert_eq!(MOST_BYTES, 64 << 20);
    assert!(matches!(error(vec![0; MOST_BYTES]), Error::Damaged(_)));
    assert!(matches!(error(vec![0; MOST_BYTES + 1]), Error::FileTooLarge));
}

#[test]
fn the_board_and_the_conflicts_of_both_shares_are_limited() {
    let on_a_row = |squares: usize, more_conflicts: usize| {
        let row = format!("SB..T{}", "#".repeat(squares - 5));
        let misplaced = r#"{"boxes": [], "player": 9, "penalty": 0, "reasons": []},"#;
        let conflicts = format!(r#""conflicts": [{}"#, misplaced.repeat(more_conflicts));
        error(FILE.replace("SB..T", &row).replacen(r#""conflicts": ["#, &conflicts, 1))
    };
    assert!(matches!(on_a_row((1 << 18) + 1, 0), Error::BoardTooLarge));
    // The file has three conflicts of its own.
    assert!(matches!(on_a_row(1 << 18, (1 << 12) - 3), Error::FalseConflict { number: 0, .. }));
    assert!(matches!(on_a_row(1 << 18, (1 << 12) - 2), Error::TooManyConflicts));
}

#[test]
fn a_deadline_that_has_passed_gives_no_verdict() {
    assert!(matches!(verify(FILE.as_bytes(), Some(Instant::now())), Err(Error::OutOfTime)));
}
