//! The mender alone, on solutions that an edit has broken.

use super::super::engines::Mender;
use super::engines::cases;
use super::*;
use crate::board::naive::edited;
use crate::solver::Objective::AnySolution;

#[test]
fn the_mender_is_honest_and_mends_nearly_all_that_can_be_solved() {
    let rng = &mut Rng::with_seed(6);
    let mut solvable = 0;
    let mut mended = 0;
    for (board, _) in SAMPLES.iter().filter(|(_, truth)| truth.is_some()) {
        let verdict = solve(board, Budget::default());
        let old = verdict.solution().unwrap();
        let Some(broken) = edited(rng, board).without_decoration() else { continue };
        if broken.is_solved() || broken.is_solved_by(old) {
            continue;
        }
        let truth = fewest_pushes(&broken);
        for case in cases::<2>(&[&[(broken, truth)]], 1) {
            let verdict = case.run(Mender::new(case.tables::<2>(), old), AnySolution, usize::MAX);
            solvable += usize::from(case.truth.is_some());
            mended += usize::from(verdict.solution().is_some());
        }
    }
    assert!(solvable > 50 && 10 * mended > 9 * solvable, "{mended} of {solvable}");
}
