//! Edits to one level.

use super::{Notation, first};
use crate::board::{Square, Symmetry, Tile};

fn set(text: &str, row: usize, column: usize, tile: Tile) -> String {
    let read = first(text);
    read.edited(text, read.level.set_tile(read.text, Square::new(row, column), tile))
}

#[test]
fn setting_a_tile_changes_little() {
    assert_eq!(set("  T#BS ; note", 0, 1, Tile::Floor), "  T.BS ; note");
    assert_eq!(set("#.$@##\n## ; note", 1, 4, Tile::Wall), "#.$@##\n##  # ; note");
    assert_eq!(set("#.-#$@#", 0, 3, Tile::Floor), "#.--$@#");
    assert_eq!(set("#. $@#", 0, 5, Tile::Floor), "#. $@-");
    assert_eq!(set("7#|#.#$@#|7#", 1, 2, Tile::Floor), "7#|#.-$@#|7#");
    assert_eq!(set("7#|#.#$@#|7#", 2, 3, Tile::Floor), "7#|#.#$@#|3#-3#");
    assert_eq!(
        set("[['.', '$', '@'], ['#']]", 1, 2, Tile::Wall),
        "[['.', '$', '@'], ['#', ' ', '#']]"
    );
}

#[test]
fn no_tile_is_set_that_would_make_an_outer_row_a_ruler() {
    let can_clear = |text, row, column| {
        let read = first(text);
        read.level.set_tile(read.text, Square::new(row, column), Tile::Floor).is_some()
    };
    assert!(!can_clear(".--\n$-#\n@ #", 0, 0) && !can_clear(".$@\n  #", 1, 2));
    assert!(can_clear(".$@\n ##", 1, 2) && can_clear(".$@\n  #\n###", 1, 2));
}

fn turned(text: &str, notation: Notation) -> Option<String> {
    let read = first(text);
    let board = Symmetry::ROTATE_CLOCKWISE.board(read.level.board.as_ref().unwrap());
    Some(read.edited(text, read.level.redraw(read.text, &board, notation)?))
}

#[test]
fn redrawing_keeps_the_container_and_its_layout() {
    for (text, expected) in [
        ("Up\r\n  T ; one\r\n  B\r\n  S ; two\r\n", "Up\r\n  SBT ; one ; two\r\n"),
        ("Up\r\nTBS", "Up\r\nT\r\nB\r\nS"),
        ("1 3\nTBS\n0 0", "3 1\nT\nB\nS\n0 0"),
        ("[['T', 'B', 'S']]", "[['T'], ['B'], ['S']]"),
        ("[\"TBS\",\n \"..#\"]", "[\".T\",\n \".B\",\n \"#S\"]"),
    ] {
        assert_eq!(turned(text, Notation::Sbt).as_deref(), Some(expected));
    }
    for (text, expected) in [
        ("T\nB\nS", "#####\n#@$.#\n#####"),
        ("3#|#.#|#$#|#@#|3#", "5#|#@$.#|5#"),
        (".-\n$-\n@#", "@$.\n#--"),
        (
            "<Level Height='1' Width='3'><L>.$@</L></Level>",
            "<Level Height='3' Width='1'><L>.</L><L>$</L><L>@</L></Level>",
        ),
    ] {
        assert_eq!(turned(text, Notation::Xsb).as_deref(), Some(expected));
    }
    assert_eq!(turned("1 3\nTBS", Notation::Xsb), None);
    assert_eq!(turned("['TBS']", Notation::Sbt), None);
    assert_eq!(turned("['T..', // one\n'B..', // two\n'S..']", Notation::Sbt), None);
}

#[test]
fn counts_and_solutions_are_recorded_where_there_is_room() {
    let pushes = |text| {
        let read = first(text);
        read.level.record_pushes(read.text, 1).map(|edit| read.edited(text, [edit]))
    };
    assert_eq!(
        pushes("; Up\r\n  TBS ; note\r\n").unwrap(),
        "; Up\r\n  TBS ; note\r\n  Pushes: 1\r\n"
    );
    assert_eq!(pushes("TBS\nPushes: 9 (so far)").unwrap(), "TBS\nPushes: 1 (so far)");
    assert_eq!(pushes("TBS\nPushes:").unwrap(), "TBS\nPushes: 1");
    assert_eq!(pushes("grid = ['TBS']").unwrap(), "grid = ['TBS']\nPushes: 1");
    assert_eq!(
        ["{\"rows\": [\"TBS\"]}", "1 3\nTBS", "<Level><L>.$@</L></Level>"].map(pushes),
        [None, None, None]
    );

    let solution = |text| {
        let read = first(text);
        read.edited(text, read.level.record_solution(read.text, "L", read.level.solutions.first()))
    };
    assert_eq!(solution("TBS\nPushes: 1\n"), "TBS\nPushes: 1\nSolution: L\n");
    assert_eq!(solution("TBS\nLull\nT.BS"), "TBS\nSolution: L\n\nLull\nT.BS");
    assert_eq!(solution("TBS\nLull\nud\n\nR\n"), "TBS\nLull\nud\nSolution: L\n\nR\n");
    assert_eq!(solution("TBS\nSolution 3/1\nrr\nll\n"), "TBS\nSolution 3/1\nL\n");
}

/// The document after each mend of its first fault.
fn mended(text: &str) -> Vec<String> {
    let read = first(text);
    let mends = read.level.mend(read.text, &read.level.board.as_ref().unwrap_err()[0]);
    mends.into_iter().map(|mend| read.edited(text, [mend.edit])).collect()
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
        assert!(expected.iter().all(|text| first(text).level.board.is_ok()), "{text}");
    }
}
