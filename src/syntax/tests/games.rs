//! Boards as programs keep them: in tiles of several characters, and touched by quotes.

use fastrand::Rng;

use super::generate::random_board;
use super::invariants::{declared_dialects, game_dialects, hold_in, pack_in};
use super::{after, check_file, check_in, listed};
use crate::board::naive::board;
use crate::board::{Square, Tile};
use crate::syntax::{Dialect, WriteError};

fn names() -> Dialect {
    listed("a.js", ["WALL|Tile::Wall", "FLOOR", "PLAYER", "BOX", "TARGET", "DONE", "HOME"])
}

fn ids() -> Dialect {
    listed("a.py", ["101|-1", "0|89", "53", "10", "65", "11", "54"])
}

fn digits(name: &str) -> Dialect {
    listed(name, ["1", "0", "4", "2", "3", "", ""])
}

fn sprig() -> Dialect {
    listed("a.js", ["w", ".", "p", "b", "g", "", ""])
}

#[test]
fn any_board_is_read_and_edited_in_any_list_of_words() {
    // What stands before, between and after the tiles of a row, then the rows of a board.
    let layouts = [
        (["[", ", ", "]"], ["a = [\n  ", ",\n  ", ",\n];\n"]),
        (["['", "','", "']"], ["a = [", ", ", "]\n"]),
        (["[", " ", "]"], ["[", "\n ", "]\n"]),
        (["", ",", ""], ["", "\n", "\n"]),
        (["", " ", ""], ["", "\n", "\n"]),
        (["", ", ", ""], ["a = [", ",\n     ", "];\n"]),
        (["\"", "\", \"", "\""], ["map = [\n  ", ",\n  ", "\n];\n"]),
    ];
    let signs = listed("a.lua", ["##", "__", "@_", "$_", "_.", "$.", "@."]);
    let rng = &mut Rng::with_seed(1);
    for _ in 0..8 {
        let inside = random_board(rng, 3);
        let rows = (0..inside.height() + 2).map(|row| {
            let square = move |column: u16| Square {
                row: (row as u16).wrapping_sub(1),
                column: column.wrapping_sub(1),
            };
            Vec::from_iter((0..inside.width() as u16 + 2).map(|at| inside.tile(square(at))))
        });
        let rows: Vec<Vec<Tile>> = rows.collect();
        for (dialect, (in_row, in_board)) in [names(), ids(), signs]
            .into_iter()
            .flat_map(|dialect| layouts.map(|layout| (dialect, layout)))
        {
            let wrapped = |parts: Vec<String>, [before, between, after]: [&str; 3]| {
                [before, &parts.join(between), after].concat()
            };
            let word = |&tile: &Tile| dialect.file_legend.spelling(tile);
            let row = |row: &Vec<Tile>| wrapped(row.iter().map(word).collect(), in_row);
            let text = wrapped(rows.iter().map(row).collect(), in_board);
            let pack = pack_in(dialect, &text);
            assert_eq!(pack.sections().len(), 1, "{text}");
            let board = pack.level(0).0.board.unwrap_or_else(|errors| panic!("{text}{errors:?}"));
            let tile = |row: usize, column| board.tile(Square::new(row, column));
            let read = |row| Vec::from_iter((0..board.width()).map(|column| tile(row, column)));
            assert_eq!(Vec::from_iter((0..board.height()).map(read)), rows, "{text}");
            let grown = after(dialect, &text, |writer| writer.stroke(Tile::Wall, &[(-1, -1)]));
            assert!(matches!(grown, Ok(_) | Err(WriteError::SizeIsElsewhere)), "{text}");
            hold_in(dialect, &text);
        }
    }
}

#[test]
fn an_empty_cell_is_a_square_and_blanks_hide_none() {
    let csv = listed("a.csv", ["#", " ", "@", "$", ".", "", ""]);
    check_in(csv, ",#,#,#,#,#\n#,@,$,,.,#\n#,#,#,  , #, #\n", &[".##### #SB.T# ###.##"]);
    check_in(digits("a.csv"), "1,1,1,1\n4,2,,3\n", &["UnknownTile<>"]);
    let words = listed("a.txt", ["#", " ", "@", "$", ".", "$.", ""]);
    check_in(words, "# # # # # #\n# @ $   . #\n# # # # # #\n", &["RaggedRow<# @ $   . #>"]);
}

#[test]
fn the_lists_of_many_languages_are_read() {
    for (name, code) in [
        ("a.rs", "const A: &[&[u8]] = &[&[1, 1, 1, 1], &[4, 2, 0, 3]];"),
        ("a.cs", "a = new() {\n new List<int> {1, 1, 1, 1},\n new() {4, 2, 0, 3}\n};"),
        ("a.zig", "const a = .{ .{ 1, 1, 1, 1 }, .{ 4, 2, 0, 3 } };"),
        ("a.py", "a = [\n # 0 1 2 3\n [1,1,1,1],\n #[4,2,3,0],\n [4,2,0,3],\n]"),
        ("a.lua", "--[[\na = {{1,1,1},{4,2,3}}\n]]\na = {{1,1,1,1},{4,2,0,3}}"),
    ] {
        let pack = pack_in(digits(name), code);
        let boards = (0..pack.sections().len()).map(|index| pack.level(index).0.board.ok());
        assert_eq!(Vec::from_iter(boards), [Some(board("#### SB.T"))], "{code}");
    }
}

#[test]
fn a_declared_size_follows_the_board_and_a_flat_list_keeps_its_own() {
    let grow =
        |name, code| after(digits(name), code, |writer| writer.stroke(Tile::Wall, &[(-1, 0)]));
    let grown = grow("a.cs", "a = new int[2, 4] {{1,1,1,1}, {4,2,0,3}};").unwrap();
    assert!(grown.starts_with("a = new int[3, 4] {"), "{grown}");
    let grown = grow("a.go", "a := [2][4]int{{1,1,1,1}, {4,2,0,3}}").unwrap();
    assert!(grown.starts_with("a := [3][4]int{"), "{grown}");
    let flat = "int a[3*3] = {\n1,1,1,\n4,2,3,\n1,1,1\n};";
    assert_eq!(grow("a.c", flat), Err(WriteError::SizeIsElsewhere));
}

#[test]
fn a_word_that_the_legend_lacks_is_named_and_never_rewritten() {
    let text = "a = [[101,101,101,101,101],\n [53, 10, 77, 65, 0],\n [101,101,101,101,101]]";
    check_in(ids(), text, &["UnknownWord<77>"]);
    let painted = after(ids(), text, |writer| writer.stroke(Tile::Wall, &[(1, 4)]));
    assert_eq!(painted.unwrap(), text.replace(" 0]", " 101]"));
    let last_is_unknown = text.replace(" 0]", " 78]");
    let grown = after(ids(), &last_is_unknown, |writer| writer.stroke(Tile::Wall, &[(1, 5)]));
    assert_eq!(grown, Err(WriteError::Malformed));
    check_in(digits("a.js"), "a = [[1,1,1,1],[4,2,12,3],[1,1,1,1]]", &["NotOneCharacter<12>"]);
}

#[test]
fn names_of_one_letter_paths_and_empty_strings_are_tiles() {
    let letters = listed("a.js", ["W", "_", "P", "B", "G", "", ""]);
    check_in(letters, "a = [[W,W,W,W],[P,B,_,G]];", &["#### SB.T"]);
    let flat = "a = [\nTile::Wall, WALL, WALL,\nPLAYER, BOX, TARGET,\nWALL, WALL, WALL,\n];";
    check_in(names(), flat, &["### SBT ###"]);
    let empty = listed("a.js", ["W", "|-", "P", "B", "G", "", ""]);
    check_in(empty, "a = [['W','W','W','W'],['P','B','','G']];", &["#### SB.T"]);
    let spaces = listed("a.txt", ["#", " ", "@", "$", ".", "$.", ""]);
    check_in(spaces, "#,#,#,#,#\n@,$, ,.,$.\n", &["##### SB.T*"]);
}

#[test]
fn a_programs_other_uses_of_the_names_are_no_boards() {
    for code in [
        "import {\n  WALL, FLOOR, PLAYER, BOX, TARGET,\n} from './tiles';",
        "const all = [WALL, FLOOR, PLAYER, BOX, TARGET];",
        "const pictures = [[WALL, 'w.png'], [PLAYER, 'p.png'], [BOX, 'b.png'], [TARGET, 't.png']];",
        "const solid = [[WALL, BOX], [WALL, PLAYER]];",
    ] {
        check_in(names(), code, &[]);
    }
    check_in(sprig(), "setPushables({\n  ['p']: ['b', 'p'],\n  [b]: [p, b, g, w]\n});", &[]);
    check_in(sprig(), "pushes = { ['p'] = {'b', 'g'}, ['w'] = {'w'} }", &[]);
}

#[test]
fn a_board_with_quotes_on_some_tiles_is_read_but_not_edited() {
    let mixed = listed("a.js", ["1", "0", "P", "B", "G", "", ""]);
    let text = "a = [[1, 1, 1, 1], ['P', 'B', 0, 'G']];";
    check_in(mixed, text, &["#### SB.T"]);
    let painted = after(mixed, text, |writer| writer.stroke(Tile::Box, &[(1, 2)]));
    assert_eq!(painted, Err(WriteError::MixedQuotes));
}

#[test]
fn a_quote_may_touch_the_first_row_and_the_last() {
    let board = "##### #SBT# #####";
    for (open, close) in [
        ("x = `", "`;"),
        ("x = \"\"\"", "\"\"\".split()"),
        ("let x = r#\"", "\"#;"),
        ("auto x = R\"(", ")\";"),
        ("x = [[", "]]"),
        ("$x = '", "';"),
    ] {
        for [above, below] in [["", ""], ["\n", ""], ["", "\n"]] {
            let text = format!("{open}{above}#####\n#@$.#\n#####{below}{close}\n");
            check_file("a.js", &text, &[board]);
        }
    }
    check_file(
        "a.go",
        "{\n`#####\n#@$.#\n#####`,\n`#####\n#@$.#\n#####`, `\n#####\n#@$.#`}",
        &[board, board, "##### #SBT#"],
    );
    check_file("a.py", "x = '''#####\n       #@$.#\n       #####'''\n", &[board]);
    check_file("a.js", "x = `  ###\n###.#\n#@$ #\n#####`", &["..### ###T# #SB.# #####"]);
    check_in(sprig(), "a = [\n  map`\n...\npbg`,\n  map`w..\ngbp`\n];", &["... SBT", "#.. TBS"]);
}

#[test]
fn a_quote_without_a_partner_or_inside_a_board_is_a_slip() {
    check_file("a.sok", "Ann's\n#####\n#@$.#\n#####'\n", &["Ann's: UnknownTile<'>"]);
    check_file("a.js", "x = `\n#####\n#@$.#`\n#####\n`", &["UnknownTile<`>"]);
}

#[test]
fn a_bracket_may_touch_the_rows_of_a_games_own_tiles() {
    let flat = "a = [\n [1,1,1,\n  4,2,3,\n  1,1,1],\n [1,1,1,\n  3,2,4,\n  1,1,1]\n];";
    check_in(digits("a.js"), flat, &["### SBT ###", "### TBS ###"]);
    let printed = "[[[1 1 1]\n  [4 2 3]]\n\n [[1 1 1]\n  [3 2 4]]]\n";
    check_in(digits("a.txt"), printed, &["### SBT", "### TBS"]);
}

#[test]
fn an_edit_stays_within_the_quotes_and_no_record_is_added_beyond_them() {
    let text = "a = map`pb.g\nw...`;\n";
    let grown = after(sprig(), text, |writer| writer.stroke(Tile::Wall, &[(-1, 0), (2, 0)]));
    assert_eq!(grown.unwrap(), "a = map`wwww\npb.g\nw...\nwwww`;\n");
    let recorded = after(Dialect::default(), "`\nSB.T`", |writer| writer.record_pushes(2));
    assert_eq!(recorded, Err(WriteError::NoPlaceForRecords));
}

#[test]
fn the_invariants_hold_for_a_games_files_with_slips() {
    let [words, map, script] = game_dialects();
    let tiles = "71,71,71,71,\n53,12,0,40";
    let samples = [
        (
            words,
            "a = [[WALL, 71, 71, 71], // top\n [53, 12, -1, 40]],\n[['$.','','é','53']];".into(),
        ),
        (words, "a = [\n [71, 71, 71,\n  53, 12, 40,\n  71, 71, 71],\n];\n[[53 12 _ 40]]".into()),
        (
            Dialect::of_file("a.go"),
            "{`#####\n#@$.#\n#####`, \"\n S.B\n ..T\",\n`3#|@$.\n3#`}".into(),
        ),
        (declared_dialects()[0], "a = {map: `XXXXX \nXP*oX\nXXXXX`, b: (XXX\nP*o)}\n".into()),
        (script, "title A\nLEVELS\n(One)\n#### (a\nb)\nP*.O\nmessage :(\np*;@o\n".into()),
        (
            map,
            format!(
                "<map width='4' height='2'><layer><data encoding='csv'>{tiles}</data></layer></map>"
            ),
        ),
        (map, format!(r#"{{"width":4,"height":2,"layers":[{{"data":[{tiles}]}}]}}"#)),
    ];
    let slips = Vec::from_iter("`'\"()[]{},;#/\\<>= \n\r\té0-".chars());
    let rng = &mut Rng::with_seed(1);
    for (dialect, sample) in samples.iter().cycle().take(1400) {
        let mut letters = Vec::from_iter(sample.chars());
        for _ in 0..rng.usize(..4) {
            let at = rng.usize(..letters.len());
            let slip = rng.choice(&slips).copied().filter(|_| rng.bool());
            letters.splice(at..at + rng.usize(..2), slip);
        }
        hold_in(*dialect, &String::from_iter(letters));
    }
}
