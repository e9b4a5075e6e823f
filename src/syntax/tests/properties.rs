//! Seeded random boards in every form, with and without slips, and random text.

use fastrand::Rng;

use super::generate::{forms, random_board, xsb};
use super::invariants::{self, edited, pack, puzzle};
use super::{FormErrorKind, levels, rows};
use crate::board::{Board, Square, Symmetry, Tile};
use crate::syntax::Writer;

fn board_in(text: &str) -> Board {
    let levels = levels(text);
    assert_eq!(levels.len(), 1, "{text}");
    levels[0].board.clone().unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"))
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
            let pack = pack(&text);
            let board = board_in(&text);
            let (level, _) = pack.level(0);
            let writer = Writer::new(&pack, 0, &level);
            let turn = rng.choice(Symmetry::all().collect::<Vec<_>>()).unwrap();
            let turned =
                edited(&pack, &writer.turn(turn).unwrap_or_else(|cause| panic!("{cause}: {text}")));
            assert_eq!(puzzle(&board_in(&turned)), puzzle(&turn.board(&board)), "{text}");

            let square = Square::new(rng.usize(..board.height()), rng.usize(..board.width()));
            let tile = match board.tile(square) {
                Tile::Wall => Tile::Floor,
                Tile::Floor => Tile::Wall,
                piece => piece,
            };
            let tile_at = |at| if at == square { tile } else { board.tile(at) };
            let edited = edited(&pack, &writer.paint(&[(square, tile)]).unwrap());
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
        let levels = levels(&text);
        let errors = levels.iter().flat_map(|level| level.board.clone().err()).flatten();
        let is_marked = errors.into_iter().any(|error| {
            matches!(error.kind, FormErrorKind::UnknownTile { .. })
                && error.span == (at..at + slip.len_utf8())
        });
        assert!(levels.len() == 1 && is_marked, "{slip} in\n{text}");
    }
}

#[test]
fn any_text_holds_the_invariants() {
    const PIECES: [&str; 44] = [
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
        "{a:",
        "}",
        "\nSnapshot\nld\n",
        "\n; 1\n",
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
