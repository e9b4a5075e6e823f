//! Every claim of an aid, held against brute force.

use fastrand::Rng;

use super::*;
use crate::board::naive::{board, fewest_pushes, pulled, scattered};
use crate::board::{Board, Push, Square, SquareSet, Symmetry, Tile};
use crate::solver::{BoardFacts, Budget, ProofStore, Search, Task};

/// Runs trials to their end, in slices of so many nodes.
fn in_slices(mut trials: Trials, nodes: Option<u64>) -> Findings {
    while !trials.run(&ProofStore::default(), &Budget { nodes, ..Budget::default() }) {}
    trials.findings()
}

pub fn all_findings(trials: Trials) -> Findings {
    in_slices(trials, None)
}

pub fn best_solution(board: &Board) -> Vec<Push> {
    let mut search = Search::new(Task::new(&BoardFacts::new(board.clone())));
    search.run(Budget::default());
    search.verdict().solution().unwrap().to_vec()
}

fn levels(seed: u64, count: usize) -> impl Iterator<Item = (Board, Vec<Push>)> {
    let mut rng = Rng::with_seed(seed);
    let boards = (0..).map(move |n| pulled(&mut rng, 5, 4, 0.1, 1 + n % 2));
    let solved = boards.map(|board| (best_solution(&board), board));
    solved.filter(|(pushes, _)| pushes.len() > 1).map(|(pushes, board)| (board, pushes)).take(count)
}

fn floor_of_room(board: &Board) -> Vec<Square> {
    board.room().iter().filter(|&square| board.tile(square) == Tile::Floor).collect()
}

#[test]
fn trimming_keeps_the_count_and_leaves_no_spare_floor() {
    for (board, solution) in levels(1, 40) {
        let findings = in_slices(trim(&board, &solution, &board.no_squares()), Some(3));
        let trimmed = findings.trimmed.unwrap();
        assert_eq!((fewest_pushes(&trimmed), findings.undecided), (Some(solution.len()), 0));
        for square in floor_of_room(&trimmed) {
            let walled = trimmed.with_walls([square]);
            assert_ne!(fewest_pushes(&walled), Some(solution.len()), "{square:?} of {board:?}");
        }
    }
}

#[test]
fn trials_that_are_cut_short_trim_only_what_is_proved() {
    let mut undecided = 0;
    for (board, solution) in levels(2, 40) {
        let mut trials = trim(&board, &solution, &board.no_squares());
        trials.run(&ProofStore::default(), &Budget { nodes: Some(2), ..Budget::default() });
        let findings = trials.findings();
        assert_eq!(fewest_pushes(&findings.trimmed.unwrap()), Some(solution.len()), "{board:?}");
        undecided += findings.undecided;
    }
    assert!(undecided > 0);
}

#[test]
fn no_single_wall_or_moved_piece_is_longer_than_the_longest_offer() {
    for (board, solution) in levels(3, 16) {
        let count = |change: Change| fewest_pushes(&change.applied_to(&board));
        let changes = floor_of_room(&board).into_iter().flat_map(|to| {
            let boxes = board.boxes().iter().map(move |&from| Change::MoveBox { from, to });
            let targets = board.targets().iter().map(move |&from| Change::MoveTarget { from, to });
            boxes.chain(targets).chain([Change::AddWall(to), Change::MovePlayer(to)])
        });
        let most = changes.filter_map(count).max().unwrap_or(0);
        let found = offers(&board, board.floor());
        for Proposal { variation, solution: new, difficulty, .. } in &found {
            let changed = variation.applied_to(&board);
            assert!(fewest_pushes(&changed) == Some(new.len()) && new.len() > solution.len());
            assert_eq!(*difficulty, Some(Difficulty::of(&BoardFacts::new(changed), new)));
        }
        let longest = found.iter().map(|offer| offer.solution.len()).max();
        assert!(longest.unwrap_or(solution.len()) >= most && found.len() <= 3, "{board:?}");
    }
}

fn offers(board: &Board, within: &SquareSet) -> Vec<Proposal> {
    let trials = harder(&BoardFacts::new(board.clone()), &best_solution(board), within);
    in_slices(trials, Some(7)).proposals
}

#[test]
fn the_first_offer_keeps_a_symmetry_round_after_round() {
    for (rows, symmetry) in [
        ("....... ....... ..B.B.. ...S... ..T.T.. .......", Symmetry::MIRROR_LEFT_RIGHT),
        ("....... .T..... ..BSB.. .....T. .......", Symmetry::HALF_TURN),
    ] {
        let mut level = board(rows);
        for _ in 0..2 {
            let found = offers(&level, level.floor());
            for offer in &found {
                let changed = offer.variation.applied_to(&level);
                assert_eq!(offer.breaks_symmetry, Symmetry::reflections_of(&changed).count() == 0);
            }
            level = found[0].variation.applied_to(&level);
            assert_eq!(symmetry.board(&level), level);
        }
    }
}

#[test]
fn hardening_changes_only_the_squares_that_it_is_given() {
    let mut count = 0;
    for (board, _) in levels(4, 12) {
        let mut within = board.no_squares();
        within.extend(Square::grid(3, 4));
        for offer in offers(&board, &within) {
            let changed = offer.variation.applied_to(&board);
            let is_kept = |at| within.contains(at) || changed.tile(at) == board.tile(at);
            assert!(Square::grid(5, 4).all(is_kept), "{board:?}");
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn the_map_has_the_count_with_a_wall_on_each_free_square() {
    let rng = &mut Rng::with_seed(5);
    for boxes in (1..=3).cycle().take(45) {
        let maker = if rng.u8(..3) == 0 { scattered } else { pulled };
        let level = maker(rng, 5, 4, 0.1, boxes);
        let mut search = Search::new(Task::new(&BoardFacts::new(level.clone())));
        search.run(Budget::default());
        let walls = in_slices(what_if(&level, search.verdict()), Some(5)).walls;
        for square in floor_of_room(&level) {
            let wall = walls.iter().find(|wall| wall.square == square).unwrap();
            let count = fewest_pushes(&level.with_walls([square]));
            assert_eq!((wall.is_decided, wall.pushes), (true, count), "{square:?} of {level:?}");
        }
    }
}

#[test]
fn a_wall_can_be_tried_only_within_the_level() {
    let level = board(".######. .#S.#.#. .#B..##. .#T###.. .###....");
    let tried = |row, column| Change::of_wall_at(&level, Square::new(row, column));
    assert_eq!(tried(1, 3), Some(Change::AddWall(Square::new(1, 3))));
    assert_eq!(tried(1, 4), Some(Change::RemoveWall(Square::new(1, 4))));
    assert_eq!([tried(0, 0), tried(0, 3), tried(1, 1), tried(1, 2)], [None; 4]);
}

#[test]
fn one_box_gets_a_wall_to_remove_whenever_there_is_one() {
    let rng = &mut Rng::with_seed(1);
    let boards = std::iter::repeat_with(|| scattered(rng, 6, 5, 0.3, 1));
    for board in boards.filter(|board| fewest_pushes(board).is_none()).take(300) {
        let mut walls = Square::grid(6, 5).filter(|&square| !board.floor().contains(square));
        let can_be_mended =
            walls.any(|wall| fewest_pushes(&Change::RemoveWall(wall).applied_to(&board)).is_some());
        let offered =
            all_findings(repairs(&BoardFacts::new(board.clone()), board.boxes())).proposals;
        let removes_a_wall =
            offered.iter().any(|repair| matches!(repair.variation.change, Change::RemoveWall(_)));
        assert_eq!(removes_a_wall, can_be_mended, "{board:?}");
    }
}
