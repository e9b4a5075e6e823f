//! Proofs that are beyond brute force, against a checker that re-derives every conflict.

use std::sync::Arc;

use super::super::analysis::Matching;
use super::super::bounds::Bounds;
use super::super::engines::{ConflictSearch, Engine, FeatureSpace, Strategy};
use super::super::state_space::{Bitboard, SearchDirection};
use super::conflict_checker::{Claim, Flaw, Proof};
use super::*;
use crate::board::naive::board;
use crate::solver::{Known, Ranking};

/// Boxes that are in each other's way in several places at once.
const WAREHOUSES: [&str; 2] = [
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
];

/// What the two engines that learn conflicts make of a board between them.
fn proof_for(board: Board) -> Proof {
    let tables = Arc::new(tables::<2>(&board));
    let mut bounds = Bounds::new(&board, &Known::default(), Ranking::PushesFirst);
    let mut for_bound = ConflictSearch::new(Arc::clone(&tables));
    let mut for_solution = FeatureSpace::new(Arc::clone(&tables), Strategy::FewestPushes);
    for round in 0..3000 {
        for_bound.step(&mut bounds);
        if round % 30 == 0 && !bounds.have_met() {
            for_solution.step(&mut bounds);
        }
    }
    let (rules, layout) = (tables.space.rules(SearchDirection::Forward), tables.space.grid.layout);
    let mut matching = Matching::new(rules.targets);
    matching.solve(tables.distances(SearchDirection::Forward), &rules.starts[0]);
    let squares = |cells: Bitboard<2>| cells.into_iter().map(move |cell| layout.square(cell));
    let conflicts = tables.conflicts.lock();
    let claims = conflicts.learnt.iter().map(|&(conflict, region)| Claim {
        boxes: squares(conflict.boxes).collect(),
        region: squares(region).collect(),
        penalty: conflict.penalty,
    });
    let prices = squares(rules.targets).zip(matching.prices().iter().copied()).collect();
    Proof { board, prices, claims: claims.collect(), lower_bound: bounds.lower() }
}

#[test]
fn every_conflict_of_a_hard_proof_is_derived_again() {
    for picture in WAREHOUSES {
        let proof = proof_for(board(picture));
        assert_eq!(proof.check(), Ok(()), "{picture}");
        let largest = proof.claims.iter().map(|claim| claim.boxes.len()).max();
        let matching_bound = tables::<2>(&proof.board).reduced_costs().unwrap().shortest;
        assert_eq!(proof.lower_bound, matching_bound + 6, "{picture}");
        assert!(proof.claims.len() > 100 && largest > Some(5), "{picture}");
    }
}

/// Each pair in the long row is a conflict, and one box that steps aside ends two of them.
#[test]
fn conflicts_that_share_a_box_are_not_added_up() {
    let proof = proof_for(board(
        "...#.........
         ...#.......#.
         TTT#...B...#.
         TTT...BBBB..S
         TTT#.BB....#.
         ...#...BB#...
         ...#.#.....#.",
    ));
    assert_eq!((proof.check(), proof.lower_bound), (Ok(()), 75));
}

#[test]
fn the_checker_finds_each_planted_fault() {
    let sound = proof_for(board(WAREHOUSES[0]));
    let plant = |fault: &dyn Fn(&mut Proof)| {
        let mut proof = sound.clone();
        fault(&mut proof);
        proof.check()
    };
    assert_eq!(plant(&|proof| proof.lower_bound += 2), Err(Flaw::BoundDoesNotFollow));
    assert_eq!(plant(&|proof| proof.claims.clear()), Err(Flaw::BoundDoesNotFollow));

    type Fault = fn(&mut Claim, &Board);
    let in_every_claim: [(&str, Fault); 3] = [
        ("a penalty too high", |claim, _| claim.penalty = claim.penalty.saturating_add(2)),
        ("a box forgotten", |claim, _| _ = claim.boxes.pop_last()),
        ("the player's side ignored", |claim, board| {
            claim.region = board.floor().iter().filter(|at| !claim.boxes.contains(at)).collect();
        }),
    ];
    for (name, fault) in in_every_claim {
        let found = plant(&|proof| proof.claims.iter_mut().for_each(|it| fault(it, &proof.board)));
        assert!(matches!(found, Err(Flaw::FalseClaim(_))), "{name}: {found:?}");
    }

    let add_up_overlapping = |proof: &mut Proof| {
        let overlap =
            |[a, b]: &&[Claim; 2]| !a.boxes.is_disjoint(&b.boxes) && a.penalty.max(b.penalty) < 9;
        let sum = |[a, b]: &[Claim; 2]| Claim {
            boxes: &a.boxes | &b.boxes,
            region: &a.region & &b.region,
            penalty: a.penalty + b.penalty,
        };
        let sums: Vec<_> = proof.claims.array_windows().filter(overlap).map(sum).collect();
        proof.claims.extend(sums);
    };
    assert!(matches!(plant(&add_up_overlapping), Err(Flaw::FalseClaim(_))));
}
