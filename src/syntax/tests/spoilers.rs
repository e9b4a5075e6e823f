//! Conversion without spoilers.

use crate::syntax::{Dialect, Form, Pack, Spoilers, convert};

fn without_spoilers(name: &str, text: &str) -> String {
    let pack = Pack::new(text.to_owned(), Dialect::of_file(name));
    let converted = convert(Form::Soko, Spoilers::LeftOut, &[(&pack, 0)]).unwrap();
    assert_eq!(converted.omissions, []);
    converted.text
}

fn notes_left(notes: &str) -> String {
    let level = "Title: A\nT..BS\n";
    without_spoilers("a.soko", &format!("{level}{notes}\n")).replacen(level, "", 1)
}

#[test]
fn games_counts_and_the_fields_about_them_go() {
    for notes in [
        "Pushes: 3\nSolution: LLL\nPushes: 3",
        "Solution 3/3\nLLL\nSolver: Bo\nSolution time: 2s",
        "Solution: just push it left",
        "SaveGame\nLL",
        "LLL",
        "lll",
        "Moves: 3\nPar: 3\nBest: 3/3\nminPushes: 3\nBox lines: 1",
        "; Pushes: 3\n; Solution: 3L",
        "; 3 pushes",
        "; best solution 3/3 moves",
        "; lrlrlrlr",
        "; 3r2u4l",
    ] {
        assert_eq!(notes_left(notes), "", "{notes}");
    }
}

#[test]
fn other_notes_stay() {
    for notes in
        ["Author: Lulu\n", "Part: 2\n", "Hint: push on\n", "Best: with tea\n", "; Dull in 3D\n"]
    {
        assert_eq!(notes_left(notes), notes);
    }
}

#[test]
fn moves_and_counts_are_cut_out_of_other_text() {
    assert_eq!(notes_left("; Ann needs 3 pushes: LLL."), "; Ann needs … pushes: ….\n");
    assert_eq!(notes_left("Comment:\nCalm\nLLL\nComment-End:"), "Comment:\nCalm\nComment-End:\n");
    let header = "Collection: 100 moves\nThe first goes ldrruulL\n\nTitle: A\nTBS\n";
    assert_eq!(without_spoilers("a.soko", header), header.replace("ldrruulL", "…"));
}

#[test]
fn the_notes_on_a_game_go_with_it_in_sok_and_so_do_members_in_json() {
    let sok = "TBS\nAuthor: Ann\n\nSolution\nL\nAuthor: Bo\nDate: May\n";
    assert_eq!(without_spoilers("a.sok", sok), "TBS\nAuthor: Ann\n");
    let json = r#"{"rows": ["TBS"], "solution": ["left"], "stats": {"moves": 1}, "mood": "calm"}"#;
    assert_eq!(without_spoilers("a.json", json), "TBS\nMood: calm\n");
}

#[test]
fn a_comment_that_serves_as_a_title_gives_nothing_away() {
    assert_eq!(without_spoilers("a.soko", "; 2 pushes\nT.BS\n"), "T.BS\n");
    assert_eq!(
        without_spoilers("a.soko", "; Lane, 2 pushes\nT.BS\n"),
        "Title: Lane, … pushes\nT.BS\n"
    );
    assert_eq!(without_spoilers("a.soko", "Title: 2 pushes\nT.BS\n"), "Title: 2 pushes\nT.BS\n");
}
