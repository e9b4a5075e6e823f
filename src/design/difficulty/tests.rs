//! The measures on boards that can be worked out on paper, and what every estimate keeps to.

use fastrand::Rng;

use super::*;
use crate::board::naive::{board, pulled};
use crate::board::{Board, Symmetry};
use crate::design::tests::best_solution;
use crate::solver::{Budget, Objective, Search, Task};

fn estimate(board: &Board) -> Difficulty {
    Difficulty::of(&BoardFacts::new(board.clone()), &best_solution(board))
}

fn graph(board: &Board) -> Graph {
    Graph::of(board, &Interrupt::default()).unwrap_or_else(|_| panic!("{board:?}"))
}

pub fn insight_of(board: &Board) -> f64 {
    graph(board).insight()
}

/// The odds against each of the two players.
fn odds(rows: &str) -> [f64; 2] {
    let graph = graph(&board(rows));
    [graph.insight(), graph.luck()].map(|bits| (bits.exp2() * 1e3).round() / 1e3)
}

#[test]
fn a_level_without_a_choice_takes_neither_insight_nor_luck() {
    assert_eq!(odds("SB....T"), [1.0, 1.0]);
    assert_eq!([estimate(&board("SB....T")), estimate(&board("S*"))], [Difficulty(0); 2]);
}

#[test]
fn a_push_into_a_corner_tempts_only_the_first_player() {
    // The push to the right has an appeal of 4, and that to the left of 1.
    assert_eq!(odds("SBT .#. ..."), [1.25, 1.0]);
}

#[test]
fn a_push_that_loses_without_an_obvious_deadlock_is_a_trap_for_both() {
    // To the right the box is on a live square, but the player can no longer get behind it.
    assert_eq!(odds("T.B.. #.#.# #.S.#"), [1.25, 2.0]);
}

#[test]
fn walking_is_that_of_the_best_solution_with_the_fewest_moves() {
    let rng = &mut Rng::with_seed(3);
    for boxes in (1..=3).cycle().take(60) {
        let start = pulled(rng, 6, 5, 0.15, boxes);
        let objective = Objective::PUSHES_MOVES;
        let facts = BoardFacts::new(start.clone());
        let mut search = Search::new(Task { objective, ..Task::new(&facts) });
        search.run(Budget::default());
        let moves = start.moves(search.known().solution(objective).unwrap());
        let steps = moves.matches(char::is_lowercase).count();
        assert_eq!(graph(&start).walking() as usize, steps, "{start:?}");
    }
    assert_eq!(estimate(&board(&format!("S{}BT", ".".repeat(320)))), Difficulty(20));
}

#[test]
fn a_board_that_is_turned_has_the_same_estimate() {
    let rng = &mut Rng::with_seed(1);
    for boxes in (1..=4).cycle().take(40) {
        let start = pulled(rng, 6, 5, 0.15, boxes);
        for symmetry in Symmetry::all() {
            assert_eq!(estimate(&symmetry.board(&start)), estimate(&start), "{start:?}");
        }
    }
}

#[test]
fn no_position_that_can_be_solved_is_taken_for_a_deadlock() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..300 {
        let start = pulled(rng, 5, 5, 0.1, 4);
        let mut floor = Floor::new(&start);
        let boxes: Vec<_> = start.boxes().iter().map(|&square| floor.cell(square)).collect();
        floor.set_boxes(&boxes, true);
        assert!(boxes.iter().all(|&cell| !floor.is_obvious_deadlock(cell)), "{start:?}");
    }
}

#[test]
fn a_level_with_too_many_positions_is_judged_by_its_solution() {
    let hall =
        board("............ .B.B.B.B.B.. S........... .T.T.T.T.T.. ............ ............");
    assert!(matches!(Graph::of(&hall, &Interrupt::default()), Err(NoGraph::TooLarge)));
    let facts = BoardFacts::new(hall.clone());
    assert_eq!(estimate(&hall), Difficulty::at_a_glance(&facts, &best_solution(&hall)));
    assert!((10..60).contains(&estimate(&hall).0), "{}", estimate(&hall));
}

#[test]
fn an_estimate_gives_way_at_once() {
    let start = board("SB.T");
    let interrupt = Interrupt::default();
    interrupt.set();
    let facts = BoardFacts::new(start.clone());
    assert_eq!(Difficulty::unless_interrupted(&facts, &best_solution(&start), &interrupt), None);
}
