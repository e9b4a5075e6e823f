//! Seeded random packs, in every container and style of title.

use fastrand::Rng;
use serde_json::json;

use super::invariants::{Reading, puzzle};
use super::rows;
use crate::board::Board;
use crate::board::naive::scattered;
use crate::syntax::{Legend, Span, run_length};

pub fn random_board(rng: &mut Rng, least_side: usize) -> Board {
    let width = rng.usize(least_side.max(3)..9);
    let height = rng.usize(least_side..7);
    let walls = rng.f64() * 0.4;
    let boxes = rng.usize(1..3);
    scattered(rng, width, height, walls, boxes)
}

/// XSB rows inside a wall.
pub fn xsb(board: &Board) -> Vec<String> {
    let respell = |letter| Legend::XSB.letter(Legend::SBT.tile(letter).unwrap());
    let edge = "#".repeat(board.width() + 2);
    let inner = rows(board)
        .into_iter()
        .map(|row| format!("#{}#", row.chars().map(respell).collect::<String>()));
    [edge.clone()].into_iter().chain(inner).chain([edge]).collect()
}

/// The board alone, as each container and notation writes it.
pub fn forms(board: &Board) -> Vec<String> {
    let sbt = rows(board);
    let xsb = xsb(board);
    let mut forms = vec![
        format!("{} {}\n{}\n0 0\n", board.height(), board.width(), sbt.join("\n")),
        each(&xsb, |row| row.replace(' ', "_"), "\r"),
        each(&xsb, code, "|"),
        format!("<Level>\n{}\n</Level>", each(&xsb, |row| format!("  <L>{row}</L>"), "\n")),
    ];
    for rows in [sbt, xsb] {
        forms.extend([
            rows.join("\n"),
            format!("Title: One\r\n{}\r\n", each(&rows, |row| format!("\t{row} ; note"), "\r\n")),
            format!("rows = {rows:?}"),
            format!("{:?}", tiles(&rows)).replace('[', "{").replace(']', "}"),
            serde_json::to_string_pretty(&tiles(&rows)).unwrap(),
            json!({"grid": rows.join("\n")}).to_string(),
        ]);
    }
    forms
}

fn each(rows: &[String], write: impl Fn(&str) -> String, between: &str) -> String {
    rows.iter().map(|row| write(row)).collect::<Vec<_>>().join(between)
}

fn code(row: &str) -> String {
    run_length::encode(&row.replace(' ', "-"))
}

fn tiles(rows: &[String]) -> Vec<Vec<char>> {
    rows.iter().map(|row| row.chars().collect()).collect()
}

/// A way to write a pack. In a level, `TITLE` and `NOTES` stand for its own, and a line with
/// `TITLE` is left out if it has none.
pub struct Style {
    pub start: &'static str,
    pub level: &'static str,
    pub between: &'static str,
    pub end: &'static str,
    pub board: fn(&Board, &mut Rng) -> String,
    /// Whether the levels have a count, a solution and an author.
    pub has_records: bool,
}

const RECORDS: &str = "Author: Zoë\nPushes: 7\nSolution: lUrD";

const fn plain(start: &'static str, level: &'static str, between: &'static str) -> Style {
    let board = |board: &Board, rng: &mut Rng| match rng.usize(..4) {
        0 => rows(board).join("\n"),
        1 => each(&xsb(board), code, "|"),
        _ => xsb(board).join("\n"),
    };
    Style { start, level, between, end: "", board, has_records: true }
}

const fn json(level: &'static str, board: fn(&Board, &mut Rng) -> String) -> Style {
    let start = r#"{"title":"The pack","levels":["#;
    Style { start, level, between: ",", end: "]}", board, has_records: true }
}

const MINIFIED: &str = "{\u{1}\"title\":\"TITLE\",\u{1}\"grid\":BOARD,\"author\":\"Zoë\",\"pushes\":7,\"solution\":\"lUrD\"}";

/// `\u{1}` parts the pieces of a level as a line end does, and is not written.
pub const STYLES: [Style; 16] = [
    plain("Title: The pack\n\n", "Title: TITLE\nBOARD\nNOTES\n", "\n"),
    plain("Collection: The pack\n\n", "Title: TITLE\n\nBOARD\nNOTES\n", "\n"),
    plain("Title: The pack\n\n", "BOARD\nTitle: TITLE\nNOTES\n", "\n"),
    plain("Collection: The pack\n\n", "BOARD\n\nTitle: TITLE\nNOTES\n", "\n"),
    plain("", "; TITLE\nBOARD\nNOTES\n", "\n"),
    plain("", "; TITLE\n\nBOARD\n\nAuthor: Zoë\nPushes: 7\n\nBest Solution 4/2\nlUrD\n", "\n"),
    plain("Title: The pack\n\n", "BOARD\n; TITLE\nNOTES\n", "\n"),
    plain("", ";Title: TITLE\n;Mood: calm\nBOARD\nNOTES\n", "\n"),
    plain("", "Title: TITLE\nBOARD\nNOTES\n", ""),
    Style { board: |board, _| xsb(board).join("\n"), ..plain("", "TITLE\nBOARD\nNOTES\n", "\n") },
    json(MINIFIED, |board, _| json!(xsb(board)).to_string()),
    json(MINIFIED, |board, _| json!(tiles(&rows(board))).to_string()),
    json(MINIFIED, |board, _| json!(xsb(board).join("\n")).to_string()),
    json(
        "\n{\n \"author\": \"Zoë\",\n \"title\": \"TITLE\",\n \"pushes\": 7,\n \"solution\": \"lUrD\",\n \"rows\": BOARD\n}",
        |board, _| serde_json::to_string_pretty(&rows(board)).unwrap(),
    ),
    Style {
        start: "export default [\n",
        end: "];\n",
        ..json(
            "{\n  title: 'TITLE',\n  rows: BOARD,\n  author: 'Zoë', pushes: 7,\n  solution: 'lUrD',\n}",
            |board, _| format!("[\n{}  ]", each(&xsb(board), |row| format!("    '{row}',\n"), "")),
        )
    },
    Style {
        start: "<SokobanLevels><Title>The pack</Title><LevelCollection>\n",
        level: "<Level\u{1} Id=\"TITLE\"\u{1} Copyright=\"Zoë\">\nBOARD\n</Level>",
        between: "\n",
        end: "\n</LevelCollection></SokobanLevels>",
        board: |board, _| each(&xsb(board), |row| format!("<L>{row}</L>"), "\n"),
        has_records: false,
    },
];

const TITLES: [&str; 14] = [
    "Corner",
    "B-1",
    "Pt. 2",
    "P.S.",
    "S.O.S.",
    "BB-8",
    "#7 *",
    "T-1000",
    "$100",
    "3x3",
    "L2",
    "Dull",
    "仓库",
    "Solution Street",
];

pub struct Generated {
    pub text: String,
    pub levels: Vec<Reading>,
    /// Where each level's board is.
    pub boards: Vec<Span>,
}

/// Five levels. The first and the last have titles, which shows where the pack writes them.
pub fn pack(style: &Style, rng: &mut Rng) -> Generated {
    let mut pack =
        Generated { text: style.start.to_owned(), levels: Vec::new(), boards: Vec::new() };
    for number in 0..5 {
        let board = random_board(rng, 3);
        let title = (number % 4 == 0 || rng.bool()).then(|| TITLES[rng.usize(..TITLES.len())]);
        let parts = style.level.split_inclusive(['\n', '\u{1}']);
        let level: String =
            parts.filter(|part| title.is_some() || !part.contains("TITLE")).collect();
        let level = level
            .replace('\u{1}', "")
            .replace("NOTES", RECORDS)
            .replace("TITLE", title.unwrap_or(""));
        let (above, below) = level.split_once("BOARD").unwrap();
        pack.text.extend([if number > 0 { style.between } else { "" }, above]);
        let start = pack.text.len();
        pack.text += &(style.board)(&board, rng);
        pack.boards.push(start..pack.text.len());
        pack.text += below;
        pack.levels.push(Reading {
            title: title.map(str::to_owned),
            puzzle: Some(puzzle(&board)),
            pushes: style.has_records.then_some(7),
            games: if style.has_records { vec![vec![0, 1, 2, 3]] } else { Vec::new() },
        });
    }
    pack.text += style.end;
    pack
}
