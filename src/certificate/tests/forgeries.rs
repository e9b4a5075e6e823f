//! False claims, with proofs that are as near to convincing as chance and greed can make them.

use std::ops::Range;

use fastrand::Rng;

use super::brute_force::{Board, confirm, has, pushes_in, set_of, squares};
use super::model::{Model, Step, claim_of, first, subsets};
use super::prover::{blank_proof, certificate, prove, random_level};
use super::{Error, check};
use crate::certificate::format::{Certificate, Conflict, Proof, Share};

/// An honest proof under a false claim: the solution is too long, or a wall that it needs is gone.
fn forge(rng: &mut Rng) -> Certificate {
    loop {
        let (board, solution) = random_level(rng);
        let fewest = pushes_in(&solution);
        let forged = if rng.bool() {
            board.solve(fewest as usize + 2).map(|longer| (board, longer))
        } else {
            let opened = |wall: usize| Board { floor: board.floor | 1 << wall, ..board };
            let is_easier = |variant: &Board| pushes_in(&variant.solve(0).unwrap()) < fewest;
            let walls = (0..board.area).filter(|&square| !has(board.floor, square));
            walls.map(opened).find(is_easier).map(|easier| (easier, solution))
        };
        let Some((shown, solution)) = forged else { continue };
        let mut proof = prove(&Model::new(&board), rng);
        // Large proofs are slow to check, and few mutations hit what matters in them.
        if proof.forward.conflicts.len() + proof.backward.conflicts.len() <= 25 {
            proof.potential.splice(..0, blank_proof(&shown).potential);
            return certificate(&shown, &solution, proof);
        }
    }
}

fn pick<'a, T>(list: &'a mut [T], rng: &mut Rng) -> Option<&'a mut T> {
    list.get_mut(rng.usize(..list.len().max(1)))
}

fn drop_one<T>(list: &mut Vec<T>, rng: &mut Rng) {
    if !list.is_empty() {
        list.remove(rng.usize(..list.len()));
    }
}

fn nudge(number: u32, rng: &mut Rng) -> u32 {
    let up = number.saturating_add(1);
    let down = number.saturating_sub(1);
    rng.choice([up, up, up, down, down, number.saturating_mul(2), 0, 1 << 31, u32::MAX]).unwrap()
}

/// Mostly a number below the end, and now and then one that names nothing.
fn index(end: usize, rng: &mut Rng) -> usize {
    if rng.u8(..20) == 0 { usize::MAX - rng.usize(..2) } else { rng.usize(..=end) }
}

/// `None`: the list that was to change is empty.
fn mutate(proof: &mut Proof, area: usize, rng: &mut Rng) -> Option<()> {
    let is_forward =
        proof.backward.conflicts.is_empty() || !proof.forward.conflicts.is_empty() && rng.bool();
    let share = if is_forward { &mut proof.forward } else { &mut proof.backward };
    let count = share.conflicts.len();
    match rng.u8(..20) {
        0 => proof.scale = nudge(proof.scale, rng),
        1 => drop_one(&mut proof.potential, rng),
        2 | 3 => {
            let (square, player, value) = *pick(&mut proof.potential, rng)?;
            let values = [value.wrapping_add(1), value.wrapping_sub(1), i32::MIN, i32::MAX];
            proof.potential.push((square, player, rng.choice(values)?));
        }
        4 => proof.potential.push((index(area, rng), index(area, rng), rng.i32(..))),
        5 => drop_one(&mut share.penalties, rng),
        6 => pick(&mut share.penalties, rng).map(|entry| entry.2 = nudge(entry.2, rng))?,
        7 => share.penalties.push((index(area, rng), index(area, rng), rng.u32(..))),
        8 => share.reasons.push((0..rng.u8(..4)).map(|_| index(count, rng)).collect()),
        9 => pick(&mut share.reasons, rng)?.push(index(count, rng)),
        10 => std::mem::swap(&mut proof.forward.conflicts, &mut proof.backward.conflicts),
        11..15 => mutate_conflict(pick(&mut share.conflicts, rng)?, count, area, rng)?,
        // Nothing relies on a copy yet, so it gets through whenever its own check does.
        _ => {
            let mut copy = pick(&mut share.conflicts, rng)?.clone();
            copy.penalty = copy.penalty.and_then(|penalty| penalty.checked_add(rng.u32(..3)));
            mutate_conflict(&mut copy, count + 1, area, rng)?;
            share.conflicts.push(copy);
            share.reasons.push(vec![count]);
        }
    }
    Some(())
}

fn mutate_conflict(
    conflict: &mut Conflict,
    count: usize,
    area: usize,
    rng: &mut Rng,
) -> Option<()> {
    match rng.u8(..14) {
        0 => conflict.penalty = Some(nudge(conflict.penalty.unwrap_or(1), rng)),
        1 => conflict.penalty = None,
        2 => conflict.player = index(area, rng),
        3 => conflict.boxes.push(index(area, rng)),
        4 => drop_one(&mut conflict.boxes, rng),
        5 => *pick(&mut conflict.boxes, rng)? = index(area, rng),
        6 => conflict.barrier.get_or_insert_default().push(index(area, rng)),
        7 | 8 => {
            conflict.barrier =
                Some(conflict.boxes.iter().copied().filter(|_| rng.bool()).collect());
            conflict.penalty = conflict.penalty.filter(|_| rng.bool());
        }
        9 => conflict.barrier = None,
        10 => drop_one(&mut conflict.reasons, rng),
        11 => conflict.reasons = (0..count).map(|number| vec![number]).collect(),
        12 => conflict.reasons.iter_mut().for_each(|reason| reason.extend_from_within(..)),
        _ => pick(&mut conflict.reasons, rng)?.push(index(count, rng)),
    }
    Some(())
}

fn mutated(original: &Certificate, times: u8, rng: &mut Rng) -> Certificate {
    let mut copy = original.clone();
    for _ in 0..times {
        while mutate(&mut copy.proof, original.board.concat().len(), rng).is_none() {}
    }
    copy
}

/// Whether the checker got as far as the bound. If it accepts the claim, that must be true.
fn reaches_the_bound(certificate: &Certificate) -> bool {
    matches!(check(certificate).inspect(confirm), Ok(_) | Err(Error::BoundTooLow))
}

/// A false conflict is a hole, even where it is too weak to carry a false claim.
fn confirm_conflicts(model: &Model, certificate: &Certificate) {
    let shares: [&Share; 2] = [&certificate.proof.forward, &certificate.proof.backward];
    for (share, is_forward) in shares.into_iter().zip([true, false]) {
        let truth = model.game(share, is_forward).truth();
        for conflict in &share.conflicts {
            let position =
                model.board.position(set_of(conflict.boxes.iter().copied()), conflict.player);
            let is_true = truth.get(&position).is_none_or(|&least| claim_of(conflict) <= least);
            assert!(is_true, "{conflict:?} is false, and passes in {certificate:?}");
        }
    }
}

fn mutate_blindly(seeds: Range<u64>) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let forgery = forge(rng);
        reaches_the_bound(&forgery);
        for _ in 0..20 {
            reaches_the_bound(&mutated(&forgery, rng.u8(1..=4), rng));
        }
    }
}

/// Keeps each mutation that gets as far as the bound and does not lower it.
fn mutate_greedily(seeds: Range<u64>) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(!seed);
        let mut best = std::iter::repeat_with(|| forge(rng)).find(reaches_the_bound).unwrap();
        let model = Model::new(&Board::parse(&best.board));
        let mut best_margin = model.margin(&best.proof, best.pushes);
        for _ in 0..80 {
            let next = mutated(&best, rng.u8(1..=2), rng);
            if reaches_the_bound(&next) {
                let margin = model.margin(&next.proof, next.pushes);
                assert!(margin <= 0, "the argument proves a false claim: {next:?}");
                if margin >= best_margin {
                    best = next;
                    best_margin = margin;
                }
            }
        }
        confirm_conflicts(&model, &best);
    }
}

/// A barrier is false if no play with the least penalty starts with one of its pushes.
/// Exact reasons for its pushes would prove too much, so it must be refused even without them.
fn try_false_barriers(seeds: Range<u64>) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let (board, solution) = random_level(rng);
        let model = Model::new(&board);
        let mut proof = blank_proof(&board);
        let pushes = model.live_pushes.iter().map(|&([_, from, to], ..)| (from, to, rng.u32(..2)));
        proof.forward.penalties = pushes.collect();
        let game = model.game(&proof.forward, true);
        let truth = game.truth();
        let mut lies = Vec::new();
        for (&position @ (boxes, region), &least) in &truth {
            let is_best = |push: &&Step| {
                let rest = || truth.get(&model.board.position(push.moved(boxes), push.after));
                push.is_open(position) && rest() == Some(&(least - push.penalty))
            };
            let best_movers = set_of(game.steps.iter().filter(is_best).map(|push| push.from));
            let barriers =
                subsets(boxes & !best_movers).filter(|barrier| barrier & !game.ends != 0);
            lies.extend(barriers.map(|barrier| Conflict {
                boxes: squares(boxes).collect(),
                player: first(region),
                penalty: Some(0),
                barrier: Some(squares(barrier).collect()),
                reasons: vec![],
            }));
        }
        for lie in rng.choose_multiple(lies, 40) {
            proof.forward.conflicts = vec![lie];
            let forgery = certificate(&board, &solution, proof.clone());
            assert!(matches!(check(&forgery), Err(Error::FalseConflict { .. })), "{forgery:?}");
        }
    }
}

#[test]
fn no_false_barrier_passes() {
    try_false_barriers(0..150);
}

#[test]
fn no_mutation_proves_a_false_claim() {
    mutate_blindly(0..60);
}

#[test]
fn no_greedy_forger_proves_a_false_claim_or_a_false_conflict() {
    mutate_greedily(0..40);
}

#[test]
#[ignore = "it takes about a minute"]
fn no_forgery_is_accepted_in_a_long_run() {
    try_false_barriers(1000..6000);
    mutate_blindly(1000..3000);
    mutate_greedily(1000..3000);
}
