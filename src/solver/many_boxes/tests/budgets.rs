//! The whole search: tasks, slices, threads and limits.

use std::time::{Duration, Instant};

use super::*;
use crate::board::naive::board;
use crate::solver::budget::Interrupt;
use crate::solver::many_boxes::SCHEDULE;
use crate::solver::{EngineKind, GaveUp, Limits, Objective, Pool, Ranking};

/// Every engine gets a turn before this is proved.
fn warehouse() -> Board {
    board(
        "...#....
         ..B##.B.
         .B....T#
         ....#BTT
         ......TT
         .B....TT
         ...B....
         ..B.#.S.
         .....#..",
    )
}

/// Its moves are beyond the budgets in these tests.
fn crowd() -> Board {
    board(
        ".......T.T
         ###T.#....
         TSBB.B....
         .#B..B....
         .T..BT....
         ....BB....
         T...BTBB.T
         ...T#T....",
    )
}

#[test]
fn slices_and_threads_only_tighten_the_bounds_and_end_the_same() {
    let level = warehouse();
    let truth = solve(&level, Budget::default()).lower_bound();
    for (nodes, threads) in [(1, 1), (37, 1), (500, 2), (100_000, 4)] {
        let mut search = search(&level);
        let mut last = (0, usize::MAX);
        while search.run(Budget { nodes: Some(nodes), threads, ..Budget::default() })
            == Stop::Paused
        {
            let verdict = search.verdict();
            let now =
                (verdict.lower_bound().unwrap(), verdict.solution().map_or(usize::MAX, <[_]>::len));
            assert!(last.0 <= now.0 && Some(now.0) <= truth && now.1 <= last.1, "{last:?} {now:?}");
            last = now;
        }
        assert_honest(&level, search.verdict(), truth);
        assert_eq!(search.verdict().solution().map(<[_]>::len), truth);
    }
}

/// Any change in how the search behaves changes these. If it is meant, run the benchmark and update them.
#[test]
fn the_node_counts_are_as_recorded() {
    let effort = |level: &Board, nodes| {
        let mut search = search(level);
        search.run(Budget { nodes, ..Budget::default() });
        (search.verdict().to_string(), search.peak_effort().nodes, search.peak_effort().positions)
    };
    let found = [effort(&warehouse(), None), effort(&crowd(), Some(800))];
    assert_eq!(found, [("34 pushes".into(), 947, 4950), ("29–33 pushes".into(), 800, 7523)]);
}

#[test]
fn no_one_engine_is_needed_to_find_a_solution() {
    let facts = BoardFacts::new(warehouse());
    for row in SCHEDULE {
        let objective = Objective::AnySolution;
        let left_out = Some(row.kind);
        let mut search = Search::new(Task { objective, left_out, ..Task::new(&facts) });
        assert_eq!(search.run(Budget::default()), Stop::Answered, "{left_out:?}");
        assert_honest(facts.board(), search.verdict(), Some(34));
    }
}

#[test]
fn a_search_for_any_solution_stops_at_the_first() {
    let facts = BoardFacts::new(crowd());
    let mut search = Search::new(Task { objective: Objective::AnySolution, ..Task::new(&facts) });
    assert_eq!(search.run(Budget::default()), Stop::Answered);
    assert!(matches!(search.verdict(), Verdict::Solvable { .. }));
}

#[test]
fn a_search_starts_from_what_is_known() {
    let facts = BoardFacts::new(warehouse());
    let nodes = |known: Option<&Verdict>| {
        let known = known.cloned().map(Into::into);
        let mut search = Search::new(Task { known: known.as_ref(), ..Task::new(&facts) });
        search.run(Budget::default());
        assert_eq!(search.verdict().to_string(), "34 pushes");
        search.peak_effort().nodes
    };
    let proof = solve(facts.board(), Budget::default());
    let solution_alone = Verdict::bounded(proof.solution().map(<[_]>::to_vec), 0);
    assert!(nodes(Some(&solution_alone)) < nodes(None));
    assert_eq!(nodes(Some(&proof)), 0);
}

#[test]
fn a_bound_that_a_solution_refutes_is_dropped_and_ends_the_search() {
    let facts = BoardFacts::new(warehouse());
    let planted = Verdict::Undecided { lower_bound: 1000 }.into();
    let mut search = Search::new(Task { known: Some(&planted), ..Task::new(&facts) });
    for _ in 0..2 {
        assert_eq!(search.run(Budget::default()), Stop::Contradiction);
        assert_honest(facts.board(), search.verdict(), Some(34));
        assert!(matches!(search.verdict(), Verdict::Solvable { .. }));
        assert_eq!(search.verdict().lower_bound(), Some(facts.lower_bound()));
    }
}

#[test]
fn a_spent_budget_stops_the_search_before_its_first_node() {
    let interrupt = Interrupt::default();
    interrupt.set();
    let deadline = Some(Instant::now());
    for budget in [
        Budget { interrupt, ..Budget::default() },
        Budget { deadline, ..Budget::default() },
        Budget { nodes: Some(0), ..Budget::default() },
    ] {
        let mut search = search(&crowd());
        assert_eq!(search.run(budget), Stop::Paused);
        assert_eq!(search.peak_effort().nodes, 0);
        assert!(matches!(search.verdict(), Verdict::Undecided { lower_bound: 1.. }));
    }
}

#[test]
fn the_search_stays_within_its_memory_and_goes_on_with_more() {
    // A lucky order of turns could prove its pushes in this memory, but never its moves.
    let facts = BoardFacts::new(crowd());
    let objective = Objective::BestScore(Ranking::MovesFirst);
    let mut search = Search::new(Task { objective, ..Task::new(&facts) });
    let mut nodes = 0;
    for (memory, threads) in [(1 << 20, 1), (3 << 20, 1), (9 << 20, 2)] {
        assert_eq!(search.run(Budget { memory, threads, ..Budget::default() }), Stop::OutOfMemory);
        assert!(search.bytes() <= memory && search.peak_effort().nodes > nodes);
        nodes = search.peak_effort().nodes;
    }
}

#[test]
fn without_its_largest_engine_the_search_goes_on_in_the_same_memory() {
    let facts = BoardFacts::new(crowd());
    let objective = Objective::BestScore(Ranking::MovesFirst);
    let mut search = Search::new(Task { objective, ..Task::new(&facts) });
    let budget = Budget { memory: 9 << 20, ..Budget::default() };
    assert_eq!(search.run(budget.clone()), Stop::OutOfMemory);
    let full = search.bytes();
    let nodes = search.peak_effort().nodes;
    assert!(search.drop_largest_engine() && search.bytes() < full - (1 << 20));
    assert_eq!(search.run(Budget { nodes: Some(100), ..budget }), Stop::Paused);
    assert!(search.peak_effort().nodes > nodes);
    assert_eq!(search.known().gave_up, Some(GaveUp::OutOfMemory));
}

/// An open square with the player in a corner.
fn hall(side: usize, tile_at: impl Fn(usize, usize) -> Tile) -> Board {
    let tile = |square: Square| match (square.row.into(), square.column.into()) {
        (0, 0) => Tile::Player,
        (row, column) => tile_at(row, column),
    };
    Board::from_tiles(side, side, tile).unwrap()
}

#[test]
fn thousands_of_boxes_are_pushed_home() {
    let level = hall(200, |row, column| match (row % 2, column % 4) {
        (1, 1) => Tile::Box,
        (1, 2) => Tile::Target,
        _ => Tile::Floor,
    });
    let verdict = solve(&level, Budget { memory: 2 << 20, ..Budget::default() });
    assert_honest(&level, &verdict, Some(5000));
}

#[test]
fn a_large_board_gets_bounds_once_there_is_memory_for_them() {
    let level = hall(600, |row, column| match (row, column) {
        (1, 1 | 3) => Tile::Box,
        (500, 1 | 9) => Tile::Target,
        _ => Tile::Floor,
    });
    let mut search = search(&level);
    assert_eq!(search.run(Budget { memory: 1 << 20, ..Budget::default() }), Stop::OutOfMemory);
    assert!(search.bytes() <= 1 << 20);
    search.run(Budget::default());
    assert_honest(&level, search.verdict(), Some(1004));
    assert!(search.verdict().solution().is_some() && search.verdict().lower_bound() >= Some(1000));
}

#[test]
fn a_search_with_no_engine_left_says_so_and_asks_for_no_more_slices() {
    // Boxes go from corner to corner, so no excerpt holds them, and the nearest pushes are not the best.
    let facts = BoardFacts::new(hall(70, |row, column| match (row, column) {
        (1, 1 | 3) => Tile::Box,
        (65, 60 | 68) => Tile::Target,
        _ => Tile::Floor,
    }));
    let task = Task { left_out: Some(EngineKind::LargeBoardAStar), ..Task::new(&facts) };
    assert_eq!(Search::new(task).run(Budget::default()), Stop::NoEngineLeft);

    let limits = Limits { time: Duration::MAX, ..Limits::default() };
    let (known, _) = Pool::new(limits, 1).solve(task);
    assert!(matches!(known.verdict, Verdict::Solvable { .. }));
    assert_eq!(known.gave_up, Some(GaveUp::TooLarge));
}
