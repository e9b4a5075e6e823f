//! What a click in play leads to, and the games that can be watched.

use super::*;
use crate::board::naive::board;
use crate::board::{Direction, Game};

/// The pushes and the moves of the best way for one box to each square, by a search over single steps.
fn best_ways(start: &Board, from: Square) -> Vec<(Square, (usize, usize))> {
    let is_free = |at| start.floor().contains(at) && (at == from || !start.has_box(at));
    let mut open = std::collections::BTreeSet::from([((0, 0), start.player(), from)]);
    let mut seen = std::collections::HashSet::new();
    let mut ways: Vec<(Square, _)> = Vec::new();
    while let Some(((pushes, moves), player, at)) = open.pop_first() {
        if !seen.insert((player, at)) {
            continue;
        }
        if ways.iter().all(|&(square, _)| square != at) {
            ways.push((at, (pushes, moves)));
        }
        for direction in Direction::ALL {
            let next = player.step(direction);
            if next != at && is_free(next) {
                open.insert(((pushes, moves + 1), next, at));
            } else if next == at && is_free(at.step(direction)) {
                open.insert(((pushes + 1, moves + 1), next, at.step(direction)));
            }
        }
    }
    ways.sort_unstable();
    ways
}

#[test]
fn a_box_goes_wherever_it_can_by_its_best_way_and_moves_no_other() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..150 {
        let start = scattered(rng, 6, 5, 0.15, 3);
        let from = start.boxes()[0];
        let taken = |to| {
            let moves = route::of_box(&start, from, to)?;
            let mut game = Game::new(&start);
            for letter in moves.chars() {
                let made = game.step(Direction::from_letter(letter).unwrap());
                assert_eq!(made.unwrap().letter(), letter);
            }
            let end = game.position();
            assert!(end.has_box(to) && start.boxes()[1..].iter().all(|&at| end.has_box(at)));
            Some((to, (moves.matches(char::is_uppercase).count(), moves.len())))
        };
        let ways = best_ways(&start, from);
        assert_eq!(Square::grid(7, 6).filter_map(taken).collect::<Vec<_>>(), ways, "{start:?}");
        let ends = ways.iter().map(|&(to, _)| to).filter(|&to| to != from);
        assert_eq!(route::reach(&start, from), ends.collect::<Vec<_>>(), "{start:?}");
    }
}

#[test]
fn a_walk_goes_round_boxes_and_never_onto_one() {
    let start = board("SB.#. ..T#.");
    let walks = [(0, 2), (0, 0), (0, 1), (0, 3), (0, 4), (9, 9)];
    let walks = walks.map(|(row, column)| start.walk_to(Square::new(row, column)));
    assert_eq!(walks, [Some("drru".into()), Some(String::new()), None, None, None, None]);
}

#[test]
fn a_game_ends_at_the_push_that_solves_the_level() {
    let (analysis, _) = open("SBT.\n....\n");
    let stored = store_solution(analysis.level(1), "Rdru").unwrap().edits;
    assert_eq!(apply(analysis.text(), &stored), "SBT.\n....\nSolution: R\n");
    assert!(Position::new(analysis.level(1), "R").unwrap().board_in_play().is_none());
}

#[test]
fn every_stored_game_that_can_be_played_is_listed_before_the_solvers() {
    let (analysis, _) =
        open("SB.T\n....\nSolution: du2r\nSolution 2: uRR\nSnapshot: dr\nSolution by Ann: RduR\n");
    assert_snapshot!(serde_json::json!(solutions(analysis.level(1))), @r#"[{"moves":"duRR","pushes":2,"title":"Solution"},{"moves":"RduR","pushes":2,"title":"Solution by Ann"},{"moves":"dr","pushes":0,"title":"Snapshot"},{"moves":"RR","pushes":2,"title":"The solver's"}]"#);
}
