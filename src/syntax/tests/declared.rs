//! Boards in a game's own tiles.

use fastrand::Rng;

use super::check_in;
use super::generate::random_board;
use super::invariants::{declared_dialects, edited, hold_in, legend_of, pack_in, puzzle, readings};
use crate::board::{Board, Direction, Square, Symmetry, Tile};
use crate::syntax::{Dialect, Legend, WriteError, Writer, tidy};

fn letters() -> Dialect {
    declared_dialects()[0]
}

fn digits() -> Dialect {
    declared_dialects()[1]
}

fn program(dialect: Dialect) -> Dialect {
    Dialect { file_legend: dialect.file_legend, ..Dialect::of_file("a.js") }
}

/// A container: what stands before and after a board, a row and a tile, and between rows and tiles.
struct Layout {
    board: [&'static str; 2],
    row: [&'static str; 3],
    tile: [&'static str; 3],
}

const BARE: [&str; 3] = ["", "", ""];
const LAYOUTS: [Layout; 7] = [
    Layout { board: ["Maze\n", "\n"], row: ["", "", "\n"], tile: BARE },
    Layout { board: ["a = [\n", "\n];\n"], row: ["  '", "'", ",\n"], tile: BARE },
    Layout { board: ["{\"map\": \"", "\"}\n"], row: ["", "", "\\n"], tile: BARE },
    Layout { board: ["a = [", "]\n"], row: ["[", "]", ",\n"], tile: ["\"", "\"", ", "] },
    // The rest are for digits alone.
    Layout { board: ["a = [\n", ",\n];\n"], row: ["  [", "]", ",\n"], tile: ["", "", ","] },
    Layout { board: ["int a[9][9] = {", "};\n"], row: ["{ ", " }", ", "], tile: ["", "", ", "] },
    Layout { board: ["; Next\n", "\n"], row: ["", "", "\n"], tile: ["", "", " "] },
];

impl Layout {
    fn rows(&self, board: &Board, legend: Legend) -> String {
        let wrapped = |parts: Vec<String>, [before, after, between]: [&str; 3]| {
            Vec::from_iter(parts.iter().map(|part| format!("{before}{part}{after}"))).join(between)
        };
        let rows = legend.rows(board);
        let row = |row: &String| wrapped(row.chars().map(String::from).collect(), self.tile);
        wrapped(rows.iter().map(row).collect(), self.row)
    }
}

fn walled(rng: &mut Rng) -> Board {
    let inside = random_board(rng, 3);
    let tile = |at: Square| inside.tile(at.step(Direction::Up).step(Direction::Left));
    Board::from_tiles(inside.width() + 2, inside.height() + 2, tile).unwrap()
}

/// Three boards in each legend and layout, with the span of the middle one's rows.
fn for_packs(
    seed: u64,
    rounds: usize,
    mut check: impl FnMut(Dialect, String, std::ops::Range<usize>, [Board; 3], &mut Rng),
) {
    let rng = &mut Rng::with_seed(seed);
    for dialect in declared_dialects() {
        let layouts = &LAYOUTS[..if dialect == digits() { LAYOUTS.len() } else { 4 }];
        for layout in layouts.iter().cycle().take(rounds * layouts.len()) {
            let boards = [(); 3].map(|()| walled(rng));
            let mut text = String::new();
            let mut spans = Vec::new();
            for board in &boards {
                let rows = layout.rows(board, dialect.file_legend);
                text += layout.board[0];
                spans.push(text.len()..text.len() + rows.len());
                text += &[&rows, layout.board[1], "\n"].concat();
            }
            check(dialect, text, spans.swap_remove(1), boards, rng);
        }
    }
}

fn puzzles(dialect: Dialect, text: &str) -> Vec<Option<Vec<(u16, u16, Tile)>>> {
    readings(&pack_in(dialect, text)).into_iter().map(|level| level.puzzle).collect()
}

#[test]
fn every_container_is_read_turned_and_converted() {
    for_packs(1, 8, |dialect, text, _, boards, rng| {
        let mut expected = boards.each_ref().map(|board| Some(puzzle(board)));
        assert_eq!(puzzles(dialect, &text), expected, "{text}");
        assert_eq!(hold_in(dialect, &text), 0, "{text}");

        let pack = pack_in(dialect, &text);
        let turn = Symmetry::all().nth(rng.usize(..8)).unwrap();
        let edits = Writer::new(&pack, 1, &pack.level(1).0).turn(turn);
        let turned = edited(&pack, &edits.unwrap_or_else(|cause| panic!("{cause}: {text}")));
        expected[1] = Some(puzzle(&turn.board(&boards[1])));
        assert_eq!(puzzles(dialect, &turned), expected, "{turned}");
    });
}

#[test]
fn a_slip_is_local_and_never_silent() {
    for_packs(2, 300, |dialect, mut text, rows, boards, rng| {
        let at = text.floor_char_boundary(rng.usize(rows));
        let typed =
            rng.choice(["a", "7", ",", ":", "'", "\"", "[", "]", "(", "$", "=", "。", ""]).unwrap();
        let is_punctuation = text[at..].starts_with(['[', ']', '{', '}', '"', '\'', ',']);
        let is_replaced = if typed.is_empty() { is_punctuation } else { rng.bool() };
        text.replace_range(at..text.ceil_char_boundary(at + usize::from(is_replaced)), typed);
        let found = puzzles(dialect, &text);
        let [first, second, last] = boards.map(|board| Some(puzzle(&board)));
        let [top, middle @ .., bottom] = &found[..] else { panic!("a level is gone in\n{text}") };
        assert_eq!((top, bottom), (&first, &last), "another level changed in\n{text}");
        let is_refused = !middle.is_empty() && middle.iter().all(Option::is_none);
        assert!(
            middle == [second] || is_refused,
            "a board is read in part, or not at all, in\n{text}"
        );
    });
}

#[test]
fn only_declared_tiles_make_a_board() {
    check_in(
        letters(),
        "Box of oxen\nXXXXX\nXP*oX\nXXXXX\n\n#####\n#@$.#\n#####\n",
        &["Box of oxen: ##### #SBT# #####"],
    );
    check_in(letters(), "XXXXX\nXP$oX\nXXXXX\n", &["MissingBox<XXXXX> UnknownTile<$>"]);
    check_in(letters(), "XXXXX\nX   X\nXP*oX\n\nXXXXX\n", &["StrayRow<XXXXX>"]);
}

#[test]
fn a_number_or_a_size_above_digits_is_no_row() {
    let board = "111111\n142031\n111111\n";
    let read = "###### #SB.T# ######";
    check_in(
        digits(),
        &format!("12\n{board}14\n{board}\n2024\n\n6 3\n{board}"),
        &[&format!("12: {read}"), &format!("14: {read}"), &format!("2024: {read}")],
    );
    check_in(digits(), "1111\n14231\n11111\n", &["RaggedRow<1111>"]);
    check_in(digits(), "1111\n142031\n111111\n", &["RaggedRow<1111>"]);
    let file_legend = legend_of(["1", " ", "4", "2", "3", "", ""]);
    check_in(
        Dialect { file_legend, ..digits() },
        "7\n  1\n11111\n14231\n11111\n",
        &["7: ..#.. ##### #SBT# #####"],
    );
    check_in(digits(), "423\n", &["SBT"]);
}

#[test]
fn a_programs_other_numbers_are_no_boards() {
    for code in [
        "sizes = [[640, 480], [800, 600]]",
        "steps = [[0, 1], [1, 0], [0, -1], [-1, 0]]",
        "places = [[1, 2], [3, 4]]",
        "places = [(1, 2), (3, 4), (2, 2)]",
        "identity = [\n  [1, 0, 0, 0],\n  [0, 1, 0, 0],\n  [0, 0, 1, 0],\n  [0, 0, 0, 1],\n]",
        "tiles = [0, 1, 2, 3, 4]",
        "delays = [\n  1000,\n  2000,\n]",
        "names = ['10', '20', '30']",
        "f(g(1, 2), g(3, 4))",
        "keys = ['1', '2', '3', '4']",
        "frames = [[0, 1, 2, 3], [4, 5, 6, 7]]",
        "faces = [[0, 1, 2, 3], [1, 2, 3, 0]]",
        "faces = [\n  0, 1, 2,\n  2, 3, 0,\n]",
        "eight = [[1, 1, 1], [1, 0, 1], [1, 1, 1], [1, 0, 1], [1, 1, 1]]",
    ] {
        check_in(program(digits()), code, &[]);
    }
    check_in(program(letters()), "/**\n * o o\n *\n */", &[]);
}

#[test]
fn lists_are_read_as_programs_write_them() {
    let flat = "\n1,1,1,1,1,\n1,4,2,3,1,\n1,1,1,1,1";
    let read = "##### #SBT# #####";
    check_in(program(digits()), &format!("a = [\n[{flat}\n],\n[{flat}],\n];"), &[read, read]);
    check_in(
        program(digits()),
        "a = { -- one\n{1,1,1,1,1}, -- top\n-- mid\n{1,4,2,3,1},\n{1,1,1,1,1}}",
        &[read],
    );
    check_in(declared_dialects()[2], r#"["\ud83d\ude42\ud83d\udce6x"]"#, &["SBT"]);
}

#[test]
fn a_size_in_a_declaration_or_above_a_blank_line_follows_the_board() {
    let turned = |dialect, text: &str| {
        let pack = pack_in(dialect, text);
        edited(
            &pack,
            &Writer::new(&pack, 0, &pack.level(0).0).turn(Symmetry::ROTATE_CLOCKWISE).unwrap(),
        )
    };
    for (before, after) in [
        ("int m[1][5] =", "int m[5][1] ="),
        ("int m[][5] =\n", "int m[][1] =\n"),
        ("const M: [[u8; 5]; 1] = ", "const M: [[u8; 1]; 5] = "),
        ("const M: &[[u8; 5]] = &", "const M: &[[u8; 1]] = &"),
        ("int a[1] = {0}; int m[N][5] =", "int a[1] = {0}; int m[N][1] ="),
        ("int m[1][5] ", "int m[5][1] "),
        ("let m:[[u8;5];1]=", "let m:[[u8;1];5]="),
        ("else m[1][5] = ", "else m[1][5] = "),
        ("f(x[1]); m[5] = ", "f(x[1]); m[5] = "),
        ("m[0] = ", "m[0] = "),
        ("m[1] = ", "m[1] = "),
    ] {
        let text = turned(program(digits()), &format!("{before}[[1,4,2,3,1]];"));
        assert!(text.starts_with(after), "{text}");
    }
    let level = "Size X: 5\nSize Y: 3\n\nXXXXX\nXP*oX\nXXXXX\n\n";
    let expected = format!("Size X: 3\nSize Y: 5\n\nXXX\nXPX\nX*X\nXoX\nXXX\n\n{level}");
    assert_eq!(turned(letters(), &level.repeat(2)), expected);
}

#[test]
fn a_list_of_numbers_is_a_board_while_it_is_unfinished_or_broken() {
    check_in(
        digits(),
        "[[1,1,1,1],[1,0,0,1],[1,1,1,1]]",
        &["MissingPlayer<1,1,1,1]> MissingBox<1,1,1,1]> MissingTarget<1,1,1,1]>"],
    );
    check_in(digits(), "[[1,1,1,1],[4,2,3,10],[1,1,1,1]]", &["NotOneCharacter<10>"]);
    check_in(digits(), "[[1,1,1,1],[4,2,3,-1],[1,1,1,1]]", &["NotOneCharacter<-1>"]);
    check_in(digits(), "{\"name\": \"A\", \"map\": [[4,2,3]], \"start\": [0,0]}", &["A: SBT"]);
}

#[test]
fn an_edit_keeps_spellings_and_sizes_and_writes_the_first_letter() {
    let pack = pack_in(digits(), "7 3\n9111119\n9142319\n9111119\n");
    let (level, _) = pack.level(0);
    let writer = Writer::new(&pack, 0, &level);
    let turned = edited(&pack, &writer.turn(Symmetry::ROTATE_CLOCKWISE).unwrap());
    assert_eq!(turned, "3 7\n999\n111\n141\n121\n131\n111\n999\n");
    let erased = edited(&pack, &writer.stroke(Tile::Floor, &[(1, 5)]).unwrap());
    assert_eq!(erased, "7 3\n9111119\n9142309\n9111119\n");
}

#[test]
fn an_edit_that_needs_a_missing_tile_is_refused_with_the_cause() {
    let file_legend = legend_of(["X", " ", "P", "*", "o", "", ""]);
    let pack = pack_in(Dialect { file_legend, ..Dialect::default() }, "XXXXX\nXP*oX\nXXXXX\n");
    let (level, _) = pack.level(0);
    let stroke = |tile, squares: &[_]| Writer::new(&pack, 0, &level).stroke(tile, squares);
    assert_eq!(stroke(Tile::Box, &[(1, 3)]), Err(WriteError::LacksTile("box-on-target")));
    assert_eq!(stroke(Tile::Target, &[(1, 1)]), Err(WriteError::LacksTile("player-on-target")));
    assert!(matches!(stroke(Tile::Floor, &[(1, -1)]), Err(WriteError::LacksTile(_))));
    assert_eq!(edited(&pack, &stroke(Tile::Floor, &[(1, 5)]).unwrap()), "XXXXX\nXP*oX \nXXXXX\n");
    assert_eq!(edited(&pack, &stroke(Tile::Wall, &[(1, 6)]).unwrap()), "XXXXX\nXP*oX X\nXXXXX\n");
}

#[test]
fn spaces_at_the_end_of_a_row_are_floor_that_the_formatter_keeps() {
    check_in(letters(), "o* \nXP \n", &["TB. #S."]);
    check_in(letters(), "P*o \n    \nX  X\n", &["SBT. .... #..#"]);
    check_in(letters(), "o* ; far\nXP ; near\n", &["TB #S"]);
    let pack = pack_in(letters(), "One  \no* \t\nXP \n   \n\n\nEnd  ");
    assert_eq!(edited(&pack, &tidy(&pack).unwrap()), "One\no* \nXP \n   \n\nEnd\n");
    let mirrored = Writer::new(&pack, 0, &pack.level(0).0).turn(Symmetry::MIRROR_TOP_BOTTOM);
    assert!(edited(&pack, &mirrored.unwrap()).starts_with("One  \nXP \t\no* \n"));
}

#[test]
fn a_stray_space_outside_the_wall_keeps_no_board_from_turning() {
    let file_legend = legend_of(["X", " ", "P", "*", "o", "", ""]);
    let pack = pack_in(Dialect { file_legend, ..Dialect::default() }, "XXXXX \nXP*oX\nXXXXX\n");
    let mirrored = Writer::new(&pack, 0, &pack.level(0).0).turn(Symmetry::MIRROR_LEFT_RIGHT);
    assert_eq!(edited(&pack, &mirrored.unwrap()), "XXXXX\nXo*PX\nXXXXX\n");
}
