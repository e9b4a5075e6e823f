//! What is left of a large board, against brute force on the whole.

use super::super::bounds::INFINITE;
use super::super::cropping::{Detours, Excerpt, without_dead_ends};
use super::*;
use crate::board::naive::{board, cheapest};
use crate::solver::{Objective, Ranking};

/// Long and thin, with many walls, so that much of their floor is away from the boxes.
fn sprawling() -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(8);
    let boards = (0..600).map(move |round| match round % 3 {
        0 => pulled(&mut rng, 11, 4, 0.3, 2),
        1 => pulled(&mut rng, 7, 7, 0.33, 2),
        _ => shuffled(&mut rng, 9, 3, 2),
    });
    boards.filter_map(|board| board.without_decoration()).filter(|board| !board.is_solved())
}

#[test]
fn walling_up_dead_ends_changes_neither_pushes_nor_moves() {
    let mut changed = 0;
    for whole in sprawling() {
        let cropped = without_dead_ends(&whole);
        if cropped != whole {
            changed += 1;
            for ranking in Ranking::BOTH {
                let best = |board| cheapest(board, |score| ranking.key(score));
                assert_eq!(best(&cropped), best(&whole), "{whole:?}");
            }
        }
    }
    assert!(changed > 100, "{changed}");
}

#[test]
fn an_excerpt_has_the_solutions_below_its_ceiling() {
    let mut squeezed = 0;
    let mut lost = 0;
    for whole in sprawling() {
        let truth = fewest_pushes(&whole).unwrap_or(INFINITE);
        let Some(detours) = Detours::new(&whole) else {
            assert_eq!(truth, INFINITE, "{whole:?}");
            continue;
        };
        assert!(detours.shortest <= truth, "{whole:?}");
        for most in [0, 2, INFINITE] {
            let excerpt = Excerpt::new(&whole, &detours, most).unwrap();
            let found = fewest_pushes(&excerpt.board).unwrap_or(INFINITE);
            assert!(found.min(excerpt.ceiling) <= truth, "{most} {whole:?}");
            assert!(most < INFINITE || found == truth, "{whole:?}");
            squeezed += usize::from(excerpt.board.area() < whole.area());
            lost += usize::from(found > truth);
        }
    }
    assert!(squeezed > 100 && lost > 5, "{squeezed} {lost}");
}

const EIGHT_BOXES: &str = "
    .........
    ..B.#....
    .B.B.TTT.
    ..B..T...
    .B.BB.TT.
    ..B.#T.T.
    S...#....
    #.#######";

/// A level in the corner of a board, with more floor wherever `is_floor` says.
fn with_floor(
    picture: &str,
    side: usize,
    player: Option<Square>,
    is_floor: impl Fn(usize, usize) -> bool,
) -> Board {
    let level = board(picture);
    let is_added =
        |at: Square| !level.floor().is_on_grid(at) && is_floor(at.row.into(), at.column.into());
    let tile = |at: Square| match level.tile(at) {
        _ if Some(at) == player => Tile::Player,
        Tile::Player if player.is_some() => Tile::Floor,
        _ if is_added(at) => Tile::Floor,
        tile => tile,
    };
    Board::from_tiles(side, side, tile).unwrap()
}

/// `None`: it is unsolvable.
fn proved_count(level: &Board) -> Option<usize> {
    let verdict = solve(level, Budget::default());
    assert_honest(level, &verdict, verdict.lower_bound());
    verdict.push_count()
}

#[test]
fn idle_floor_of_any_size_leaves_the_count_proved() {
    let truth = proved_count(&board(EIGHT_BOXES));
    assert!(truth.is_some());
    let to_a_hall = |row, column| column == 1 || row == 199 || (row > 100 && column > 100);
    for player in [None, Some(Square::new(150, 150))] {
        assert_eq!(proved_count(&with_floor(EIGHT_BOXES, 200, player, to_a_hall)), truth);
    }
}

#[test]
fn a_loop_of_any_length_that_the_player_needs_leaves_the_count_proved() {
    // Only the loop leads behind the box in the passage on the right.
    let picture = "
        .........###
        ..B.#....TB.
        .B.B.TTT.###
        ..B..T...###
        .B.BB.TT.###
        ..B.#T.T.###
        S...#....###
        #.##########";
    let count_with_loop = |side| {
        let is_on_loop = |row, column| [row, column].iter().any(|&at| at == 1 || at == side - 1);
        proved_count(&with_floor(picture, side, None, is_on_loop))
    };
    assert_eq!(proved_count(&board(picture)), None);
    // A board of this size is searched whole.
    let truth = count_with_loop(14);
    assert!(truth.is_some());
    assert_eq!([200, 900].map(count_with_loop), [truth; 2]);
}

#[test]
fn a_hall_that_boxes_can_enter_leaves_the_count_proved() {
    let tile = |at: Square| match (at.row, at.column) {
        (0, 0) => Tile::Player,
        (50..53, 50 | 52 | 54) => Tile::Box,
        (50..53, 57..60) => Tile::Target,
        _ => Tile::Floor,
    };
    let level = Board::from_tiles(120, 120, tile).unwrap();
    let verdict = solve(&level, Budget::default());
    assert_honest(&level, &verdict, Some(54));
    assert_eq!(verdict.push_count(), Some(54));
}

#[test]
fn a_dead_end_leaves_the_moves_proved() {
    let moves = |rows: &str| {
        let facts = BoardFacts::new(board(rows));
        let objective = Objective::PUSHES_MOVES;
        let mut search = Search::new(Task { objective, ..Task::new(&facts) });
        assert_eq!(search.run(Budget::default()), Stop::Answered);
        search.known().least_moves(Ranking::PushesFirst)
    };
    let room = ["SB.T.", ".B..T", "....."];
    let wall = "#".repeat(95);
    let passage = format!(" .####{wall}").repeat(90) + " " + &".".repeat(100);
    assert_eq!(
        moves(&(room.map(|row| format!("{row}{wall}")).join(" ") + &passage)),
        moves(&room.join(" "))
    );
}
