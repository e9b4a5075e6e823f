//! Slices, threads and limits.

use std::time::Instant;

use super::*;
use crate::board::naive::board;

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

/// Far beyond any budget in these tests.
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
    let truth = solve(&level, &UNLIMITED).lower_bound();
    for (nodes, threads) in [(1, 1), (37, 1), (500, 2), (100_000, 4)] {
        let (mut search, mut last) = (Search::new(&level), (0, usize::MAX));
        while search.advance(&Budget { nodes: Some(nodes), threads, ..UNLIMITED }) == Stop::Paused {
            let verdict = search.verdict();
            let now =
                (verdict.lower_bound().unwrap(), verdict.solution().map_or(usize::MAX, <[_]>::len));
            assert!(last.0 <= now.0 && Some(now.0) <= truth && now.1 <= last.1, "{last:?} {now:?}");
            last = now;
        }
        assert_honest(&level, &search.verdict(), truth);
        assert_eq!(search.verdict().solution().map(<[_]>::len), truth);
    }
}

/// Any change in how the search behaves changes these. If it is meant, run the benchmark and update them.
#[test]
fn the_node_counts_are_as_recorded() {
    let effort = |level: &Board, nodes| {
        let mut search = Search::new(level);
        search.advance(&Budget { nodes, ..UNLIMITED });
        (search.verdict().to_string(), search.effort().nodes, search.effort().positions)
    };
    let found = [effort(&warehouse(), None), effort(&crowd(), Some(10_000))];
    assert_eq!(found, [("34 pushes".into(), 2255, 7378), ("29–31 pushes".into(), 10_000, 23_707)]);
}

#[test]
fn a_spent_budget_stops_the_search_before_its_first_node() {
    let interrupt = &AtomicBool::new(true);
    let deadline = Some(Instant::now());
    for budget in [
        Budget { interrupt, ..UNLIMITED },
        Budget { deadline, ..UNLIMITED },
        Budget { nodes: Some(0), ..UNLIMITED },
    ] {
        let mut search = Search::new(&crowd());
        assert_eq!(search.advance(&budget), Stop::Paused);
        assert_eq!(search.effort().nodes, 0);
        assert!(matches!(search.verdict(), Verdict::Undecided { lower_bound: 1.. }));
    }
}

#[test]
fn the_search_stays_within_its_memory_and_goes_on_with_more() {
    let (mut search, mut nodes) = (Search::new(&crowd()), 0);
    for (memory, threads) in [(1 << 20, 1), (3 << 20, 1), (9 << 20, 2)] {
        assert_eq!(search.advance(&Budget { memory, threads, ..UNLIMITED }), Stop::OutOfMemory);
        assert!(search.effort().bytes <= memory && search.effort().nodes > nodes);
        nodes = search.effort().nodes;
    }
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
    let verdict = solve(&level, &Budget { memory: 2 << 20, ..UNLIMITED });
    assert_honest(&level, &verdict, Some(5000));
}

#[test]
fn a_vast_board_gets_bounds_once_there_is_memory_for_them() {
    let level = hall(600, |row, column| match (row, column) {
        (1, 1 | 3) => Tile::Box,
        (500, 1 | 9) => Tile::Target,
        _ => Tile::Floor,
    });
    let mut search = Search::new(&level);
    assert_eq!(search.advance(&Budget { memory: 1 << 20, ..UNLIMITED }), Stop::OutOfMemory);
    assert!(search.effort().bytes <= 1 << 20);
    search.advance(&UNLIMITED);
    assert_honest(&level, &search.verdict(), Some(1004));
    assert!(search.verdict().solution().is_some() && search.verdict().lower_bound() >= Some(1000));
}
