//! The three one-box solvers side by side, and how the tuned one grows with the board.
//!
//! Run with `cargo bench --features bench --bench one_box`. Every time includes writing out the solution.

use divan::Bencher;
use divan::counter::ItemsCount;
use fastrand::Rng;
use soko::{Document, Level, Limits, Outcome, Reference};

fn main() {
    divan::main();
}

type Grid = Vec<Vec<u8>>;

fn level(grid: &Grid) -> Level {
    Document::from_bytes(grid.join(&b'\n'), "bench.soko").levels().next().expect("a level")
}

fn scattered_walls(rng: &mut Rng, side: usize, share: f64) -> Grid {
    let mut row = || (0..side).map(|_| if rng.f64() < share { b'#' } else { b'.' }).collect();
    (0..side).map(|_| row()).collect()
}

fn solution(outcome: Option<Outcome<'_>>) -> Option<String> {
    outcome.expect("a valid level").solution()
}

/// Random boards of 20×20, with no walls up to 30% walls. Items are levels.
/// `None` is the tuned solver.
#[divan::bench(args = [None, Some(Reference::NestedBfs), Some(Reference::ZeroOneBfs)], max_time = 2)]
fn solvers(bencher: Bencher<'_, '_>, reference: Option<Reference>) {
    const SIDE: usize = 20;
    let rng = &mut Rng::with_seed(1);
    let random_level = |number| {
        let mut grid = scattered_walls(rng, SIDE, f64::from(number % 4) / 10.0);
        let mut squares: Vec<_> = (0..SIDE * SIDE).collect();
        rng.shuffle(&mut squares);
        for (square, &tile) in squares.into_iter().zip(b"SBT") {
            grid[square / SIDE][square % SIDE] = tile;
        }
        level(&grid)
    };
    let levels: Vec<Level> = (0..1000).map(random_level).collect();
    let limits = Limits::default();
    bencher.counter(ItemsCount::new(levels.len())).bench(|| {
        for level in &levels {
            let outcome = reference.map_or_else(|| level.solve(&limits), |by| level.solve_by(by));
            divan::black_box(solution(outcome));
        }
    });
}

/// Each side has about ten times the squares of the one before. Items are squares.
#[divan::bench_group(max_time = 2)]
mod growth {
    use super::*;

    const SIDES: [usize; 4] = [64, 204, 648, 2048];

    /// The box starts near the top left corner, and its target lies near the opposite one.
    fn across(bencher: Bencher<'_, '_>, mut grid: Grid, finish: impl Fn(&mut Grid, usize)) {
        let side = grid.len();
        for offset in 0..5 {
            grid[offset][..5].fill(b'.');
            grid[side - 1 - offset][side - 5..].fill(b'.');
        }
        (grid[0][0], grid[2][2], grid[side - 3][side - 3]) = (b'S', b'B', b'T');
        finish(&mut grid, side - 3);
        let level = level(&grid);
        let limits = Limits::default();
        bencher.counter(ItemsCount::new(side * side)).bench(|| solution(level.solve(&limits)));
    }

    #[divan::bench(args = SIDES)]
    fn scattered(bencher: Bencher<'_, '_>, side: usize) {
        across(bencher, scattered_walls(&mut Rng::with_seed(1), side, 0.15), |_, _| {});
    }

    /// The worst case: the target's corner is walled off, so every push on the board is tried.
    #[divan::bench(args = SIDES)]
    fn exhausted(bencher: Bencher<'_, '_>, side: usize) {
        across(bencher, scattered_walls(&mut Rng::with_seed(1), side, 0.15), |grid, target| {
            let wall = target - 10;
            grid[wall][wall..].fill(b'#');
            grid[wall..].iter_mut().for_each(|row| row[wall] = b'#');
        });
    }

    /// Walls reach in from the left and the right by turns, so the route covers the board.
    #[divan::bench(args = SIDES)]
    fn winding(bencher: Bencher<'_, '_>, side: usize) {
        let mut grid = vec![vec![b'.'; side]; side];
        for (number, row) in grid[5..side - 5].iter_mut().step_by(4).enumerate() {
            row[3 * (number % 2)..][..side - 3].fill(b'#');
        }
        across(bencher, grid, |_, _| {});
    }
}
