//! Strokes, the view of a board that is being drawn, new levels, and calm typing.

use super::*;
use crate::ide::drawing::{self, Brush};

fn painted(document: &str, brush: Brush, squares: &[(i32, i32)]) -> String {
    let (analysis, _) = open(document);
    let level = analysis.levels_in(analysis.whole()).next().unwrap();
    drawing::paint(level, brush, squares).map_or_else(|why| why, |edits| apply(document, &edits))
}

fn view(document: &str) -> serde_json::Value {
    let (analysis, cursor) = open(document);
    serde_json::json!(drawing::view(analysis.level_at(cursor).unwrap()).unwrap())
}

#[test]
fn pieces_combine_with_targets_and_the_player_moves() {
    for (before, brush, squares, after) in [
        ("#SB.T#", Brush::Box, &[(0, 4)][..], "#SB.*#"),
        ("#SB.T#", Brush::Target, &[(0, 1), (0, 2)], "#+*.T#"),
        ("#+B.S#", Brush::Player, &[(0, 2), (0, 3)], "#TBS.#"),
        ("#+*.T#", Brush::Floor, &[(0, 1), (0, 2)], "#...T#"),
        ("#S?BT#", Brush::Wall, &[(0, 2)], "#S#BT#"),
        ("#@$_.#", Brush::Floor, &[(0, 2)], "#@__.#"),
        ("#pb .#", Brush::Box, &[(0, 2)], "#pb .#"),
    ] {
        assert_eq!(painted(before, brush, squares), after);
    }
}

#[test]
fn a_board_grows_in_every_container() {
    for (before, square, after) in [
        ("SBT ; note\nWidth: 3", (-1, -1), "B###\n#SBT ; note\nWidth: 4"),
        ("#####\n#@$.#\n#####", (1, 6), "#####\n#@$.# $\n#####"),
        ("#####\n#@$.#\n#####", (0, -1), "$#####\n #@$.#\n #####"),
        ("5#|#@$.#|5#", (3, 1), "5#|#@$.#|5#|-$3-"),
        (r#"["SBT", "..."]"#, (2, 3), r####"["SBT#", "...#", "###B"]"####),
    ] {
        assert_eq!(painted(before, Brush::Box, &[square]), after);
    }
}

#[test]
fn floor_at_the_edge_of_xsb_shows_only_where_the_size_depends_on_it() {
    let room = "#####\n#@$.#\n#####";
    assert_eq!(painted(room, Brush::Floor, &[(0, 4), (0, 0)]), " ###\n#@$.#\n#####");
    assert_eq!(painted(room, Brush::Floor, &[(1, 5)]), "#####\n#@$.#-\n#####");
}

#[test]
fn a_stroke_that_would_change_the_notation_is_refused() {
    assert!(painted("#@$.#", Brush::Wall, &[(0, 1), (0, 2)]).contains("read differently"));
}

#[test]
fn random_strokes_change_only_their_squares() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let before = written(&pulled(rng, 4, 3, 0.2, 2), rng);
        let row = rng.i32(-2..7);
        let column = rng.i32(-2..8);
        let after = view(&painted(&before, Brush::Wall, &[(row, column)]))["rows"].clone();
        let tile = |rows: &serde_json::Value, row: i32, column: i32| {
            rows[row as usize].as_str().unwrap().replace(' ', ".").as_bytes()[column as usize]
        };
        let top = -row.min(0);
        let left = -column.min(0);
        let old = view(&before)["rows"].clone();
        assert_eq!(tile(&after, row + top, column + left), b'#');
        for at in (0..30).map(|n| (n / 6, n % 6)).filter(|&at| at != (row, column)) {
            assert_eq!(tile(&after, at.0 + top, at.1 + left), tile(&old, at.0, at.1), "{before}");
        }
    }
}

/// Rows are parted by `/`.
fn patched(document: &str, corner: (i32, i32), rows: &str) -> String {
    let (analysis, _) = open(&document.replace('/', "\n"));
    let rows: Vec<String> = rows.split('/').map(str::to_owned).collect();
    match drawing::patch(analysis.level(1), corner, &rows) {
        Ok((edits, origin)) => {
            format!("{} {origin:?}", apply(analysis.text(), &edits).replace('\n', "/"))
        }
        Err(why) => why,
    }
}

#[test]
fn a_patch_replaces_what_it_covers_and_moves_the_player() {
    assert_eq!(patched("#+B..#", (0, 2), "?S*"), "#TBS*# (0, 0)");
    assert_eq!(patched("SBT", (-1, -1), ".?/?T"), ".###/#TBT (1, 1)");
    assert_eq!(patched("SBT", (0, 0), "x"), "nothing is changed, since 'x' is no S/B/T tile");
    assert!(patched("SBT", (i32::MAX, i32::MIN), "##").contains("too large"));
}

#[test]
fn a_board_shrinks_where_its_edge_is_wholly_erased() {
    for (before, corner, rows, after) in [
        ("#SBT##/######/Width: 6", (0, 5), " / ", "#SBT#/#####/Width: 5 (0, 0)"),
        ("#SBT./.....", (0, 4), " ", "#SBT#/..... (0, 0)"),
        ("##SBT#", (0, 0), " ????..", "#SBT.. (0, -1)"),
        ("#/-/#####/#@$.#/#####", (0, 0), " ", "#####/#@$.#/##### (-2, 0)"),
        ("#####/#@$.#  #/#####", (1, 7), " ", "#####/#@$.#/##### (0, 0)"),
        ("#  #####/   #@$.#/   #####", (0, 0), " ", "#####/#@$.#/##### (0, -3)"),
        ("-####/##@$.#/######", (2, 0), " ", "-####/##@$.#/-##### (0, 0)"),
        ("6#|#@$.2#|6#", (0, 5), " / / ", "5#|#@$.#|5# (0, 0)"),
        (r#"["SBT.", "...."]"#, (1, 0), "    ", r#"["SBT."] (0, 0)"#),
        ("SBT", (-3, 7), " ", "SBT (0, 0)"),
        ("###/SBT", (0, 0), "   ?/???.", "SBT. (-1, 0)"),
    ] {
        assert_eq!(patched(before, corner, rows), after);
    }
    assert!(patched("SBT", (0, 0), "   ").contains("nothing of the board would be left"));
}

#[test]
fn a_remark_stays_with_its_row() {
    let board = "### ; top/SBT ; middle/### ; bottom";
    assert_eq!(patched(board, (-2, 0), "."), ".##/###/### ; top/SBT ; middle/### ; bottom (2, 0)");
    assert_eq!(patched(board, (3, 0), "."), "### ; top/SBT ; middle/### ; bottom/.## (0, 0)");
    assert_eq!(patched(board, (0, 0), "   "), "SBT ; top ; middle/### ; bottom (-1, 0)");
}

#[test]
fn cropping_takes_a_stray_click_off_an_unfinished_board() {
    let cropped = menu("#######\n#SB.##.\n#######", &["Crop"]);
    assert_eq!(cropped, "Crop the board => #####/#SB.#/#####");
}

#[test]
fn a_random_patch_lands_where_its_origin_says_and_changes_nothing_else() {
    let rng = &mut Rng::with_seed(2);
    let tiles_of = |document: &str| {
        let rows: Vec<String> = serde_json::from_value(view(document)["rows"].take()).unwrap();
        move |row: i32, column: i32| {
            let letter = rows.get(row as usize)?.chars().nth(column as usize)?;
            Some(if letter == ' ' { '.' } else { letter })
        }
    };
    let mut laid = 0;
    for _ in 0..400 {
        let before = written(&pulled(rng, 4, 3, 0.2, 2), rng);
        let top = rng.i32(-2..5);
        let left = rng.i32(-2..6);
        let letters = rng.choice(["  ", " ?", "#.B*? "]).unwrap().as_bytes();
        let width = rng.usize(1..8);
        let row =
            |rng: &mut Rng| (0..width).map(|_| char::from(*rng.choice(letters).unwrap())).collect();
        let rows: Vec<String> = (0..rng.usize(1..7)).map(|_| row(rng)).collect();
        let (analysis, _) = open(&before);
        let Ok((edits, origin)) = drawing::patch(analysis.level(1), (top, left), &rows) else {
            continue;
        };
        let old = tiles_of(&before);
        let new = tiles_of(&apply(&before, &edits));
        let blank = if analysis.level(1).parsed().grid.legend.pads_rows() { '.' } else { '#' };
        for (row, column) in (-2..12).flat_map(|row| (-2..14).map(move |column| (row, column))) {
            let patched = rows
                .get((row - top) as usize)
                .and_then(|letters| letters.chars().nth((column - left) as usize));
            let found = new(row + origin.0, column + origin.1);
            let wanted = match patched {
                Some(' ') => None,
                Some('?') | None => old(row, column),
                tile => tile,
            };
            assert_eq!(
                found.unwrap_or(blank),
                wanted.unwrap_or(blank),
                "{rows:?} at {top}, {left} on\n{before}"
            );
        }
        laid += 1;
    }
    assert!(laid > 200, "{laid}");
}

#[test]
fn cropping_leaves_one_layer_of_wall_and_the_decoration() {
    let cropped = |document: &str| menu(&document.replace('/', "\n"), &["Crop"]);
    assert_snapshot!([
        "#######/#######/##SBT##/#######/#..####",
        "#########/#SBT#####/######*##/#########/#########",
        "#######/#######/##@$.##/#######/   #  *",
        "#######/#@$.  #/# ### #/# ### #/# ### #/#     #/#######",
        "--####/###-.#/#@$--#/######",
    ].map(cropped).join("\n"), @"
    Crop the board => #####/#SBT#/#####
    Crop the board => ########/#SBT####/######*#/########
    Crop the board => #####/#@$.#/######/     *
    ");
}

#[test]
fn a_level_moves_in_its_pack_with_its_notes() {
    let moved = |document: &str| menu(&document.replace('/', "\n"), &["Move the level"]);
    assert_snapshot!([
        "A pack/By: Ann//Title: A/SBT/Pushes: 1//Title: B/‸SB.T/; mind the gap//Title: C/SB..",
        "; 1//‸#@$.#//; 2//#@$ .#/",
        r#"[{"title": "A", "grid": ["‸SBT"]}, {"grid": ["SB.T"]}]"#,
        r#"[["‸SBT", "..."], ["SB.T", "...."]]"#,
        r#"const first = ["‸SBT"]; const second = ["SB.T"];"#,
    ].map(moved).join("\n"), @r#"
    Move the level up => A pack/By: Ann//Title: B/SB.T/; mind the gap//Title: A/SBT/Pushes: 1//Title: C/SB..
    Move the level down => A pack/By: Ann//Title: A/SBT/Pushes: 1//Title: C/SB..//Title: B/SB.T/; mind the gap
    Move the level down => ; 2//#@$ .#//; 1//#@$.#/
    Move the level down => [{"grid": ["SB.T"]}, {"title": "A", "grid": ["SBT"]}]
    Move the level down => [["SB.T", "...."], ["SBT", "..."]]
    "#);
}

#[test]
fn the_view_has_dead_squares_and_problems() {
    assert_snapshot!(view(" ####\n#@$. #\n ####"), @r##"{"dead":[[1,1],[1,4]],"label":"1 push","problems":[],"rows":[" #### ","#SBT.#"," #### "],"settled":true,"title":"Level 1"}"##);
    assert_snapshot!(view("#S?B.#\n#..#"), @r##"{"dead":[],"label":null,"problems":[{"message":"this level has no target; add one with 'T'","severity":"error","squares":[]},{"message":"'?' is no tile in S/B/T notation; use '#' wall, '.' floor, 'S' player, 'B' box, 'T' target","severity":"error","squares":[[0,2]]},{"message":"this row has 4 tiles but the board is 6 wide; add 2","severity":"error","squares":[[1,0],[1,1],[1,2],[1,3]]}],"rows":["#S?B.#","#..#  "],"settled":true,"title":"Level 1"}"##);
}

#[test]
fn a_new_level_is_set_off_and_in_its_neighbours_notation_and_style() {
    let added = |document: &str| {
        let (analysis, cursor) = open(document);
        let edit = drawing::add_level(&analysis, analysis.level_at(cursor));
        edit.map_or_else(|why| why, |(edit, _)| apply(analysis.text(), &[edit]).replace('\n', "/"))
    };
    assert_snapshot!([
        "",
        "; A pack\n",
        "A pack\n\nOf small rooms.\n",
        "SBT",
        "#@$.#\nTitle: A\n\n#@$ .#\nTitle: B\n",
        "A pack\n\n; Yard 07\n\n#@$-.#\n\n; Yard 08\n\n#@$--.#\n",
        "TITLE: Level 1\n‸SBT\n\nTITLE: Level 2\nSB.T\n",
        "[\"SBT\"]",
    ].map(added).join("\n"), @"
    #######/#.....#/#.SB.T#/#.....#/#######/
    ; A pack//Title: Level 1/#######/#.....#/#.SB.T#/#.....#/#######/
    A pack//Of small rooms.//Title: Level 1/#######/#.....#/#.SB.T#/#.....#/#######/
    SBT//#######/#.....#/#.SB.T#/#.....#/#######/
    #@$.#/Title: A//#######/#     #/# @$ .#/#     #/#######/Title: Level 2//#@$ .#/Title: B/
    A pack//; Yard 07//#@$-.#//; Yard 08//#@$--.#//; Yard 09//#######/#-----#/#-@$-.#/#-----#/#######/
    TITLE: Level 1/SBT//TITLE: Level 3/#######/#.....#/#.SB.T#/#.....#/#######//TITLE: Level 2/SB.T/
    no level is added, since this kind of file has no place for it
    ");
}

fn marked_while_typing(document: &str) -> Vec<&'static str> {
    let (analysis, cursor) = open(document);
    analysis.diagnostics(Some(cursor)).iter().map(|found| found.code.name()).collect()
}

#[test]
fn no_key_of_a_good_board_shows_a_problem() {
    for above in ["", "#####\n#SBT#\n#####\n\n"] {
        for board in ["#####\n#S..#\n#BB.#\n#TT.#\n#####\n", " ####\n##  #\n#@$.#\n#####\n"] {
            for typed in (1..=board.len()).map(|keys| format!("{above}{}‸", &board[..keys])) {
                assert_eq!(marked_while_typing(&typed), [""; 0], "{typed}");
            }
        }
    }
}

#[test]
fn what_more_typing_cannot_mend_is_marked_at_once() {
    assert_eq!(marked_while_typing("#####\n#SB。‸"), ["unknown-tile"]);
    assert_eq!(marked_while_typing("#####\n#SS‸"), ["extra-player"]);
    assert_eq!(marked_while_typing("####\n#SBT#‸"), ["ragged-row"]);
    assert_eq!(marked_while_typing("#SB.‸#\n#####"), ["missing-target"]);
    assert_eq!(marked_while_typing("#SB.#\nTitle: A‸"), ["missing-target"]);
    assert_eq!(marked_while_typing("#SB..#\n\n#S.‸"), ["missing-target"]);
}
