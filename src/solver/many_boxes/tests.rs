use super::*;
use crate::board::naive::{fewest_pushes, pulled, replay, scattered};

static NEVER: AtomicBool = AtomicBool::new(false);
const UNLIMITED: Budget =
    Budget { deadline: None, nodes: None, memory: usize::MAX, threads: 1, interrupt: &NEVER };

#[test]
fn the_verdict_is_that_of_brute_force() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for round in 0..600 {
        let board =
            [scattered, pulled][round % 2](rng, 5, 4 + round % 3 / 2, 0.15, 2 + round % 5 / 3);
        let mut search = Search::new(&board);
        assert_eq!(search.advance(&UNLIMITED), Stop::Decided);
        let verdict = search.verdict();
        assert_eq!(verdict.lower_bound(), fewest_pushes(&board), "{board:?}");
        let replayed = verdict.solution().and_then(|pushes| replay(&board, &board.moves(pushes)));
        assert_eq!(replayed, verdict.lower_bound(), "{board:?}");
    }
}
