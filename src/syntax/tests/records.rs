//! Counts and solutions that are stored with a level.

use super::edits::{after, after_in};
use super::invariants::{declared_dialects, edited, pack_in};
use crate::board::naive::board;
use crate::syntax::{Dialect, PackRecords, Records, Storing, WriteError, add_level};

fn counted(name: &str, text: &str) -> Result<String, WriteError> {
    after_in(name, text, |writer| writer.record_pushes(1))
}

/// A document after its first level, `TBS.` in any spelling, is given its count and solution.
fn recorded(dialect: Dialect, text: &str) -> Result<String, WriteError> {
    let pack = pack_in(dialect, text);
    let records = Records { pushes: Some(1), solution: Some(("L".into(), Storing::Solved)) };
    let written = PackRecords::new(&pack, [(0, records)]);
    written.left_out.first().map_or(Ok(edited(&pack, &written.edits)), |&(_, cause)| Err(cause))
}

#[test]
fn a_count_is_recorded_where_there_is_room() {
    for (text, expected) in [
        ("; Up\r\n  TBS ; note\r\n", "; Up\r\n  TBS ; note\r\n  Pushes: 1\r\n"),
        ("TBS\n; Up", "TBS\n; Up\nPushes: 1"),
        ("TBS\n; Up\nSolution: L\nBy: Ann", "TBS\n; Up\nPushes: 1\nSolution: L\nBy: Ann"),
        ("TBS\nPushes: 9\nPushes: 9\nMoves: 9", "TBS\nPushes: 1\nPushes: 9\nMoves: 9"),
        ("TBS\nPushes:", "TBS\nPushes: 1"),
        ("grid = ['TBS']", "grid = ['TBS']\nPushes: 1"),
        (r#"{"rows":["TBS"]}"#, r#"{"rows":["TBS"],"pushes":1}"#),
        (r#"{"pushes": null, "rows": ["TBS"]}"#, r#"{"pushes": 1, "rows": ["TBS"]}"#),
        (r#"{"pushes": 9, "in": {"rows": ["TBS"]}}"#, r#"{"pushes": 1, "in": {"rows": ["TBS"]}}"#),
        (r#"{"all":[{"rows":["TBS"]}],"v":2}"#, r#"{"all":[{"rows":["TBS"],"pushes":1}],"v":2}"#),
        ("{\n  rows: ['TBS'], // up\n}", "{\n  rows: ['TBS'], // up\n  pushes: 1,\n}"),
        ("{\n  rows: ['TBS'] // up\n}", "{\n  rows: ['TBS'], // up\n  pushes: 1\n}"),
    ] {
        assert_eq!(counted("a.soko", text).as_deref(), Ok(expected));
    }
    for (name, text) in [
        ("a.py", "grid = ['TBS']"),
        ("a.soko", "[['TBS'], ['T.BS']]"),
        ("a.soko", "1 3\nTBS"),
        ("a.slc", "<Level><L>.$@</L></Level>"),
    ] {
        assert_eq!(counted(name, text), Err(WriteError::NoPlaceForRecords), "{text}");
    }
    assert_eq!(counted("a.soko", "[\"TBS\"]"), Err(WriteError::BreaksJson));
}

#[test]
fn a_member_is_added_only_to_an_object_literal() {
    for (name, text) in [
        ("a.rs", r#"let one = Level { rows: ["TBS"] };"#),
        ("a.go", r#"var all = []Level{{Rows: []string{"TBS"}}}"#),
        ("a.ts", "class One { rows: string[] = ['TBS'] }"),
        ("a.ts", "type One = { rows: ['TBS']; }"),
        ("a.txt", "level {\nname: one\n#####\n#.$@#\n#####\npar: 3\n}"),
        ("a.soko", "{\nTitle: One\nTBS\n\nThe end\n}"),
        ("a.soko", "{ rows: ['TBS'] ]"),
    ] {
        assert_eq!(counted(name, text), Err(WriteError::NoPlaceForRecords), "{text}");
    }
    let code = "one = {\n  rows:\n    ['TBS'],\n  won: () => { a = 1; },\n  more,\n";
    assert_eq!(counted("a.js", &format!("{code}}}")), Ok(format!("{code}  pushes: 1,\n}}")));
    let fixed = counted("a.rs", r#"Level { rows: ["TBS"], pushes: 9 }"#);
    assert_eq!(fixed.as_deref(), Ok(r#"Level { rows: ["TBS"], pushes: 1 }"#));
}

#[test]
fn a_count_that_is_more_than_a_number_is_the_designers() {
    for count in ["9 (so far)", "3 to 5", "few", "9 ; by Ann", "9.", "\n12 or so"] {
        assert_eq!(
            counted("a.soko", &format!("TBS\nPushes: {count}")),
            Err(WriteError::CountIsText)
        );
    }
    assert_eq!(counted("a.json", r#"{"rows":["TBS"],"pushes":[]}"#), Err(WriteError::CountIsText));
}

#[test]
fn a_file_that_may_be_a_games_takes_fields_only_once_it_has_one() {
    for name in ["a.txt", "levels", "screen.12", "a.lvl", "a.xyz", "a.py"] {
        assert_eq!(counted(name, "TBS\n\nT.BS\n"), Err(WriteError::MayBeAGames), "{name}");
        for record in ["Pushes: 2", "Solution: LL"] {
            let recorded = counted(name, &format!("TBS\n\nT.BS\n{record}\n"));
            assert_eq!(recorded, Ok(format!("TBS\nPushes: 1\n\nT.BS\n{record}\n")), "{name}");
        }
    }
    let program = "a = `\nTBS\n`\nb = {rows: ['T.BS'], pushes: 2}\nsolution: LL\n";
    assert_eq!(counted("a.js", program), Err(WriteError::MayBeAGames));
    assert!(recorded(Dialect::of_untitled("Untitled-1"), "TBS.").is_ok());
    assert!(recorded(Dialect::of_file("a.js"), "{rows: ['TBS.']}").is_ok());
    let declared = declared_dialects()[0];
    for text in ["o*P_", "{rows: ['o*P_']}"] {
        assert_eq!(recorded(declared, text), Err(WriteError::MayBeAGames));
    }
    assert!(recorded(declared, "o*P_\nPushes: 1").is_ok());
}

/// The notes of a level after moves are stored with it.
fn stored(notes: &str, moves: &str, storing: Storing) -> String {
    let text = format!("TBS.\n{notes}");
    after(&text, |writer| writer.record_solution(moves, storing)).unwrap().split_off(5)
}

#[test]
fn the_solvers_solution_is_added_beside_others_only_if_it_is_better() {
    assert_eq!(stored("My try\nrlL", "rlL", Storing::Solved), "My try\nrlL");
    for (notes, added) in [
        ("Pushes: 1", "\nSolution: L"),
        ("Solution:", " L"),
        ("Solution:\nsee my page", "\nSolution: L"),
        ("Solution: L", ""),
        ("Best Solution: W\nSolution: rl", ""),
        ("Solution: rlL\nSolver: Ann", "\nSolution by soko: L"),
        ("Solution: rlrlL\nrlL", "\nSolution by soko: L"),
        ("Solution: rr", "\nSolution by soko: L"),
        ("Solution: see 12", "\nSolution by soko: L"),
        ("Solution by soko: rlL (my favourite)", "\nSolution by soko: L"),
    ] {
        assert_eq!(stored(notes, "L", Storing::Solved), format!("{notes}{added}"));
    }
}

#[test]
fn sokos_own_solution_gives_way_when_it_is_worse_or_broken() {
    for old in ["rlL", "rr"] {
        let notes = format!("Solution: rlrlL\nSolution by soko: {old}\nRudd");
        assert_eq!(
            stored(&notes, "L", Storing::Solved),
            notes.replace(&format!(" {old}\n"), " L\n")
        );
    }
}

#[test]
fn a_users_solution_is_replaced_only_when_that_is_asked_for() {
    for (notes, expected) in [
        ("Solution: rlL", "Solution: L"),
        ("Solution: rr\nRudd\nMoves: 2", "Solution: L\nRudd\nMoves: 2"),
        ("Solution: rr\nSolution by soko: L", "Solution: L\nSolution by soko: L"),
        ("Solution: rr\nSolution: ur", "Solution: L\nSolution: L"),
        ("Solution: rlL\nSteps: 3", "Solution: rlL\nSteps: 3\nSolution by soko: L"),
        ("Solution 3/1\nrlL", "Solution 3/1\nrlL\nSolution by soko: L"),
        ("Solution: rr (by me)", "Solution: rr (by me)\nSolution by soko: L"),
    ] {
        assert_eq!(stored(notes, "L", Storing::SolvedToReplace), expected);
    }
    let chosen = Storing::SolvedInPlaceOf(0);
    assert_eq!(stored("Solution 4/2 (Ann)\nrr\nll", "L", chosen), "Solution 4/2 (Ann)\nL");
    let remarked =
        after("TBS.\nSolution:\nr ; out\nrr", |writer| writer.record_solution("L", chosen));
    assert_eq!(remarked, Err(WriteError::LosesComment));
}

#[test]
fn a_played_game_is_added_however_good_it_is() {
    assert_eq!(
        stored("Solution: rlL\nBy: Ann", "L", Storing::Played),
        "Solution: rlL\nBy: Ann\nSolution: L"
    );
    assert_eq!(stored("Solution: L", "rlL", Storing::Played), "Solution: L\nSolution: rlL");
    assert_eq!(stored("Solution: L", "L", Storing::Played), "Solution: L");
}

#[test]
fn no_key_is_repeated_in_an_object() {
    for (text, storing, added) in [
        (r#"{"rows":["TBS."],"Solution":"rlL"}"#, Storing::Played, r#","solution2":"L"}"#),
        (r#"{"rows":["TBS."],"solution":[]}"#, Storing::Solved, r#","solution2":"L"}"#),
        (r#"{"solution":["TBS."]}"#, Storing::Solved, r#","solution2":"L"}"#),
        (r#"{"rows":["TBS."],"solution":"rlL"}"#, Storing::Solved, r#","solution by soko":"L"}"#),
        ("{rows: ['TBS.'], solution}", Storing::Solved, ", solution2: 'L'}"),
        ("{rows: ['TBS.'], best: {solution: 1}}", Storing::Solved, ", solution: 'L'}"),
        ("{rows: ['TBS.'], solution: 'rlL'}", Storing::Solved, ", solution_by_soko: 'L'}"),
    ] {
        let stored = after(text, |writer| writer.record_solution("L", storing));
        assert_eq!(stored, Ok(format!("{}{added}", &text[..text.len() - 1])));
    }
}

#[test]
fn a_title_of_move_letters_stays_the_next_levels() {
    let text = recorded(Dialect::default(), "TBS.\nLull\nT.BS").unwrap();
    assert_eq!(text, "TBS.\nPushes: 1\nSolution: L\nLull\nT.BS");
    super::check(&text, &["TBS.", "Lull: T.BS"]);
}

#[test]
fn what_is_added_to_a_sok_file_follows_its_rules() {
    let sok = |text: &str| text.replace('B', "#.$@ #");
    for (text, expected) in [
        ("B\nTwo\nB", "B\nPushes: 1\n\nSolution\nL\n\nTwo\nB"),
        ("B\nTitle: One\n\nB", "B\nTitle: One\nPushes: 1\n\nSolution\nL\n\nB"),
        ("B\n\nAuthor: Ann\n\nTwo\n\nB", "B\nPushes: 1\n\nAuthor: Ann\n\nSolution\nL\n\nTwo\n\nB"),
        (
            "B\nSolution\nrlL\nDate: May",
            "B\nPushes: 1\n\nSolution\nrlL\nDate: May\n\nSolution by soko\nL",
        ),
        ("B\n\n???\n\nB", "B\nPushes: 1\n\nSolution\nL\n\n???\n\nB"),
    ] {
        assert_eq!(recorded(Dialect::of_file("a.sok"), &sok(text)), Ok(sok(expected)));
    }
    for (text, expected) in [
        ("B\n\nB", "B\nPushes: 1\n\n2\n\nB"),
        ("B\n\nB\nTitle: Two", "B\nPushes: 1\n\nTwo\n\nB\nTitle: Two"),
        ("B\nTwo\nB", "B\nPushes: 1\n\nTwo\nB"),
        ("B\nTitle: One\n\nB", "B\nTitle: One\nPushes: 1\n\n2\n\nB"),
        ("B\nTitle: One\nBy: Ann\n\nB", "B\nTitle: One\nBy: Ann\nPushes: 1\n\nB"),
    ] {
        assert_eq!(counted("a.xsb", &sok(text)), Ok(sok(expected)));
    }
}

#[test]
fn a_new_level_in_a_sok_file_takes_no_note_for_its_title() {
    let pack = pack_in(Dialect::of_file("a.sok"), "#.$@#\nTitle: One\n");
    let (edit, line_ends) = add_level(&pack, Some(0), &board("#SBT#")).unwrap();
    assert_eq!(
        (edited(&pack, &[edit]).as_str(), line_ends),
        ("#.$@#\nTitle: One\n\nLevel 2\n#@$.#\nTitle: Level 2\n", 3)
    );
}

#[test]
fn a_new_level_takes_no_lone_field_for_its_title() {
    let pack = pack_in(Dialect::default(), "TBS\n\nHint: left\n\nT.BS\n\nHint: far\n");
    let (edit, _) = add_level(&pack, Some(1), &board("SBT")).unwrap();
    assert_eq!(edited(&pack, &[edit]), format!("{}\nTitle: Level 3\nSBT\n", pack.text()));
}
