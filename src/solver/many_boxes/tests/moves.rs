//! The objectives that count moves, against brute force.

use super::super::engines::{FewestMoves, Optimiser};
use super::engines::{Case, cases, counted};
use super::*;
use crate::board::Score;
use crate::board::naive::{board, cheapest};
use crate::solver::{Known, MoveBounds, Objective, Ranking};

fn best(board: &Board, ranking: Ranking) -> Option<Score> {
    cheapest(board, |score| ranking.key(score))
}

/// Checks that the bounds bracket the best score, and that the solution has the score claimed.
#[track_caller]
fn assert_brackets(board: &Board, bounds: &MoveBounds, truth: Score) {
    let moves = board.moves(&bounds.solution);
    let played = replay(board, &moves).map(|pushes| Score { pushes, moves: moves.len() });
    assert_eq!(played, Some(bounds.score), "{board:?}");
    assert!(!bounds.ranking.prefers(truth, bounds.least), "{bounds:?} {truth:?} {board:?}");
}

fn solve_for(board: &Board, ranking: Ranking, budget: Budget) -> Known {
    let facts = BoardFacts::new(board.clone());
    let objective = Objective::BestScore(ranking);
    let mut search = Search::new(Task { objective, ..Task::new(&facts) });
    search.run(budget);
    search.into_known()
}

#[test]
fn both_objectives_agree_with_brute_force_for_any_number_of_boxes() {
    let rng = &mut Rng::with_seed(5);
    let lone = (0..400).map(|round| [pulled, scattered][round % 2](rng, 8, 7, 0.15, 1));
    let mut rankings_differ = 0;
    for board in lone.chain(SAMPLES.iter().step_by(11).map(|(board, _)| board.clone())) {
        let scores = Ranking::BOTH.map(|ranking| {
            let known = solve_for(&board, ranking, Budget::default());
            let truth = best(&board, ranking);
            assert!(known.meets(Objective::BestScore(ranking)), "{board:?}");
            let moves =
                known.solution(Objective::BestScore(ranking)).map(|pushes| board.moves(pushes));
            let score = |moves: String| Score {
                pushes: replay(&board, &moves).unwrap(),
                moves: moves.len(),
            };
            assert_eq!(moves.map(score), truth, "{ranking:?} {board:?}");
            assert_eq!(known.least_moves(ranking), truth.map(|score| score.moves), "{board:?}");
            truth
        });
        rankings_differ += usize::from(scores[0] != scores[1]);
    }
    assert!(rankings_differ > 3, "{rankings_differ}");
}

#[test]
fn a_search_that_is_cut_short_gives_honest_bounds_on_the_moves() {
    let level = board("....... .B.#B.. ..S..T. .#...#. T......");
    for ranking in Ranking::BOTH {
        let truth = best(&level, ranking).unwrap();
        for nodes in [1, 10, 100, 1000] {
            let known =
                solve_for(&level, ranking, Budget { nodes: Some(nodes), ..Budget::default() });
            assert!(known.least_moves(ranking).unwrap() <= truth.moves);
            known
                .moves(ranking)
                .into_iter()
                .for_each(|bounds| assert_brackets(&level, bounds, truth));
        }
    }
}

/// Each solvable case under each ranking, with some solution and the best score.
fn to_improve<const N: usize>(one_in: usize) -> Vec<(Case, Bounds, Score)> {
    let start = |(case, ranking): (Case, Ranking)| {
        let bounds = counted(&case.board, &case.some_solution::<N>()?, ranking);
        let truth = best(&case.board, ranking)?;
        Some((case, bounds, truth))
    };
    let rankings = Ranking::BOTH.into_iter().cycle();
    cases::<N>(&[&SAMPLES], 1).into_iter().step_by(one_in).zip(rankings).filter_map(start).collect()
}

fn prove_alone<const N: usize>(one_in: usize) {
    for (case, mut bounds, truth) in to_improve::<N>(one_in) {
        let mut engine =
            FewestMoves::new(with_all_patterns(case.tables::<N>()), bounds.moves_mut().ranking);
        while !bounds.moves_mut().have_met() {
            engine.step(&mut bounds);
        }
        assert_brackets(&case.board, bounds.moves_mut(), truth);
        assert_eq!(bounds.moves_mut().score, truth, "{:?}", case.board);
    }
}

#[test]
fn the_exact_search_alone_proves_the_best_score_on_the_smallest_bitboards() {
    prove_alone::<2>(3);
}

#[test]
fn the_exact_search_alone_proves_the_best_score_on_the_largest_bitboards() {
    prove_alone::<40>(31);
}

#[test]
fn the_optimiser_alone_reaches_the_best_score_when_no_pass_is_too_narrow() {
    let mut improved = 0;
    for (case, mut bounds, truth) in to_improve::<2>(7) {
        let first = bounds.moves_mut().score;
        let mut engine = Optimiser::new(case.tables::<2>(), first.pushes);
        while !engine.is_exhausted() {
            engine.step(&mut bounds);
        }
        assert_brackets(&case.board, bounds.moves_mut(), truth);
        assert_eq!(bounds.moves_mut().score, truth, "{:?}", case.board);
        improved += usize::from(first != truth);
    }
    assert!(improved > 20, "{improved}");
}
