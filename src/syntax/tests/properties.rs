//! Seeded random boards in every form, with and without slips, and random text.

use fastrand::Rng;

use super::invariants::{self, puzzle};
use super::{FaultKind, Notation, first, read, rows};
use crate::board::naive::scattered;
use crate::board::{Board, Square, Symmetry, Tile};
use crate::syntax::run_length;

fn random_board(rng: &mut Rng, least_side: usize) -> Board {
    let (width, height) = (rng.usize(least_side.max(3)..9), rng.usize(least_side..7));
    let (walls, boxes) = (rng.f64() * 0.4, rng.usize(1..3));
    scattered(rng, width, height, walls, boxes)
}

/// XSB rows inside a wall.
fn xsb(board: &Board) -> Vec<String> {
    let respell = |letter| Notation::Xsb.letter(Notation::Sbt.tile(letter).unwrap());
    let edge = "#".repeat(board.width() + 2);
    let inner = rows(board)
        .into_iter()
        .map(|row| format!("#{}#", row.chars().map(respell).collect::<String>()));
    [edge.clone()].into_iter().chain(inner).chain([edge]).collect()
}

/// The board as each container and notation writes it.
fn forms(board: &Board) -> Vec<String> {
    let each = |rows: &[String], write: &dyn Fn(&String) -> String, between| {
        rows.iter().map(write).collect::<Vec<_>>().join(between)
    };
    let (sbt, xsb) = (rows(board), xsb(board));
    let mut forms = vec![
        format!("{} {}\n{}\n0 0\n", board.height(), board.width(), sbt.join("\n")),
        each(&xsb, &|row| row.replace(' ', "_"), "\r"),
        each(&xsb, &|row| run_length::encode(&row.replace(' ', "-")), "|"),
        format!("<Level>\n{}\n</Level>", each(&xsb, &|row| format!("  <L>{row}</L>"), "\n")),
    ];
    for rows in [sbt, xsb] {
        let tiles: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
        forms.extend([
            rows.join("\n"),
            format!("Title: One\r\n{}\r\n", each(&rows, &|row| format!("\t{row} ; note"), "\r\n")),
            format!("rows = {rows:?}"),
            format!("{tiles:?}").replace('[', "{").replace(']', "}"),
            serde_json::to_string_pretty(&tiles).unwrap(),
        ]);
    }
    forms
}

fn board_in(text: &str) -> Board {
    let levels = read(text, Notation::Sbt);
    assert_eq!(levels.len(), 1, "{text}");
    levels[0].level.board.clone().unwrap_or_else(|faults| panic!("{faults:?} in\n{text}"))
}

#[test]
fn every_form_reads_back_as_the_same_puzzle() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..150 {
        let board = random_board(rng, 1);
        for text in forms(&board) {
            assert_eq!(puzzle(&board_in(&text)), puzzle(&board), "{text}");
            invariants::hold(&text);
        }
    }
}

#[test]
fn every_edit_reads_back_as_intended() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..150 {
        for text in forms(&random_board(rng, 2)) {
            let (read, board) = (first(&text), board_in(&text));
            let turned = rng.choice(Symmetry::all().collect::<Vec<_>>()).unwrap().board(&board);
            let edits = read.level.redraw(read.text, &turned, read.level.notation).unwrap();
            assert_eq!(puzzle(&board_in(&read.edited(&text, edits))), puzzle(&turned), "{text}");

            let square = Square::new(rng.usize(..board.height()), rng.usize(..board.width()));
            let tile = match board.tile(square) {
                Tile::Wall => Tile::Floor,
                Tile::Floor => Tile::Wall,
                piece => piece,
            };
            let tile_at = |at| if at == square { tile } else { board.tile(at) };
            let edited = read.edited(&text, read.level.set_tile(read.text, square, tile));
            assert_eq!(
                Some(board_in(&edited)),
                Board::from_tiles(board.width(), board.height(), tile_at),
                "{edited}"
            );
        }
    }
}

#[test]
fn one_wrong_character_is_an_error_on_that_character() {
    let rng = &mut Rng::with_seed(3);
    let wrong: Vec<char> = ('!'..='~')
        .filter(|&c| !"#.*+SBT@$pPb-_".contains(c))
        .chain("é。＃📦；：".chars())
        .collect();
    for _ in 0..10_000 {
        let board = random_board(rng, 3);
        let mut text = if rng.bool() { rows(&board) } else { xsb(&board) }.join("\n");
        let (at, _) = rng.choice(text.match_indices(|c| c != '\n').collect::<Vec<_>>()).unwrap();
        let slip = wrong[rng.usize(..wrong.len())];
        text.replace_range(at..=at, &slip.to_string());
        // At the top or the bottom, `BaT` is a title.
        let is_word = |row: &str| row.chars().all(char::is_alphabetic);
        if text.lines().take(1).chain(text.lines().last()).any(is_word) {
            continue;
        }
        let levels = read(&text, Notation::Sbt);
        let faults = levels.iter().flat_map(|read| read.level.board.clone().err()).flatten();
        let is_marked = faults.into_iter().any(|fault| {
            matches!(fault.kind, FaultKind::UnknownTile { .. })
                && fault.span == (at..at + slip.len_utf8())
        });
        assert!(levels.len() == 1 && is_marked, "{slip} in\n{text}");
    }
}

#[test]
fn any_text_holds_the_invariants() {
    const PIECES: [&str; 40] = [
        "\n",
        "\n",
        "\n\n",
        "\r",
        "\r\n",
        " ",
        "\t",
        "#",
        ".",
        "S",
        "@",
        "-",
        "---",
        "|",
        "3",
        "(",
        ")",
        "[",
        "]",
        "\"",
        ",",
        ";",
        "// ",
        "é",
        "。",
        "\u{a0}",
        "\\",
        "<",
        "&",
        "\nTitle: A\n",
        "\nPushes: 2\n",
        "\nSolution\n",
        "lur",
        "\nComment:\n",
        "\nComment-End:\n",
        "\n2 3\n",
        "\n0 0",
        "\nTBS\n",
        "\n...\n",
        "Note",
    ];
    let rng = &mut Rng::with_seed(4);
    for _ in 0..3000 {
        let forms = forms(&random_board(rng, 1));
        let mut text = [0, 1].map(|_| forms[rng.usize(..forms.len())].as_str()).join("\n\n");
        for _ in 0..rng.usize(..8) {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..3));
            text.replace_range(start..end, PIECES[rng.usize(..PIECES.len())]);
        }
        invariants::hold(&text);
    }
    for _ in 0..300 {
        let mut bytes =
            rng.choice([&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]).unwrap().to_vec();
        bytes.extend(
            (0..rng.usize(..60))
                .map(|_| if rng.bool() { rng.u8(..) } else { b" \n\r\0"[rng.usize(..4)] }),
        );
        invariants::hold_for_file(&bytes);
    }
}
