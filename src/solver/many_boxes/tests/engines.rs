//! Each engine alone, since in the portfolio the quickest hides the faults of the others.

use super::super::analysis::Matching;
use super::super::engines::{
    Bidirectional, FeatureSpace, Guided, LargeBoardAStar, LargeBoardGreedy, Optimiser, Retargeting,
    SplitSearch, Strategy,
};
use super::super::portfolio::OnStretch;
use super::super::state_space::SearchDirection;
use super::*;
use crate::board::naive::board;
use crate::board::{Direction, Push, SquareSet};
use crate::solver::Objective::{self, AnySolution, FewestPushes};
use crate::solver::{Known, Ranking};

/// Runs the engine until it meets the objective or is exhausted, or for this many steps.
fn run_from(mut bounds: Bounds, engine: &mut dyn Engine, aim: Objective, steps: usize) -> Verdict {
    for _ in 0..steps {
        engine.step(&mut bounds);
        assert!(!bounds.have_crossed());
        let has_enough = aim == AnySolution && bounds.solution().is_some();
        if bounds.have_met() || has_enough || engine.is_exhausted() {
            break;
        }
    }
    bounds.verdict()
}

/// The bounds of a search that starts from this solution.
pub fn counted(board: &Board, solution: &[Push], ranking: Ranking) -> Bounds {
    Bounds::new(board, &Known::by_replay(board, solution).unwrap(), ranking)
}

/// A board and its true count.
pub struct Case {
    pub board: Arc<Board>,
    layout: Layout,
    pub truth: Option<usize>,
}

impl Case {
    fn new((board, truth): &(Board, Option<usize>)) -> Self {
        let layout = Layout::around(board.floor()).unwrap();
        Self { board: Arc::new(board.clone()), layout, truth: *truth }
    }

    /// The same in the last words of the largest bitboard, where each row spans two words or nearly.
    fn in_far_corner((board, truth): &(Board, Option<usize>)) -> Self {
        let width = 49;
        let height = 50;
        let tile = |at: Square| {
            let row = (usize::from(at.row) + board.height()).wrapping_sub(height);
            let column = (usize::from(at.column) + board.width()).wrapping_sub(width);
            board.tile(Square::new(row, column))
        };
        let mut corners = SquareSet::new(width, height);
        corners.extend([Square::new(0, 0), Square::new(height - 1, width - 1)]);
        let board = Arc::new(Board::from_tiles(width, height, tile).unwrap());
        Self { board, layout: Layout::around(&corners).unwrap(), truth: *truth }
    }

    pub fn tables<const N: usize>(&self) -> Arc<Tables<N>> {
        Arc::new(Tables::new(StateSpace::new(&self.board, self.layout)))
    }

    /// What the retargeting search finds. It never gives up, so it gets few steps where there is none.
    pub fn some_solution<const N: usize>(&self) -> Option<Vec<Push>> {
        let steps = if self.truth.is_some() { 100_000 } else { 100 };
        let verdict = self.run(Retargeting::new(self.tables::<N>()), AnySolution, steps);
        verdict.solution().map(<[_]>::to_vec)
    }

    /// Runs the engine from nothing, and checks that its verdict is honest.
    #[track_caller]
    pub fn run(&self, mut engine: impl Engine, aim: Objective, steps: usize) -> Verdict {
        let bounds = Bounds::new(&self.board, &Known::default(), Ranking::PushesFirst);
        let verdict = run_from(bounds, &mut engine, aim, steps);
        assert_honest(&self.board, &verdict, self.truth);
        verdict
    }
}

/// On the largest bitboards, which are slow, only one in so many.
pub fn cases<const N: usize>(boards: &[&[(Board, Option<usize>)]], one_in: usize) -> Vec<Case> {
    let boards = boards.iter().copied().flatten();
    match N {
        2 => boards.map(Case::new).collect(),
        _ => boards.step_by(one_in).map(Case::in_far_corner).collect(),
    }
}

pub fn prove(board: &Board) -> Verdict {
    let case = Case::new(&(board.clone(), None));
    case.run(Bidirectional::new(case.tables::<2>()), FewestPushes, usize::MAX)
}

/// Boards of two words that are beyond brute force, with their counts from the bidirectional search.
static LARGER: LazyLock<Vec<(Board, Option<usize>)>> = LazyLock::new(|| {
    let rng = &mut Rng::with_seed(4);
    let boards = (0..400).map(|round| match round % 2 {
        0 => pulled(rng, 9, 7, 0.22, 6),
        _ => shuffled(rng, 8, 8, 7),
    });
    let bare = boards.filter_map(|board| board.without_decoration());
    let unsolved = bare.filter(|board| !board.is_solved());
    unsolved.map(|board| (board.clone(), prove(&board).lower_bound())).collect()
});

macro_rules! on_the_smallest_and_largest_bitboards {
    ($($test:ident,)*) => {
        mod smallest_bitboards {
            $(#[test] fn $test() { super::$test::<2>() })*
        }
        mod largest_bitboards {
            $(#[test] fn $test() { super::$test::<40>() })*
        }
    };
}

on_the_smallest_and_largest_bitboards! {
    the_bidirectional_search_decides_every_board,
    the_split_search_never_overshoots_and_often_beats_the_matching,
    the_guided_search_mostly_finds_a_shortest_solution,
    every_feature_space_search_solves_every_small_board_that_can_be_solved,
    the_feature_space_search_for_fewest_pushes_ends_on_a_shortest_solution,
    the_retargeting_search_solves_every_board_that_can_be_solved,
    the_optimiser_keeps_a_solution_whole_and_mostly_makes_it_a_shortest,
}

fn the_bidirectional_search_decides_every_board<const N: usize>() {
    for case in cases::<N>(&[&SAMPLES], 11) {
        for tables in [case.tables::<N>(), with_all_patterns(case.tables())] {
            let verdict = case.run(Bidirectional::new(tables), FewestPushes, usize::MAX);
            assert!(verdict.is_final() && verdict.lower_bound() == case.truth, "{:?}", case.board);
        }
    }
}

#[test]
fn patterns_change_no_count_beyond_brute_force_and_save_nodes() {
    let mut nodes = [0; 2];
    for case in cases::<2>(&[&LARGER[..40]], 1) {
        let both = [case.tables::<2>(), with_all_patterns(case.tables())];
        for (tables, nodes) in both.into_iter().zip(&mut nodes) {
            let engine = &mut Bidirectional::new(tables);
            let bounds = Bounds::new(&case.board, &Known::default(), Ranking::PushesFirst);
            let verdict = run_from(bounds, engine, FewestPushes, usize::MAX);
            assert_eq!(verdict.lower_bound(), case.truth, "{:?}", case.board);
            *nodes += engine.effort().nodes;
        }
    }
    let [without, with] = nodes;
    assert!(with < without, "{with} {without}");
}

fn the_split_search_never_overshoots_and_often_beats_the_matching<const N: usize>() {
    let cases = cases::<N>(&[&SAMPLES, &LARGER], 5);
    let beats_the_matching = |case: &&Case| {
        let tables = case.tables::<N>();
        let verdict = case.run(SplitSearch::new(Arc::clone(&tables)), FewestPushes, 2000);
        let rules = tables.space.rules(SearchDirection::Forward);
        verdict.lower_bound()
            != Matching::new(rules.targets).solve(tables.states(), &rules.starts[0])
    };
    let gains = cases.iter().filter(beats_the_matching).count();
    assert!(37 * gains > cases.len(), "{gains} of {}", cases.len());
}

fn the_guided_search_mostly_finds_a_shortest_solution<const N: usize>() {
    let mut cases = cases::<N>(&[&LARGER[..150]], 11);
    cases.retain(|case| case.truth.is_some());
    let finds_it = |case: &&Case| {
        let tables = case.tables::<N>();
        case.run(SplitSearch::new(Arc::clone(&tables)), FewestPushes, 2000);
        let mut bounds = Bounds::new(&case.board, &Known::default(), Ranking::PushesFirst);
        bounds.raise(case.truth.unwrap());
        let verdict = run_from(bounds, &mut Guided::new(tables), FewestPushes, 5000);
        assert_honest(&case.board, &verdict, case.truth);
        verdict.is_final()
    };
    let found = cases.iter().filter(finds_it).count();
    assert!(10 * found >= 9 * cases.len(), "{found} of {}", cases.len());
}

#[test]
fn solving_stretches_again_keeps_a_solution_whole_and_mostly_makes_it_a_shortest() {
    let mut too_long = 0;
    let mut made_shortest = 0;
    for case in cases::<2>(&[&LARGER], 1) {
        let first = case.some_solution::<2>();
        if let Some(solution) = first.as_deref().filter(|found| Some(found.len()) > case.truth) {
            let mut bounds = Bounds::to_beat(solution);
            bounds.raise(case.truth.unwrap());
            let engine = &mut OnStretch::new(Arc::clone(&case.board), solution.into());
            let verdict = run_from(bounds, engine, FewestPushes, 300);
            assert_honest(&case.board, &verdict, case.truth);
            too_long += 1;
            made_shortest += usize::from(verdict.is_final());
        }
    }
    assert!(too_long > 20 && 4 * made_shortest > 3 * too_long, "{made_shortest} of {too_long}");
}

fn every_feature_space_search_solves_every_small_board_that_can_be_solved<const N: usize>() {
    for case in cases::<N>(&[&SAMPLES], 11) {
        for strategy in Strategy::ALL {
            let engine = FeatureSpace::new(case.tables::<N>(), strategy);
            let is_solved = case.run(engine, AnySolution, usize::MAX).solution().is_some();
            assert_eq!(is_solved, case.truth.is_some(), "{strategy:?} {:?}", case.board);
        }
    }
}

/// It prunes by the conflicts learnt, so a false one would make it miss the optimum.
fn the_feature_space_search_for_fewest_pushes_ends_on_a_shortest_solution<const N: usize>() {
    for case in cases::<N>(&[&SAMPLES, &LARGER[..100]], 11) {
        let tables = case.tables::<N>();
        case.run(SplitSearch::new(Arc::clone(&tables)), FewestPushes, 2000);
        let engine = FeatureSpace::new(tables, Strategy::FewestPushes);
        let verdict = case.run(engine, FewestPushes, usize::MAX);
        assert_eq!(verdict.solution().map(<[_]>::len), case.truth, "{:?}", case.board);
    }
}

fn the_retargeting_search_solves_every_board_that_can_be_solved<const N: usize>() {
    for case in cases::<N>(&[&SAMPLES, &LARGER], 11) {
        assert_eq!(case.some_solution::<N>().is_some(), case.truth.is_some(), "{:?}", case.board);
    }
}

fn the_optimiser_keeps_a_solution_whole_and_mostly_makes_it_a_shortest<const N: usize>() {
    let cases = cases::<N>(&[&SAMPLES, &LARGER], 11);
    let mut too_long = 0;
    let mut made_shortest = 0;
    for case in &cases {
        let first = case.some_solution::<N>();
        if let Some(solution) = first.as_deref().filter(|found| Some(found.len()) > case.truth) {
            let optimiser = &mut Optimiser::new(case.tables::<N>(), solution.len());
            let bounds = counted(&case.board, solution, Ranking::PushesFirst);
            let verdict = run_from(bounds, optimiser, FewestPushes, 1000);
            assert_honest(&case.board, &verdict, case.truth);
            too_long += 1;
            made_shortest += usize::from(verdict.solution().map(<[_]>::len) == case.truth);
        }
    }
    assert!(22 * too_long > cases.len(), "{too_long} of {}", cases.len());
    assert!(2 * made_shortest > too_long, "{made_shortest} of {too_long}");
}

#[test]
fn the_optimiser_cuts_out_a_loop() {
    let level = board("......\n.B....\nS...T.\n.B.T..\n......");
    let shortest = prove(&level).solution().unwrap().to_vec();
    let there = Push { from: Square::new(1, 1), direction: Direction::Right };
    let back = Push { from: there.to(), direction: Direction::Left };
    let bounds = counted(&level, &[&[there, back], &shortest[..]].concat(), Ranking::PushesFirst);
    let optimiser = &mut Optimiser::new(Arc::new(tables::<2>(&level)), 8);
    let verdict = run_from(bounds, optimiser, FewestPushes, 100);
    assert_honest(&level, &verdict, Some(6));
    assert_eq!(verdict.solution().map(<[_]>::len), Some(6));
}

#[test]
fn the_a_star_for_large_boards_decides_every_board() {
    for case in cases::<2>(&[&SAMPLES], 1) {
        let verdict = case.run(LargeBoardAStar::new(case.board.clone()), FewestPushes, usize::MAX);
        assert!(verdict.is_final() && verdict.lower_bound() == case.truth, "{:?}", case.board);
    }
}

#[test]
fn the_greedy_search_for_large_boards_is_honest_and_decides_many() {
    let is_decided = |case: &&Case| {
        case.run(LargeBoardGreedy::new(case.board.clone()), FewestPushes, usize::MAX).is_final()
    };
    let decided = cases::<2>(&[&SAMPLES, &LARGER], 1).iter().filter(is_decided).count();
    assert!(decided > 50, "{decided}");
}
