//! Edits to one level.

use super::first;
use super::invariants::{declared_dialects, edited, pack, pack_in};
use crate::board::{Square, Symmetry, Tile};
use crate::syntax::{Dialect, Edit, Legend, Pack, WriteError, Writer};

pub type Written = Result<Vec<Edit>, WriteError>;

/// The document after a change to its first level.
pub fn after_in(
    name: &str,
    text: &str,
    write: impl Fn(Writer) -> Written,
) -> Result<String, WriteError> {
    let pack = Pack::new(text.to_owned(), Dialect::of_file(name));
    let (level, _) = pack.level(0);
    Ok(edited(&pack, &write(Writer::new(&pack, 0, &level))?))
}

pub fn after(text: &str, write: impl Fn(Writer) -> Written) -> Result<String, WriteError> {
    after_in("a.soko", text, write)
}

fn painted(text: &str, row: usize, column: usize, tile: Tile) -> Result<String, WriteError> {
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

fn turned(text: &str) -> Result<String, WriteError> {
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
        ("grid = ['TBS']", "grid = ['T', 'B', 'S']"),
        ("[\"TBS\",\n \"..#\"]", "[\".T\",\n \".B\",\n \"#S\"]"),
        ("['T..', // one\n'B..', // two\n'S..']", "['SBT', // one\n'...', // two\n'...']"),
        (r#"{"map":"TBS\n..#"}"#, r#"{"map":".T\n.B\n#S"}"#),
        ("3#|#.#|#$#|#@#|3#", "5#|#@$.#|5#"),
        (".-\n$-\n@#", "@$.\n#--"),
    ]);
    assert_eq!(turned("['T.', # one\n'B.', # two\n'S.']"), Err(WriteError::LosesComment));
}

#[test]
fn a_remark_between_rows_is_neither_dropped_nor_copied() {
    let slc = "<Level><L>.</L><Note>mind</Note><L>$</L><L n='3'>@</L></Level>";
    assert_eq!(turned(slc), Err(WriteError::LosesComment));
    let digits = declared_dialects()[1];
    let pack = pack_in(digits, "1 3 1 ; far\n1 2 1 ; mid\n1 4 1 ; near\n1 1 1\n");
    let turned = Writer::new(&pack, 0, &pack.level(0).0).turn(Symmetry::ROTATE_CLOCKWISE);
    assert_eq!(turned, Err(WriteError::LosesComment));
}

#[test]
fn a_size_that_is_structure_follows_the_board() {
    check_turned(&[
        ("1 3\nTBS\n0 0", "3 1\nT\nB\nS\n0 0"),
        ("[1]\n1 3\n.$@", "[1]\n3 1\n.\n$\n@"),
        (
            "TBS\nWidth: 3\nnumRows: 1\nSize: 3, 1\nBoard size: 1x3\nColumn count: 3",
            "T\nB\nS\nWidth: 1\nnumRows: 3\nSize: 1, 3\nBoard size: 3x1\nColumn count: 1",
        ),
        (r#"{"w":3,"h":2,"map":["TBS","..."]}"#, r#"{"w":2,"h":3,"map":[".T",".B",".S"]}"#),
        (
            r#"{"size":{"h":2,"w":3},"in":{"map":["TBS","..."]}}"#,
            r#"{"size":{"h":3,"w":2},"in":{"map":[".T",".B",".S"]}}"#,
        ),
    ]);
    let collection = |width, height, level: &str| {
        format!(
            "<LevelCollection MaxWidth='{width}' MaxHeight='{height}'>{level}</LevelCollection>"
        )
    };
    let lying = collection(3, 1, "<Level Height='1' Width='3'><L>.$@</L></Level>");
    let standing = collection(1, 3, "<Level Height='3' Width='1'><L>.</L><L>$</L><L>@</L></Level>");
    check_turned(&[(&format!("{lying}{lying}"), &format!("{standing}{lying}"))]);
}

#[test]
fn any_other_number_stays() {
    for note in [
        "Title: 3x1 lane",
        "Time: 1 h 3 min",
        "Picture: 3x1.png",
        "; width=3 height=1",
        "Tile width: 3",
        "Player X: 3",
        "Row: 1",
        "Width: 3 squares",
        "Size: about 3x1",
        "3 1",
    ] {
        check_turned(&[(&format!(".$@\n{note}"), &format!(".\n$\n@\n{note}"))]);
    }
}

#[test]
fn a_size_stays_where_its_order_would_be_a_guess() {
    let grown = |text| after(text, |writer| writer.stroke(Tile::Wall, &[(0, 2)])).unwrap();
    assert_eq!(grown("SB\n.T\nSize: 2, 2"), "SB#\n.T#\nSize: 2, 2");
    assert_eq!(grown("2 2\n@$\n#."), "2 2\n@$#\n#.");
    assert_eq!(grown("SB\n.T\nSize: 2x2"), "SB#\n.T#\nSize: 3x2");
}

#[test]
fn moves_turn_with_the_board_if_it_proves_them_moves() {
    for (notes, expected) in [
        ("Solution: R ; right", "Solution: D ; right"),
        ("Solution: E", "Solution: S"),
        ("Best Solution\n\n2(lr)\nR", "Best Solution\n\n2(ud)\nD"),
        ("Snapshot\n[r]L*l", "Snapshot\n[d]U*u"),
        ("SaveGame: lr", "SaveGame: ud"),
        ("My try\nlrR", "My try\nudD"),
        ("Solution: R\nlrR\nSave 1: l", "Solution: D\nudD\nSave 1: u"),
    ] {
        check_turned(&[(&format!(".SBT\n{notes}"), &format!(".\nS\nB\nT\n{expected}"))]);
    }
}

#[test]
fn any_other_letters_stay() {
    for notes in [
        "Solution: lr",
        "Snapshot: u",
        "Snapshot\n[]L",
        "; Solution: lrR\nAnswer: lrR\nAuthor: LR",
        "Verdict:\nDull\nMood: dull",
        "Saved by\nWee",
        "My try\nlrlrlr",
    ] {
        check_turned(&[(&format!(".SBT\n{notes}"), &format!(".\nS\nB\nT\n{notes}"))]);
    }
    // Here the name could be played after either game.
    let room = "......\n......\nS.BT..\n......\n......";
    for game in ["Solution: rR", "Snapshot\nu"] {
        assert!(
            turned(&format!("{room}\n{game}\nLulu")).is_ok_and(|text| text.ends_with("\nLulu"))
        );
        assert!(
            turned(&format!("{room}\n{game}\nRudd")).is_ok_and(|text| text.ends_with("\nRudd"))
        );
    }
}

#[test]
fn a_board_is_respelled_where_its_container_allows() {
    let respelled = |text| after(text, |writer| writer.respell(Legend::XSB));
    assert_eq!(respelled("SBT\nWidth: 3").unwrap(), "#####\n#@$.#\n#####\nWidth: 5");
    assert_eq!(respelled("1 3\nTBS"), Err(WriteError::NoPlace));
}

/// The document after each mend of its first error.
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
