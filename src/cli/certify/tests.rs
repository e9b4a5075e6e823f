//! The solver's proofs, held by the checker. Brute force reaches only small levels, where a fault in
//! adding up conflicts can stay hidden.

use fastrand::Rng;

use super::*;
use crate::board::naive::{board, fewest_pushes, pulled, scattered};
use crate::solver::{BoardFacts, Budget, Search, Task};

/// Boxes that are in each other's way in several places at once.
const WAREHOUSES: [&str; 3] = [
    "S..#.....#...
     ..B..#B.B.TTT
     ...#...B##TTT
     ..B#B#B..#TTT
     ...#.....#...
     ##B.B..#.####
     .#..#..#.####
     .#...##..####",
    "S....##..#...
     ..B.B.BB..TTT
     ..#.#....#TTT
     #.B.B.B..#TTT
     .#.##.#..#...
     ..B...B..####
     .........####
     .........####",
    "...#....
     ..B##.B.
     .B....T#
     ....#BTT
     ......TT
     .B....TT
     ...B....
     ..B.#.S.
     .....#..",
];

/// The certificate, if so many steps after the search find its proof.
fn certify(board: &Board, steps: u64) -> Result<format::Certificate, NoProof> {
    let facts = BoardFacts::new(board.clone());
    let mut search = Search::new(Task::unexplained(&facts));
    search.run(Budget::default());
    let proof = search.certify(&facts, Budget { nodes: Some(steps), ..Budget::default() })?;
    Ok(certificate_of(None, board, search.verdict().solution().unwrap(), proof))
}

fn verify(certificate: &format::Certificate) -> Result<usize, String> {
    let verified = certificate::verify(&serde_json::to_vec(certificate).unwrap(), None);
    verified.map(|certificate| certificate.pushes as usize).map_err(|error| error.to_string())
}

#[test]
fn small_levels_get_certificates_of_their_true_counts() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..900 {
        let level = match round % 3 {
            0 => scattered(rng, 5, 4, 0.2, round / 3 % 4),
            1 => pulled(rng, 6, 5, 0.2, 1 + round / 3 % 2),
            _ => pulled(rng, 5, 4, 0.12, 4),
        };
        match (fewest_pushes(&level), certify(&level, 20_000)) {
            (None, outcome) => assert_eq!(outcome.err(), Some(NoProof::Unsolvable)),
            (Some(truth), outcome) => assert_eq!(verify(&outcome.unwrap()), Ok(truth), "{level:?}"),
        }
    }
}

#[test]
fn the_checker_accepts_every_proof_for_levels_beyond_brute_force() {
    let rng = &mut Rng::with_seed(2);
    let mut with_conflicts = [0, 0];
    // Few of these have a solution, but those have many more conflicts than levels made by pulling.
    for _ in 0..60_000 {
        let level = scattered(rng, 7, 6, 0.15, 4);
        let certificate = match certify(&level, 20_000) {
            Err(NoProof::Unsolvable | NoProof::OutOfTime) => continue,
            outcome => outcome.unwrap(),
        };
        assert!(verify(&certificate).is_ok(), "{level:?}");
        with_conflicts[0] += usize::from(!certificate.proof.forward.conflicts.is_empty());
        with_conflicts[1] += usize::from(!certificate.proof.backward.conflicts.is_empty());
    }
    assert!(with_conflicts.iter().all(|&count| count >= 10), "{with_conflicts:?}");
}

#[test]
fn warehouses_are_certified() {
    let counts = WAREHOUSES.map(|picture| verify(&certify(&board(picture), 1_000_000).unwrap()));
    assert_eq!(counts, [Ok(122), Ok(93), Ok(34)]);
}

/// The solver searches such a board without its dead ends, and the checker takes it whole.
#[test]
fn idle_floor_and_decoration_do_not_matter() {
    let mut rows = vec![format!("{}*#*", "#".repeat(67)); 40];
    rows[0] = format!("SB.T{}", "#".repeat(66));
    rows[1] = format!(".BT.{}###", ".".repeat(63));
    rows[2] = format!(".BB.T{}", "#".repeat(65));
    rows[3] = format!("..T..{}", "#".repeat(65));
    let certificate = certify(&board(&rows.join("\n")), 100_000).unwrap();
    assert_eq!(certificate.board, rows);
    assert_eq!(verify(&certificate), Ok(7));
}

#[test]
fn the_checker_finds_each_fault_that_is_planted_in_a_hard_proof() {
    type Forgery = fn(&mut format::Conflict);
    let sound = certify(&board(WAREHOUSES[0]), 1_000_000).unwrap();
    let faults: [(&str, Forgery); 4] = [
        ("a penalty too high", |conflict| {
            conflict.penalty = conflict.penalty.map(|penalty| 2 * penalty + 4)
        }),
        ("a box forgotten", |conflict| _ = conflict.boxes.pop()),
        ("a reason forgotten", |conflict| _ = conflict.reasons.pop()),
        ("a barrier that is none", |conflict| {
            conflict.barrier = Some(conflict.boxes[..1].to_vec())
        }),
    ];
    for (name, fault) in faults {
        let mut forged = sound.clone();
        forged.proof.forward.conflicts.iter_mut().for_each(fault);
        assert!(
            verify(&forged).is_err_and(|cause| cause.starts_with("forward conflict")),
            "{name}"
        );
    }
}
