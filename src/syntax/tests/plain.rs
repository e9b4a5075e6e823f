//! Boards with a row on each line, and the text round them.

use super::{check, check_file, first, levels};
use crate::board::Tile;
use crate::syntax::lines::line_after;
use crate::syntax::{Dialect, FormErrorKind, Legend, Pack};

const ROOM: &str = "######\n#T.BS#\n######\n";
const READ: &str = "###### #T.BS# ######";

#[test]
fn each_board_has_its_own_notation() {
    check("T.BS\n\n######\n#. $@#\n######\n\n######\n#.-bp#\n######", &["T.BS", READ, READ]);
    check("#####\n#P$B#\n#####", &["##### #+B*# #####"]);
    let legend =
        |text: &str, name| Pack::new(text.into(), Dialect::of_file(name)).level(0).0.grid.legend;
    assert_eq!(legend("#..*#", "packs/Old.SOK"), Legend::XSB);
    assert_eq!(legend("#..*#", "new.soko"), Legend::SBT);
    assert_eq!(legend("#. *#", "new.soko"), Legend::XSB);
    assert_eq!(legend("#.B+#", "old.txt"), Legend::SBT);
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
        "#1b",
        "=== 1 ===",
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
fn a_title_made_of_tiles_is_no_row_of_an_xsb_board() {
    const XSB: &str = "##  ##\n######\n#. $@#\n######\n";
    let titles =
        ["B.B.", "Pt.", "$5.", "Pt. #2", "### 1 ###", "###Last###", "### Level 1", "S.B.", "#1."];
    for (title, gap) in titles.into_iter().flat_map(|title| [(title, "\n"), (title, "\n\n")]) {
        let titled = format!("{title}: ##..## {READ}");
        check_file(
            "a.sok",
            &format!("{XSB}\n{title}{gap}{XSB}"),
            &[&format!("##..## {READ}"), &titled],
        );
    }
    check_file("a.sok", &format!("TBS\n\n***\n{XSB}"), &["TBS", &format!("***... ##..## {READ}")]);
}

#[test]
fn a_board_is_never_read_in_part() {
    check("[code]#####\n#.$@#\n#####[/code]", &["WordsInRow<[code]>"]);
    check("#####\n#.$@#\n#####Pushes: 9", &["WordsInRow<ushes: 9>"]);
    check("##### Two\n#.$@# by Ann\n#   #\n#####", &["##### Two: WordsInRow<y Ann>"]);
    check("Input: ....\nS.B.\n.T..", &["WordsInRow<Input: >"]);
    check("9 ###\n10 #.$@#\n11 ###", &["NumberedRows<9 ###>"]);
    check("1#####\n2#.$@#\n3#####", &["NumberedRows<1#####>"]);
    check("#####\n\n#   #\n#.$@#\n#####", &["StrayRow<#####>"]);
    check("#####\n#.$@#\n; note\n#   #\n#####", &["note: StrayRow<#   #>"]);
}

#[test]
fn a_gap_in_the_wall_makes_no_row_of_a_title() {
    for title in ["### Level 1", "#7 *", "Set #1", "Level 1 ...."] {
        check(&format!("{title}\n##-##\n#.$@#"), &[&format!("{title}: ##.## #TBS#")]);
        check(&format!("{title}\nTBS"), &[&format!("{title}: TBS")]);
    }
    check("; #####\n##-##\n#.$@#", &["##.## #TBS#"]);
}

#[test]
fn a_diamond_is_square() {
    check(
        "  #\n # #\n# @ #\n # #\n# $ #\n # #\n# . #\n # #\n  #",
        &["..#.. .#.#. #.S.# .#.#. #.B.# .#.#. #.T.# .#.#. ..#.."],
    );
}

#[test]
fn a_comment_block_hides_its_boards_only_if_it_is_closed() {
    check("TBS\nComment:\nS.BT\nComment-End:\n\nT.BS", &["TBS", "T.BS"]);
    check("TBS\nComment: short\n\nT.BS\nComments:\nComment-End:", &["TBS", "T.BS"]);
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
        let levels = levels(text);
        assert_eq!(levels.len(), 1, "{text}");
        assert_eq!(levels[0].grid.height(), text.lines().count(), "{text}");
        let errors = levels[0].board.as_ref().unwrap_err();
        let line_of = |offset| text[..offset].matches('\n').count();
        assert!(errors.iter().any(|error| line_of(error.span.start) == row), "{text}");
    }
    check("###### Six deep\n######\n#T.BS#\n######", &[&format!("###### Six deep: {READ}")]);
    check("T.BS.\n\n* * *", &["T.BS."]);
}

#[test]
fn an_unknown_tile_says_what_was_meant() {
    let meant = |text| match first(text).board.unwrap_err().remove(0).kind {
        FormErrorKind::UnknownTile { meant, .. } => meant,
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
fn only_lf_cr_and_crlf_end_a_line() {
    let text = "a\r\nb\u{2028}\rc\n";
    let lines = std::iter::successors(Some(0..1), |line| line_after(text, line.end));
    assert_eq!(lines.collect::<Vec<_>>(), [0..1, 3..7, 8..9, 10..10]);
}

#[test]
fn a_word_that_is_a_row_but_for_a_slip_is_one_where_no_wall_closes_the_board() {
    check("SBT\nBaT\n", &["UnknownTile<a>"]);
    check("BEST\n####\nSBT#\n", &["BEST: #### SBT#"]);
}

#[test]
fn a_prefix_before_every_row_is_named() {
    check("> #####\n> #@$.#\n> #####\n", &["PrefixedRows<>>"]);
    assert_eq!(crate::syntax::prefix::of_hidden_board("; A\n;; #####\n;; #@$.#\n"), Some(";;"));
    assert_eq!(crate::syntax::prefix::of_hidden_board("; Pack * ###\n;; -----\n"), None);
}
