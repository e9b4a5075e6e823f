use std::sync::Arc;

use fastrand::Rng;

use super::{Archive, MOST_BOARDS, MOST_BYTES, ProofStore, Record};
use crate::board::naive::{board, cheapest, edited, pulled, replay};
use crate::board::{Board, Direction, Game, Push, Square, Symmetry};
use crate::solver::{BoardFacts, Budget, Known, Objective, Ranking, Search, Task};

/// Eight pushes, though the first look allows five.
const LEVEL: &str = "....... SB.T... .B..... ......T .......";

fn recall(store: &ProofStore, board: &Board) -> Known {
    store.recall(&BoardFacts::new(board.clone()), Known::default())
}

/// Searches from what the store holds, and adds to that.
fn learn(store: &ProofStore, board: &Board, objective: Objective, nodes: Option<u64>) -> Known {
    let facts = BoardFacts::new(board.clone());
    let known = recall(store, board);
    let mut search = Search::new(Task { objective, known: Some(&known), ..Task::new(&facts) });
    search.run(Budget { nodes, ..Budget::default() });
    store.remember(&facts, Arc::new(search.known().clone()));
    search.into_known()
}

/// What carries from a solved board to another: the verdict, and whether the moves are proved.
fn carried(from: &str, to: &Board) -> (String, bool) {
    let store = ProofStore::default();
    learn(&store, &board(from), Objective::PUSHES_MOVES, None);
    let known = recall(&store, to);
    (known.verdict.to_string(), known.meets(Objective::PUSHES_MOVES))
}

#[test]
fn a_board_that_is_turned_mirrored_or_moved_keeps_its_whole_proof() {
    let moved = board("######## #....... #SB.T... #.B..... #......T #.......");
    for twin in Symmetry::all().map(|symmetry| symmetry.board(&moved)) {
        assert_eq!(carried(LEVEL, &twin), ("8 pushes".into(), true), "{twin:?}");
    }
}

#[test]
fn each_edit_keeps_just_what_still_holds() {
    for (edit, picture, verdict, has_moves) in [
        ("a wall off the route", "......# SB.T... .B..... ......T .......", "8 pushes", true),
        ("a wall on it", "....... SB#T... .B..... ......T .......", "≥ 8 pushes", false),
        ("more floor", "........ SB.T.... .B...... ......T. ........", "0–8 pushes", false),
        ("the player elsewhere", "....... .B.T..S .B..... ......T .......", "8 pushes", false),
        ("a target moved", "....... SB..T.. .B..... ......T .......", "≥ 0 pushes", false),
    ] {
        assert_eq!(carried(LEVEL, &board(picture)), (verdict.into(), has_moves), "{edit}");
    }
}

#[test]
fn an_unsolvable_board_stays_so_with_more_walls_but_not_with_the_player_beyond_the_boxes() {
    let stuck = "S.#### ....B. .T.TB.";
    assert_eq!(carried(stuck, &board("#S#### ....B. .T.TB.")).0, "unsolvable");
    assert_eq!(carried(stuck, &board("..#### ....B. .T.TBS")).0, "≥ 0 pushes");
}

#[test]
fn a_broken_solution_is_passed_on_for_mending() {
    let store = ProofStore::default();
    let solved = learn(&store, &board(LEVEL), Objective::FewestPushes, None);
    for picture in
        ["....... SB#T... .B..... ......T .......", "....... SB..T.. .B..... ......T ......."]
    {
        assert_eq!(recall(&store, &board(picture)).near_miss.as_deref(), solved.verdict.solution());
    }
}

/// An edit, a turn, or some moves of play.
fn changed(rng: &mut Rng, board: &Board, known: &Known) -> Board {
    let mut game = Game::new(board);
    match (rng.usize(..6), known.solution(Objective::PUSHES_MOVES)) {
        (0, _) => return Symmetry::all().nth(rng.usize(..8)).unwrap().board(board),
        (1, _) => (0..4).for_each(|_| _ = game.step(Direction::ALL[rng.usize(..4)])),
        (2, Some(solution)) => {
            let moves = board.moves(&solution[..solution.len().min(rng.usize(1..4))]);
            moves.chars().filter_map(Direction::from_letter).for_each(|step| _ = game.step(step));
        }
        _ => return edited(rng, board),
    }
    game.position()
}

#[test]
fn nothing_that_is_carried_across_a_sequence_of_edits_is_wrong() {
    let rng = &mut Rng::with_seed(1);
    let mut proofs = [0; 3];
    for round in 0..120 {
        let store = ProofStore::default();
        let mut history = vec![(pulled(rng, 5, 4, 0.15, 1 + round % 3), Known::default())];
        for _ in 0..12 {
            let (earlier, known) =
                &history[rng.usize(history.len().saturating_sub(3)..history.len())];
            let board = changed(rng, earlier, known);
            let carried = recall(&store, &board);
            let truths = Ranking::BOTH.map(|ranking| cheapest(&board, |score| ranking.key(score)));
            let [lower, fewest] =
                [carried.verdict.lower_bound(), truths[0].map(|score| score.pushes)];
            assert!(lower.unwrap_or(usize::MAX) <= fewest.unwrap_or(usize::MAX), "{board:?}");
            if let Some(pushes) = carried.verdict.solution() {
                assert_eq!(replay(&board, &board.moves(pushes)), Some(pushes.len()), "{board:?}");
            }
            for bounds in Ranking::BOTH.into_iter().filter_map(|ranking| carried.moves(ranking)) {
                let truth = truths[bounds.ranking as usize].unwrap();
                assert_eq!(board.moves(&bounds.solution).len(), bounds.score.moves, "{board:?}");
                assert!(!bounds.ranking.prefers(truth, bounds.least), "{board:?}");
            }
            let objectives = [
                Objective::FewestPushes,
                Objective::PUSHES_MOVES,
                Objective::BestScore(Ranking::MovesFirst),
            ];
            for (count, objective) in proofs.iter_mut().zip(objectives) {
                *count += usize::from(fewest > Some(0) && carried.meets(objective));
            }
            let known = learn(
                &store,
                &board,
                objectives[rng.usize(..3)],
                [None, None, Some(1)][rng.usize(..3)],
            );
            history.push((board, known));
        }
    }
    assert!(proofs.iter().all(|&count| count > 50), "{proofs:?}");
}

/// Walls spell the number in binary, which tells the boards apart.
fn numbered(number: usize) -> Board {
    let digits = format!("{number:016b}").replace('0', ".").replace('1', "#");
    board(&format!("SBTBT{digits}"))
}

#[test]
fn the_oldest_boards_are_forgotten_to_stay_within_both_bounds() {
    let push = Push { from: Square::default(), direction: Direction::Left };
    for (bytes, kept) in [(0, MOST_BOARDS), (MOST_BYTES / 10, 9)] {
        let near_miss = Some(vec![push; bytes / size_of::<Push>()].into());
        let store = ProofStore::default();
        let mut known = Known::default();
        known.near_miss = near_miss;
        for number in 0..kept + 5 {
            store.put(Record::new(numbered(number).into(), known.clone().into()));
        }
        let shelf = store.0.lock();
        let boards = shelf.records.iter().map(|(_, record)| Board::clone(&record.board));
        assert!(boards.rev().eq((5..kept + 5).map(numbered)) && shelf.bytes <= MOST_BYTES);
    }
}
