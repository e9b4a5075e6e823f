//! Edits to one level.

use super::first;
use super::invariants::{edited, pack};
use crate::board::{Square, Symmetry, Tile};
use crate::syntax::{Dialect, Edit, Legend, Pack, Refusal, Role, Writer};

type Written = Result<Vec<Edit>, Refusal>;

/// The document after a change to its first level.
fn after_in(name: &str, text: &str, write: impl Fn(Writer) -> Written) -> Result<String, Refusal> {
    let pack = Pack::new(text.to_owned(), Dialect::of_file(name));
    let (level, _) = pack.level(0);
    Ok(edited(&pack, &write(Writer::new(&pack, 0, &level))?))
}

fn after(text: &str, write: impl Fn(Writer) -> Written) -> Result<String, Refusal> {
    after_in("a.soko", text, write)
}

fn painted(text: &str, row: usize, column: usize, tile: Tile) -> Result<String, Refusal> {
    after(text, |writer| writer.paint(&[(Square::new(row, column), tile)]))
}

#[test]
fn painting_changes_little() {
    for (text, (row, column), tile, expected) in [
        ("  T#BS ; note", (0, 1), Tile::Floor, "  T.BS ; note"),
        ("#.$@##\n## ; note", (1, 4), Tile::Wall, "#.$@##\n##  # ; note"),
        ("#.-#$@#", (0, 3), Tile::Floor, "#.--$@#"),
        ("#. $@#", (0, 5), Tile::Floor, "#. $@-"),
        ("7#|#.#$@#|7#", (1, 2), Tile::Floor, "7#|#.-$@#|7#"),
        ("7#|#.#$@#|7#", (2, 3), Tile::Floor, "7#|#.#$@#|3#-3#"),
        ("[['.', '$', '@'], ['#']]", (1, 2), Tile::Wall, "[['.', '$', '@'], ['#', ' ', '#']]"),
        ("#S..#", (0, 2), Tile::Box, "#SB.#"),
    ] {
        assert_eq!(painted(text, row, column, tile).as_deref(), Ok(expected));
    }
}

#[test]
fn no_tile_is_painted_that_would_make_an_outer_row_a_ruler() {
    let can_clear = |text, row, column| painted(text, row, column, Tile::Floor).is_ok();
    assert!(!can_clear(".--\n$-#\n@ #", 0, 0) && !can_clear(".$@\n  #", 1, 2));
    assert!(can_clear(".$@\n ##", 1, 2) && can_clear(".$@\n  #\n###", 1, 2));
}

fn turned(text: &str) -> Result<String, Refusal> {
    after(text, |writer| writer.turn(Symmetry::ROTATE_CLOCKWISE))
}

#[track_caller]
fn check_turned(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(turned(text).as_deref(), Ok(*expected));
    }
}

#[test]
fn turning_keeps_the_container_and_its_layout() {
    check_turned(&[
        ("Up\r\n  T ; one\r\n  B\r\n  S ; two\r\n", "Up\r\n  SBT ; one ; two\r\n"),
        ("Up\r\nTBS", "Up\r\nT\r\nB\r\nS"),
        ("[['T', 'B', 'S']]", "[['T'], ['B'], ['S']]"),
        ("[\"TBS\",\n \"..#\"]", "[\".T\",\n \".B\",\n \"#S\"]"),
        ("['T..', // one\n'B..', // two\n'S..']", "['SBT', // one\n'...', // two\n'...']"),
        (r#"{"map":"TBS\n..#"}"#, r#"{"map":".T\n.B\n#S"}"#),
        ("3#|#.#|#$#|#@#|3#", "5#|#@$.#|5#"),
        (".-\n$-\n@#", "@$.\n#--"),
    ]);
    assert_eq!(turned("['T.', # one\n'B.', # two\n'S.']"), Err(Refusal::LosesComment));
}

#[test]
fn stated_sizes_stay_true() {
    check_turned(&[
        (
            "TBS\n; width=3 height=1\nnumCols: 3\nPlayer X: 3",
            "T\nB\nS\n; width=1 height=3\nnumCols: 1\nPlayer X: 3",
        ),
        ("1 3\nTBS\n0 0", "3 1\nT\nB\nS\n0 0"),
        (
            "; Lane (3x1)\nTBS\nWidth: 3\nRows: 1\nSize: 3, 1\nAge: 3",
            "; Lane (1x3)\nT\nB\nS\nWidth: 1\nRows: 3\nSize: 1, 3\nAge: 3",
        ),
        (r#"{"w":3,"h":2,"map":["TBS","..."]}"#, r#"{"w":2,"h":3,"map":[".T",".B",".S"]}"#),
        (
            "<LevelCollection MaxWidth='3' MaxHeight='1'><Level Height='1' Width='3'><L>.$@</L></Level></LevelCollection>",
            "<LevelCollection MaxWidth='1' MaxHeight='3'><Level Height='3' Width='1'><L>.</L><L>$</L><L>@</L></Level></LevelCollection>",
        ),
    ]);
}

#[test]
fn solutions_and_saved_games_turn_with_the_board() {
    for (notes, expected) in [
        ("Solution: R ; right", "Solution: D ; right"),
        ("Solution: E", "Solution: S"),
        ("Best Solution\n\n2(lr)\nR", "Best Solution\n\n2(ud)\nD"),
        ("Snapshot\n[]l*u", "Snapshot\n[]u*r"),
        ("SaveGame: lr", "SaveGame: ud"),
        ("My try\nlrR", "My try\nudD"),
        ("; Solution: lrR\nAnswer: lrR\nAuthor: LR", "; Solution: udD\nAnswer: udD\nAuthor: LR"),
        ("Verdict:\nDull\nMood: dull", "Verdict:\nDull\nMood: dull"),
    ] {
        check_turned(&[(&format!(".SBT\n{notes}"), &format!(".\nS\nB\nT\n{expected}"))]);
    }
}

#[test]
fn a_board_is_respelled_where_its_container_allows() {
    let respelled = |text| after(text, |writer| writer.respell(Legend::XSB));
    assert_eq!(respelled("SBT\nWidth: 3").unwrap(), "#####\n#@$.#\n#####\nWidth: 5");
    assert_eq!(respelled("1 3\nTBS"), Err(Refusal::NoPlace));
}

#[test]
fn a_count_is_recorded_where_there_is_room() {
    let recorded = |name, text| after_in(name, text, |writer| writer.record_pushes(1));
    for (text, expected) in [
        ("; Up\r\n  TBS ; note\r\n", "; Up\r\n  TBS ; note\r\n  Pushes: 1\r\n"),
        ("TBS\n; Up", "TBS\n; Up\nPushes: 1"),
        ("TBS\nPushes: 9 (so far)", "TBS\nPushes: 1 (so far)"),
        ("TBS\nPushes: few (a guess)", "TBS\nPushes: 1 (a guess)"),
        ("TBS\nPushes:", "TBS\nPushes: 1"),
        ("grid = ['TBS']", "grid = ['TBS']\nPushes: 1"),
        (r#"{"rows":["TBS"]}"#, r#"{"rows":["TBS"],"pushes":1}"#),
        (r#"{"pushes": null, "rows": ["TBS"]}"#, r#"{"pushes": 1, "rows": ["TBS"]}"#),
        ("{\n  rows: ['TBS'],\n}", "{\n  rows: ['TBS'],\n  pushes: 1,\n}"),
    ] {
        assert_eq!(recorded("a.soko", text).as_deref(), Ok(expected));
    }
    for (name, text) in [
        ("a.py", "grid = ['TBS']"),
        ("a.py", "grid = \"\"\"\nTBS\n\"\"\""),
        ("a.txt", "[['TBS'], ['T.BS']]"),
        ("a.in", "1 3\nTBS"),
        ("a.slc", "<Level><L>.$@</L></Level>"),
    ] {
        let refused = matches!(recorded(name, text), Err(Refusal::NoPlace | Refusal::MayBeProgram));
        assert!(refused, "{text}");
    }
    assert_eq!(recorded("untitled", "[\"TBS\"]"), Err(Refusal::BreaksJson));
}

fn stored(text: &str, moves: &str) -> String {
    after(text, |writer| writer.record_solution(moves, writer.superseded_by(moves))).unwrap()
}

#[test]
fn a_new_solution_keeps_clear_of_its_neighbours() {
    assert_eq!(stored("TBS\nPushes: 1\n", "L"), "TBS\nPushes: 1\nSolution: L\n");
    assert_eq!(stored("TBS\nSolution:\n", "L"), "TBS\nSolution: L\n");
    assert_eq!(stored("TBS\nLull\nT.BS", "L"), "TBS\nSolution: L\n\nLull\nT.BS");
    assert_eq!(stored("{rows: ['TBS']}", "L"), "{rows: ['TBS'], solution: 'L'}");
}

#[test]
fn a_solution_gives_way_only_to_one_as_good_and_takes_no_claim_along() {
    let notes = |notes: &str, moves| stored(&format!("TBS.\n{notes}"), moves).split_off(5);
    assert_eq!(notes("Solution: rlL", "L"), "Solution: L");
    assert_eq!(notes("Solution: L", "rlL"), "Solution: L\nSolution: rlL");
    assert_eq!(notes("Solution 3/1\nrlL", "L"), "Solution 3/1\nrlL\nSolution: L");
    assert_eq!(notes("Solution: rlL\nSteps: 3", "L"), "Solution: rlL\nSolution: L\nSteps: 3");
    assert_eq!(notes("Partial solution: r", "L"), "Partial solution: r\nSolution: L");
    assert_eq!(notes("Solution: rlL (by me)", "L"), "Solution: rlL (by me)\nSolution: L");
    assert_eq!(
        stored(r#"{"rows":["TBS."],"solution":"L"}"#, "rlL"),
        r#"{"rows":["TBS."],"solution":"L","solution2":"rlL"}"#
    );
    let pack = pack("TBS.\nSolution: L");
    let (level, _) = pack.level(0);
    let forced =
        Writer::new(&pack, 0, &level).record_solution("rlL", level.notes(Role::Solution).next());
    assert_eq!(forced, Err(Refusal::LosesSolution));
}

#[test]
fn the_counts_of_a_broken_solution_follow_the_new_one() {
    let mend =
        |writer: Writer| writer.record_solution("rlL", writer.level.notes(Role::Solution).next());
    let notes = |notes: &str| after(&format!("TBS.\n{notes}"), mend).unwrap().split_off(5);
    assert_eq!(notes("Solution (moves: 2, pushes: 0)\nrr"), "Solution (moves: 3, pushes: 1)\nrlL");
    assert_eq!(notes("Solution 4/2/1/1/1 (2020/05/16)\nrr\nll"), "Solution 3/1 (2020/05/16)\nrlL");
    assert_eq!(
        notes("Solution: rr (2 moves, 0 pushes)\nMoves: 2"),
        "Solution: rlL (3 moves, 1 pushes)\nMoves: 3"
    );
}

/// The document after each mend of its first fault.
fn mended(text: &str) -> Vec<String> {
    let pack = pack(text);
    let (level, _) = pack.level(0);
    let mends = Writer::new(&pack, 0, &level).mends(&level.board.as_ref().unwrap_err()[0]);
    mends.into_iter().map(|mend| edited(&pack, &mend.edits)).collect()
}

#[test]
fn every_mend_leaves_a_good_level() {
    let cases: [(&str, &[&str]); 13] = [
        ("T。BS", &["T.BS"]),
        ("T?BS", &["T.BS", "T#BS", "TBS"]),
        ("#.TBS#\n#####\n#####", &["#TBS#\n#####\n#####", "#.TBS\n#####\n#####"]),
        (".TB.S\n....\n....", &[".TBS\n....\n...."]),
        ("  T B S ; note\n  . . #", &["  TBS ; note\n  ..#"]),
        ("#TBS#\n#.#", &["#TBS#\n#.###", "#TBS#\n#.#.."]),
        ("#TBS#\n#.#..#", &["#TBS#\n#.#.#", "#TBS#\n#.#.."]),
        (
            "[['T','B','S'],['.','.','.','#']]",
            &["[['T','B','S'],['.','.','#']]", "[['T','B','S'],['.','.','.']]"],
        ),
        ("TBS\n\n...\n", &["TBS\n...\n", "TBS\n\n; ...\n"]),
        ("...\r\n; Up\r\nTBS", &["; Up\r\n...\r\nTBS", "; ...\r\n; Up\r\nTBS"]),
        ("TBS\nxxx", &["TBS\n; xxx"]),
        ("+BS", &["+B.", "TBS"]),
        ("2 9\nTBS", &["1 3\nTBS"]),
    ];
    for (text, expected) in cases {
        assert_eq!(mended(text), expected);
        assert!(expected.iter().all(|text| first(text).board.is_ok()), "{text}");
    }
}
