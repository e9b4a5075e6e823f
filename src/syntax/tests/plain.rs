//! Boards with a row on each line, and the text round them.

use super::{Notation, check, first, read};
use crate::board::{Direction, Tile};
use crate::syntax::solution::BadMove;
use crate::syntax::{FaultKind, LineIndex};

const ROOM: &str = "######\n#T.BS#\n######\n";
const READ: &str = "###### #T.BS# ######";

#[test]
fn each_board_has_its_own_notation() {
    check("T.BS\n\n######\n#. $@#\n######\n\n######\n#.-bp#\n######", &["T.BS", READ, READ]);
    check("#####\n#P$B#\n#####", &["##### #+B*# #####"]);
    let notation = |text, tie_break| read(text, tie_break)[0].level.notation;
    assert_eq!(notation("#..*#", Notation::Xsb), Notation::Xsb);
    assert_eq!(notation("#..*#", Notation::Sbt), Notation::Sbt);
    assert_eq!(notation("#. *#", Notation::Sbt), Notation::Xsb);
    assert_eq!(notation("#.B+#", Notation::Xsb), Notation::Sbt);
    assert_eq!(Notation::for_file_name("packs/Old.SOK"), Notation::Xsb);
    assert_eq!(Notation::for_file_name("new.soko"), Notation::Sbt);
}

#[test]
fn layout_is_ignored() {
    for line_end in ["\n", "\r\n", "\r", "  \n", "\t\r\n", " ; note\n", "// note\n", ";note\n"] {
        check(&ROOM.replace('\n', line_end), &[READ]);
    }
    for indent in ["  ", "\t", "\u{a0}\u{a0}"] {
        check(&ROOM.lines().map(|row| format!("{indent}{row}\n")).collect::<String>(), &[READ]);
    }
    check("######\r\n#T.BS#\n######\r", &[READ]);
    check("T.\r\nB.\nS.\n..", &["T. B. S. .."]);
    check(&format!("\u{feff}{ROOM}\u{1a}"), &[READ]);
}

#[test]
fn short_xsb_rows_are_padded_and_dashes_are_floor() {
    check(" ####\n##.$@#\n ###", &[".####. ##TBS# .###.."]);
    check("----\n #\n-\n#.$@#\n----", &[".#... ..... #TBS#"]);
    check("#.$@#\n-----\n#@$.#", &["#TBS#", "#SBT#"]);
}

#[test]
fn titles_and_notes_are_no_rows() {
    for title in [
        "POST",
        "TESTS",
        "Stops",
        "# 7",
        "## 1",
        "#31 (2)",
        "-- 4 --",
        "*** 2 ***",
        "## 仓库",
        "9",
        "No. 12",
        "1-1",
        "Level 2: Up",
        "Solution Street",
    ] {
        check(&format!("{title}\n{ROOM}"), &[&format!("{title}: {READ}")]);
        check(&format!("{ROOM}{title}\n{ROOM}"), &[READ, &format!("{title}: {READ}")]);
    }
    check(
        &format!("Up\n======\n{ROOM}******\n").replace("#\n*", "#\n\n*"),
        &[&format!("Up: {READ}")],
    );
    check(&format!("##########\n# Best of #\n##########\n\nUp\n{ROOM}"), &[&format!("Up: {READ}")]);
    check(&format!("```text\n{ROOM}```\n"), &[READ]);
    check("#x#\n\n####\n####\n\ni++;\np++;\n:: #@$.#\n; TBS", &[]);
}

#[test]
fn a_comment_block_hides_its_boards_only_if_it_is_closed() {
    check("TBS\nComment:\nS.BT\nComment-End:\n\nT.BS", &["TBS", "T.BS"]);
    check("TBS\nComment: short\n\nT.BS\nComment:\nS.BT\ncomment-end:", &["TBS", "T.BS"]);
}

#[test]
fn a_slip_is_reported_where_it_was_made() {
    check("T。BS", &["UnknownTile<。>"]);
    check("#t.bs#", &["UnknownTile<t> UnknownTile<b> UnknownTile<s>"]);
    check("TABS.", &["UnknownTile<A>"]);
    check("T...\n.;B.\n...S", &["UnknownTile<;>"]);
    check("T...\n;.B.\n...S", &["UnknownTile<;>"]);
    check("T:..\n..B.\n...S", &["UnknownTile<:>"]);
    check("#####\n#.$@#\n### 3\n#####", &["UnknownTile<3>"]);
    check("#####\n#.$@#\n# | #\n#####", &["UnknownTile<|>"]);
    check("T...\n..B\n...S", &["RaggedRow<..B>"]);
    check("T....\n.BaS\n....", &["RaggedRow<T....> UnknownTile<a>"]);
    check("T.S\n.B.\n\n...", &["StrayRow<...>"]);
    check("###\n; top\nT.S\n.B.", &["top: StrayRow<###>"]);
    check("T.S\n.B.\nxxx", &["StrayRow<xxx>"]);
}

#[test]
fn a_line_of_moves_is_no_stray_row() {
    check("SB...T\nSolution\nRRRR\n\nSB.T", &["SB...T", "SB.T"]);
}

#[test]
fn a_row_with_words_after_it_stays_in_its_board() {
    for (text, row) in [
        ("#####\n#SBT#  <- here\n#####", 1),
        ("#####\n#SBTaa\n#####", 1),
        ("######\n#@ $.# here\n######", 1),
        ("#####\n#T.S#\n#.B.#\n#...# todo\n#####", 3),
        ("T.S\nB..\n... # spare", 2),
        (".... more room\nSB.T", 0),
    ] {
        let levels = read(text, Notation::Sbt);
        assert_eq!(levels.len(), 1, "{text}");
        assert_eq!(levels[0].level.places.height(), text.lines().count(), "{text}");
        let faults = levels[0].level.board.as_ref().unwrap_err();
        let line_of = |offset| text[..offset].matches('\n').count();
        assert!(faults.iter().any(|fault| line_of(fault.span.start) == row), "{text}");
    }
    check("###### Six deep\n######\n#T.BS#\n######", &[&format!("###### Six deep: {READ}")]);
    check("T.BS.\n\n* * *", &["T.BS."]);
}

#[test]
fn an_unknown_tile_says_what_was_meant() {
    let meant = |text| match first(text).level.board.unwrap_err().remove(0).kind {
        FaultKind::UnknownTile { meant, .. } => meant,
        other => panic!("{other:?}"),
    };
    assert_eq!(meant("TBS＃"), Some(Tile::Wall));
    assert_eq!(meant("TBS。"), Some(Tile::Floor));
    assert_eq!(meant("#@$。#"), Some(Tile::Target));
    assert_eq!(meant("T$S"), Some(Tile::Box));
    assert_eq!(meant("#####\n#@$.3\n#####"), Some(Tile::Wall));
    assert_eq!(meant("TBS?"), None);
}

#[test]
fn pieces_are_counted() {
    check("#..#", &["MissingPlayer<#..#> MissingBox<#..#> MissingTarget<#..#>"]);
    check("TBS+B", &["ExtraPlayer<+>"]);
    check("  ###\n#..$@#", &["CountMismatch<###>"]);
}

#[test]
fn other_games_are_named() {
    check("# # # # #\n# T B S #\n# # # # #", &["SpacedTiles< >"]);
    check("# # # # #\n# . $ @ #\n# # # # #", &["SpacedTiles< >"]);
    check("T\tB\tS\n.\t.\t.", &["SpacedTiles<\t>"]);
    check(" # # # #\n# . $ @ #\n # # # #", &["Hexagonal<# # # #>"]);
    check("######\n#@ o^#\n######", &["TileSet<o>"]);
}

#[test]
fn titles_come_before_or_after_their_boards() {
    check("Title: A\nMood: calm\n\nTBS\n\ntitle： B\n\nT.BS", &["A: TBS", "B: T.BS"]);
    check("Title: Pack\n\nTBS\nTitle: A\n\nT.BS\n\nTitle: B", &["A: TBS", "B: T.BS"]);
    check("Title: Pack\nTBS\nTitle: A\nT.BS\nTitle: B", &["A: TBS", "B: T.BS"]);
    check("Title: A\nTBS\n\nT.BS\n\nTitle: C\nT..BS", &["A: TBS", "T.BS", "C: T..BS"]);
    check("; Pack\n\n; 1\nMood: calm\n\nTBS\nA note on it\n\nT.BS", &["1: TBS", "T.BS"]);
}

#[test]
fn fields_belong_to_their_level() {
    let pushes = |text| -> Vec<_> {
        read(text, Notation::Sbt)
            .into_iter()
            .map(|read| read.level.pushes.map(|pushes| pushes.count))
            .collect()
    };
    assert_eq!(
        pushes("TBS\n\nA note\nPushes: 1\n\nPUSHES: 2 ; sure\nT.BS"),
        [Some(Some(1)), Some(Some(2))]
    );
    assert_eq!(pushes("Title: A\nTBS\n\nPushes: 1\nTitle: B\nT.BS"), [Some(Some(1)), None]);
    assert_eq!(pushes("TBS\nPushes: few\n\nT.BS\n; Pushes: 2"), [Some(None), None]);
}

fn solutions(notes: &str) -> Vec<Result<String, BadMove>> {
    let text = format!("TBS\n{notes}");
    let read = first(&text);
    let letter = |direction: Direction| ['l', 'u', 'r', 'd'][direction as usize];
    let moves = read.level.solutions.iter().map(|stored| stored.moves(read.text));
    moves.map(|moves| moves.map(|(_, direction)| direction.map(letter)).collect()).collect()
}

#[test]
fn solutions_are_read_in_every_spelling() {
    assert_eq!(solutions("solution: uL\nrr ; done"), [Ok("ul".into())]);
    assert_eq!(
        solutions("Solution/Moves 9/2\n2(2lu)1\n0R\n\nSolution\nd"),
        [Ok("llullurrrrrrrrrr".into()), Ok("d".into())]
    );
    assert_eq!(solutions("Solution: none yet\n\nSolution name: lull\n\nSaved game\nL"), []);
    for aside in ["(by me)", "(6/3)", "(12)", "# by me", "[best]"] {
        assert_eq!(solutions(&format!("Solution: l (2u) {aside}")), [Ok("luu".into())]);
    }
    assert_eq!(solutions("Solution: llxuu"), [Err(BadMove::Letter('x'))]);
    assert!(matches!(solutions("Solution: 2(lu")[..], [Err(BadMove::Code(_))]));
    assert_eq!(solutions("Solution: 99999(99999(lr))"), [Err(BadMove::TooLong)]);
}

#[test]
fn only_lf_cr_and_crlf_end_a_line() {
    let lines = LineIndex::new("a\r\nb\u{2028}\rc\n");
    assert_eq!(
        (0..5).map(|line| lines.line_span(line)).collect::<Vec<_>>(),
        [0..1, 3..7, 8..9, 10..10, 10..10]
    );
    assert_eq!(lines.line_count(), 4);
}
