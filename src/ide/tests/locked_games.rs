//! An action spares what the lock holds of a level, as it does the level's own fields.

use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::lock::{FileLock, Lock};

/// A solved document of one level, whose record in the lock has these further lines.
fn open_with_record(document: &str, lines: &str) -> Analysis {
    let board = only_board(document);
    let rows = Legend::SBT.rows(&board).join("|");
    let lock = format!("format = 1\n[[levels]]\nfile = 'one.txt'\nboard = '{rows}'\n{lines}\n");
    let lock = Arc::new(Lock::parse(&lock).unwrap());
    let lock = FileLock { path: Path::new("soko.lock").into(), file: "one.txt".into(), lock };
    let (mut analysis, _) = open(document);
    let levels = analysis.set_lock(Some(lock), &Puzzles::default());
    levels.iter().for_each(|level| solve(&level.puzzle));
    analysis
}

#[test]
fn trimming_spares_the_floor_of_a_game_in_the_lock() {
    let analysis = open_with_record(".....\nSB.T.\n.....", "played = ['udRR']");
    let offers = offers_of(Aid::Trim, analysis.level(1)).unwrap();
    assert_eq!(apply(analysis.text(), &offers[0].draft.edits), ".####\nSB.T#\n#####");
}

#[test]
fn the_gap_is_not_closed_where_that_would_break_a_game_in_the_lock() {
    let is_offered = |lines| {
        let analysis = open_with_record("#-###\n#@$.#\n#####", lines);
        let actions = actions_at(&analysis, 0, &Scope::Level);
        actions.iter().any(|action| action.title.starts_with("Close"))
    };
    assert!(is_offered("pushes = 1\nplayed = ['R']"));
    assert!(!is_offered("played = ['udR']"));
}
