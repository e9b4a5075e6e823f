//! Titles, fields and moves, and which board they belong to.

use super::invariants::pack;
use super::{check, check_file, levels};
use crate::syntax::Role;
use crate::syntax::moves::{self, BadMove};

#[test]
fn titles_come_before_or_after_their_boards() {
    check("Title: A\nMood: calm\n\nTBS\n\ntitle： B\n\nT.BS", &["A: TBS", "B: T.BS"]);
    check("Title: Pack\n\nTBS\nTitle: A\n\nT.BS\n\nTitle: B", &["A: TBS", "B: T.BS"]);
    check("Title: Pack\nTBS\nTitle: A\nT.BS\nTitle: B", &["A: TBS", "B: T.BS"]);
    check("Title: A\nTBS\n\nT.BS\n\nTitle: C\nT..BS", &["A: TBS", "T.BS", "C: T..BS"]);
    check(
        "Title: A\nTBS\n\nTitle: B\n\nT.BS\n\nT..BS\nTitle: C",
        &["A: TBS", "B: T.BS", "C: T..BS"],
    );
    check("; Pack\n\n; 1\nMood: calm\n\nTBS\nA note on it\n\nT.BS", &["1: TBS", "T.BS"]);
    check("One\n\nTBS\n\nTitle: A\n\nTwo\n\nT.BS", &["A: TBS", "Two: T.BS"]);
}

#[test]
fn a_title_before_the_first_board_is_the_packs_if_that_has_another() {
    for other in ["; A\nTBS", "A\n\nTBS", "TBS\n; A", "TBS\n\nTitle: A", "Title: A\n\nTBS"] {
        check(&format!("Title: Pack\n\n{other}"), &["A: TBS"]);
    }
    check("Title: A\nA fine level\n\nTBS", &["A: TBS"]);
}

#[test]
fn comments_hold_titles_and_fields() {
    check("TBS\n; 1\n\nT.BS\n\nT..BS\n; 3", &["1: TBS", "T.BS", "3: T..BS"]);
    check("TBS\n; 1\nT.BS\n; 2", &["1: TBS", "2: T.BS"]);
    check("; 1\nTBS\n; 2\nT.BS\n; The end", &["1: TBS", "2: T.BS"]);
    check(";Title: A\n;Author: Zoë\nTBS\n\n;Author: Zoë\nT.BS", &["A: TBS", "T.BS"]);
    check("; Pack\n\nTBS\n; 1\nT.BS\n; 2", &["Pack: TBS", "2: T.BS"]);
    check("; Pack: 1\nTBS\n\n; 2\n; First author: Zoë\nT.BS", &["Pack: 1: TBS", "2: T.BS"]);
    check("; Act One: Dawn\nTBS\n\n; 2\n; Mood: calm\nT.BS", &["Act One: Dawn: TBS", "2: T.BS"]);
}

#[test]
fn titles_that_could_go_either_way_are_flagged() {
    let unclear = |text| {
        levels(text)
            .iter()
            .filter(|level| level.title.as_ref().is_some_and(|title| title.is_unclear))
            .count()
    };
    assert_eq!(unclear("TBS\n\nTitle: A\n\nT.BS\n\nTitle: B\n\nT..BS"), 1);
    assert_eq!(unclear("Title: A\n\nTBS\n\nTitle: B\n\nT.BS\n\nTitle: C"), 1);
    assert_eq!(unclear("Collection: A\n\nTBS\n\nTitle: B\n\nT.BS\n\nTitle: C"), 0);
    assert_eq!(unclear("TBS\n\nTitle: A\nT.BS\n\nTitle: B\n\nT..BS"), 0);
}

#[test]
fn fields_belong_to_their_level() {
    let pushes = |text| -> Vec<_> {
        levels(text).into_iter().map(|level| level.pushes.map(|recorded| recorded.count)).collect()
    };
    let both = [Some(Some(1)), Some(Some(2))];
    assert_eq!(pushes("TBS\n\nA note\nPushes: 1\n\nPUSHES: 2 ; sure\nT.BS"), both);
    assert_eq!(pushes("Pushes: 1\nTitle: A\nTBS\n\nPushes: 2\nTitle: B\nT.BS"), both);
    assert_eq!(pushes("Title: A\nTBS\n\nPushes: 1\nTitle: B\nT.BS"), [Some(Some(1)), None]);
    assert_eq!(pushes("Title: A\nTBS\n\nTitle: B\n; T.BS\nPushes: 2"), [None]);
    assert_eq!(pushes("TBS\nPushes: few\n\nT.BS\n; Pushes: 2"), [Some(None), None]);
}

fn solutions(notes: &str) -> Vec<Result<String, BadMove>> {
    let pack = pack(&format!("T.BS\n{notes}"));
    let (level, text) = pack.level(0);
    let steps =
        level.notes(Role::Solution).map(|stored| moves::directions(text, stored.value.clone()));
    steps
        .map(|steps| steps.map(|(_, step)| Ok(['l', 'u', 'r', 'd'][step? as usize])).collect())
        .collect()
}

#[test]
fn solutions_are_read_in_every_spelling() {
    for notes in [
        "solution: lU\nu ; done",
        "Solution: wNn",
        "Best Solution\nl2u",
        "My solution (3/1):\n\nlu\nu",
        "Solution 3/2 lUU",
        "Solution 2: luu",
        "Solution: 3/1\nluu",
        "Solution by Ann: lUU",
        "Solution (moves: 3, pushes: 2): lUU",
        "Solution: 3/2 lUU",
        "Solution: `l, u, u`.",
        "Solution:\nl ; left\nuu ; up",
    ] {
        assert_eq!(solutions(notes), [Ok("luu".into())], "{notes}");
    }
    assert_eq!(
        solutions("Solution/Moves 9/2\n2(2lu)1\n0R\n\nSolution\nd"),
        [Ok("llullurrrrrrrrrr".into()), Ok("d".into())]
    );
    for aside in ["3/1", "- by me", "(by me)", "(6/3)", "(12)", "# by me", "[best]"] {
        assert_eq!(solutions(&format!("Solution: l (2u) {aside}")), [Ok("luu".into())]);
    }
    assert_eq!(solutions("Solution: llxuu"), [Err(BadMove::Letter('x'))]);
    assert!(matches!(solutions("Solution: 2(lu")[..], [Err(BadMove::Code(_))]));
    assert_eq!(solutions("Solution: 99999(99999(lr))"), [Err(BadMove::TooLong)]);
}

#[test]
fn words_are_no_solutions() {
    let roles = |notes: &str| -> Vec<Role> {
        levels(&format!("TBS\n{notes}"))[0].notes.iter().map(|note| note.role).collect()
    };
    assert_eq!(roles("Solution: none yet\nBest Solution: see notes"), [Role::UnreadSolution; 2]);
    assert_eq!(roles("Solution name: lull\nown solution: yes\nResolution: dull"), [Role::Field; 3]);
    assert_eq!(roles("The solution is dull\n\nSaved game\nL"), [Role::Label, Role::SavedGame]);
    assert_eq!(roles("Solution time: 2s\nSolution by: Wes\nLast saved: 3d"), [Role::Field; 3]);
    check(
        "TBS\nMoves: 3\n\nNews\n\nT.BS\n\nRudder\nT..BS",
        &["TBS", "News: T.BS", "Rudder: T..BS"],
    );
    check("TBS\n\nSolution\n\nDull\nT.BS", &["TBS", "Dull: T.BS"]);
    check("TBS\n\nSolution\n\nL\n\nT.BS\n\nrlrlLL\n\nT..BS", &["TBS", "T.BS", "T..BS"]);
}

#[test]
fn moves_end_where_they_have_solved_the_level() {
    let long = "lr".repeat(20);
    assert_eq!(
        solutions(&format!("Solution: LL\nSolution 2: {long}")),
        [Ok("ll".into()), Ok(long.clone())]
    );
    assert_eq!(solutions(&format!("Solution: r\nSave 1: {long}\nTry {long}")), [Ok("r".into())]);
    assert_eq!(solutions("Solution: 1(LL\nr)\nrlrlrl"), [Ok("llr".into())]);
    assert_eq!(solutions("Solution: r\nRudd"), [Ok("r".into())]);
    check("TBS\nSolution: L\nLulu\nT.BS", &["TBS", "Lulu: T.BS"]);
    check("TBS\nSolution: L\nDULL\nT.BS", &["TBS", "DULL: T.BS"]);
    check("TBS.\n....\nSolution: d\nrul\nl\nT.BS", &["TBS. ....", "T.BS"]);
    check("TBS.\n....\nSolution: d\nrull\nT.BS", &["TBS. ....", "T.BS"]);
}

#[test]
fn a_lone_field_above_a_board_is_its_title_unless_the_pack_writes_fields_below() {
    let titled = ["Level: one: TBS", "Level: two: T.BS"];
    check("Level: one\n\nTBS\n\nLevel: two\n\nT.BS", &titled);
    check("Title: Pack\n\nLevel: one\n\nTBS\n\nLevel: two\n\nT.BS\n\nBy: Ann", &titled);
    check("; Level: one\n\nTBS\n\n; Level: two\n\nT.BS", &titled);
    check("TBS\n\nMood: calm\n\nT.BS\n\nMood: sad\n\n3\nT..BS", &["TBS", "T.BS", "3: T..BS"]);
    check("One\n\nTBS\n\nLesson: x\n\nT.BS", &["One: TBS", "Lesson: x: T.BS"]);
    check("TBS\n\nMood: calm\n\nT.BS\n\nRating: 3", &["TBS", "T.BS"]);
    check("Author: Ann\n\nTBS\n\nDate: May\n\nT.BS", &["TBS", "T.BS"]);
    check("Title: A\n\nMood: calm\n\nTBS\n\nTitle: B\n\nMood: sad\n\nT.BS", &["A: TBS", "B: T.BS"]);
}

#[test]
fn neither_code_nor_a_size_is_a_title() {
    check("[1]\n1 3\n.$@\n[2]\n4 1\n. $@\n\n7 7\n.  $@", &["[1]: TBS", "[2]: T.BS", "7 7: T..BS"]);
    check_file(
        "a.rs",
        "fn one()\n  -> &str { r#\"\nT..BS\n\"#}\n\n// Two\nconst B = r\"\nT.BS\n\";",
        &["T..BS", "Two: T.BS"],
    );
    check_file(
        "a.py",
        "import os\nA = \"\"\"\nOne\nTBS\n\"\"\".strip()\nB = '''\nT.BS\n'''",
        &["One: TBS", "T.BS"],
    );
}

#[test]
fn a_solution_that_touches_the_next_board_stays_with_the_one_that_it_solves() {
    let solutions = |text| -> Vec<_> {
        levels(text).iter().map(|level| level.notes(Role::Solution).count()).collect()
    };
    assert_eq!(solutions("T.BS\n\nSolution\nLL\nTwo\nT..BS"), [1, 0]);
    assert_eq!(solutions("T.BS\n\nSolution\nLL\nT..BS"), [1, 0]);
    assert_eq!(solutions("T.BS\n\nSolution\nLLL\nT..BS"), [0, 1]);
    check("T.BS\n\nSolution\nLL\nTwo\nT..BS", &["T.BS", "Two: T..BS"]);
}
