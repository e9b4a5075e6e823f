//! A drawn case for each check of the argument, in the order of its steps.
//!
//! Spaces and line breaks part the rows of a drawing. In a conflict, `X` is a box of the barrier.

use super::brute_force::Board;
use super::check;
use super::prover::{blank_proof, certificate};
use crate::certificate::Error;
use crate::certificate::format::{Certificate, Conflict, Proof};

const ACCEPTED: &str = "accepted";
/// The bound is checked last, so all conflicts have passed.
const TOO_LOW: &str = "BoundTooLow";
const NEVER: Option<u32> = None;

fn board(drawing: &str) -> Board {
    Board::parse(&Vec::from_iter(drawing.split_whitespace().map(String::from)))
}

fn conflict(drawing: &str, penalty: impl Into<Option<u32>>, reasons: &[&[usize]]) -> Conflict {
    let tiles: String = drawing.split_whitespace().collect();
    let barrier: Vec<_> = tiles.match_indices('X').map(|(square, _)| square).collect();
    Conflict {
        boxes: tiles.match_indices(['B', 'X']).map(|(square, _)| square).collect(),
        player: tiles.find('S').unwrap(),
        penalty: penalty.into(),
        barrier: (!barrier.is_empty()).then_some(barrier),
        reasons: reasons.iter().map(|reason| reason.to_vec()).collect(),
    }
}

fn verdict(certificate: &Certificate) -> String {
    match check(certificate) {
        Ok(_) => ACCEPTED.to_owned(),
        Err(Error::FalseConflict { flaw, .. }) => format!("{flaw:?}"),
        Err(error) => format!("{error:?}"),
    }
}

/// The verdict on the true count, with a blank proof that was edited.
fn with_proof(drawing: &str, edit: impl FnOnce(&mut Proof)) -> String {
    let board = board(drawing);
    let mut proof = blank_proof(&board);
    edit(&mut proof);
    verdict(&certificate(&board, &board.solve(0).unwrap(), proof))
}

fn one_for_each_push(drawing: &str) -> Vec<(usize, usize, u32)> {
    board(drawing).pushes().into_iter().map(|[_, from, to]| (from, to, 1)).collect()
}

/// The verdict on these conflicts, where each push has a forward penalty of 1.
fn forward(drawing: &str, conflicts: &[Conflict]) -> String {
    with_proof(drawing, |proof| {
        proof.forward.penalties = one_for_each_push(drawing);
        proof.forward.conflicts = conflicts.to_vec();
    })
}

fn backward(drawing: &str, conflicts: &[Conflict]) -> String {
    with_proof(drawing, |proof| {
        proof.backward.penalties = one_for_each_push(drawing);
        proof.backward.conflicts = conflicts.to_vec();
    })
}

#[test]
fn the_solution_is_legal_and_finished_and_has_the_count() {
    for (drawing, solution, pushes, expected) in [
        ("SBT", "R", 1, ACCEPTED),
        ("S*", "", 0, ACCEPTED),
        ("SB.T", "RR", 2, TOO_LOW),
        ("#SBT", "lrR", 1, "IllegalMove(1)"),
        ("SBT", "udR", 1, "IllegalMove(1)"),
        ("SBT", "duR", 1, "IllegalMove(1)"),
        ("... SBT", "lrR", 1, "IllegalMove(1)"),
        ("TBS ...", "rlL", 1, "IllegalMove(1)"),
        ("S*#", "R", 1, "IllegalMove(1)"),
        ("SB*T", "RR", 2, "IllegalMove(1)"),
        ("SBT", "r", 1, "IllegalMove(1)"),
        ("S..*", "R", 1, "IllegalMove(1)"),
        (".SBT", "xrR", 1, "IllegalMove(1)"),
        ("SB.T", "R", 1, "Unfinished"),
        ("SB.T", "RR", 1, "WrongCount { claimed: 1, made: 2 }"),
        ("SBT", "R", 3, "WrongCount { claimed: 3, made: 1 }"),
    ] {
        let claim = certificate(&board(drawing), solution, blank_proof(&board(drawing)));
        assert_eq!(verdict(&Certificate { pushes, ..claim }), expected, "{drawing}, {solution}");
    }
}

#[test]
fn fixed_boxes_and_the_floor_behind_them_become_walls() {
    // Only on the floor is a player without boxes refused for having nothing to move.
    let floor = |drawing: &str| -> String {
        let probe = |player| forward(drawing, &[Conflict { player, ..conflict("S", 0, &[]) }]);
        let tile = |square| if probe(square) == "NothingToMove" { '.' } else { '#' };
        (0..board(drawing).area).map(tile).collect()
    };
    assert_eq!(floor("SB.T#.*."), "....####");
    assert_eq!(floor("SB.T**."), "....###");
    assert_eq!(floor("SB.T*.*."), "........");
}

#[test]
fn a_push_is_live_only_between_a_start_and_a_target() {
    let drawing = "..T.B.S.";
    let is_checked = |&(from, to, _): &(usize, usize, u32)| {
        with_proof(drawing, |proof| proof.forward.penalties = vec![(from, to, 2)]) != TOO_LOW
    };
    let live = Vec::from_iter(one_for_each_push(drawing).into_iter().filter(is_checked));
    assert_eq!(live, [(3, 2, 1), (4, 3, 1)]);
}

#[test]
fn every_live_state_has_a_value() {
    for square in 1..=3 {
        let verdict = with_proof("SB.T", |proof| proof.potential.retain(|entry| entry.0 != square));
        assert_eq!(verdict, format!("NoPotential({square})"));
    }
    let on_the_wrong_side =
        |proof: &mut Proof| proof.potential.retain(|entry| (entry.0, entry.1) != (2, 1));
    assert_eq!(with_proof("SB.T", on_the_wrong_side), "NoPotential(2)");
    // No live push touches the box on the right, so only step 8 asks for its value.
    assert_eq!(
        with_proof("T.BS*.", |proof| proof.potential.retain(|entry| entry.0 != 4)),
        "NoPotential(4)"
    );
}

#[test]
fn no_push_is_charged_more_than_the_scale() {
    let charged = |scale, [before, after]: [i32; 2], forward, backward| {
        with_proof("SB.T", |proof| {
            proof.scale = scale;
            proof.potential.extend([(1, 0, before), (2, 1, after), (3, 2, after)]);
            // The last entry for a push counts.
            proof.forward.penalties = vec![(1, 2, 9), (1, 2, forward)];
            proof.backward.penalties = vec![(1, 2, 0), (1, 2, backward)];
        })
    };
    assert_eq!(charged(3, [1, 0], 1, 1), ACCEPTED);
    assert_eq!(charged(3, [2, 0], 1, 1), "Overcharged(1)");
    assert_eq!(charged(3, [1, 0], 2, 1), "Overcharged(1)");
    assert_eq!(charged(3, [1, 0], 1, 2), "Overcharged(1)");
    assert_eq!(charged(u32::MAX, [i32::MAX, i32::MIN], 0, 0), ACCEPTED);
    assert_eq!(charged(u32::MAX, [i32::MAX, i32::MIN], 1, 0), "Overcharged(1)");
    assert_eq!(charged(u32::MAX, [0, 0], u32::MAX, 1), "Overcharged(1)");
}

#[test]
fn a_conflict_stands_on_different_squares_of_the_floor() {
    for (boxes, player) in
        [(vec![1, 1], 0), (vec![1], 1), (vec![4], 0), (vec![1], 4), (vec![usize::MAX], 0)]
    {
        let misplaced = Conflict { boxes, player, ..conflict("SB", 1, &[]) };
        assert_eq!(forward("SB.T#", &[misplaced]), "Misplaced");
    }
}

#[test]
fn a_conflict_has_a_box_off_the_ends() {
    assert_eq!(forward("SB.T", &[conflict("..SB", NEVER, &[])]), "NothingToMove");
    assert_eq!(backward("SB.T", &[conflict("SB..", NEVER, &[])]), "NothingToMove");
}

#[test]
fn each_step_and_its_reason_pay_the_whole_penalty() {
    let pushed =
        |penalty| forward("SB.T", &[conflict("SB..", penalty, &[&[1]]), conflict(".SB.", 1, &[])]);
    assert_eq!(pushed(Some(2)), TOO_LOW);
    assert_eq!(pushed(Some(3)), "NoReason(1, 2)");
    assert_eq!(pushed(NEVER), "NoReason(1, 2)");
    let pulled =
        |penalty| backward("SB.T", &[conflict("..SB", penalty, &[&[1]]), conflict(".SB.", 1, &[])]);
    assert_eq!(pulled(2), TOO_LOW);
    assert_eq!(pulled(3), "NoReason(3, 2)");
}

#[test]
fn the_greatest_penalty_is_less_than_infinity() {
    let verdict = with_proof("SB.T", |proof| {
        proof.scale = u32::MAX;
        proof.forward.penalties = vec![(2, 3, u32::MAX)];
        proof.forward.conflicts = vec![conflict(".SB.", NEVER, &[])];
    });
    assert_eq!(verdict, "NoReason(2, 3)");
}

#[test]
fn a_step_needs_no_reason_if_the_player_cannot_make_it() {
    assert_eq!(forward("SB.T", &[conflict(".B.S", NEVER, &[])]), TOO_LOW);
    // A box could move alone, but the other is in its way or in the player's.
    assert_eq!(forward("SB..T", &[conflict("SBB..", NEVER, &[])]), TOO_LOW);
    assert_eq!(backward("SB...T", &[conflict("..BSB.", NEVER, &[])]), TOO_LOW);
}

#[test]
fn a_reason_counts_only_conflicts_that_apply_and_each_box_once() {
    let claiming_three = |reasons: &[&[usize]]| {
        let near = conflict(".SB.", 1, &[]);
        let other_side = conflict("..BS", NEVER, &[]);
        forward("SB.T", &[conflict("SB..", 3, reasons), near.clone(), near, other_side])
    };
    for reasons in [&[&[0][..]][..], &[&[1, 1]], &[&[1, 2]], &[&[1], &[2]], &[&[3]], &[&[5]]] {
        assert_eq!(claiming_three(reasons), "NoReason(1, 2)", "{reasons:?}");
    }
    let on_an_empty_square = [conflict("SB..", NEVER, &[&[1]]), conflict(".SBB", NEVER, &[])];
    assert_eq!(forward("SB.T", &on_an_empty_square), "NoReason(1, 2)");
}

#[test]
fn a_reason_is_a_sum_and_the_greatest_counts() {
    let by = |reasons: &[&[usize]]| {
        with_proof("T.BSB.T", |proof| {
            proof.forward.penalties = one_for_each_push("T.BSB.T");
            proof.forward.reasons = reasons.iter().map(|reason| reason.to_vec()).collect();
            proof.forward.conflicts = vec![
                conflict("..BS...", 1, &[]),
                conflict("...SB..", 2, &[&[2]]),
                conflict("....SB.", 1, &[]),
            ];
        })
    };
    assert_eq!(by(&[&[0], &[9], &[0, 1], &[]]), ACCEPTED);
    assert_eq!(by(&[&[0], &[1]]), TOO_LOW);
    assert_eq!(by(&[&[0, 1, 2]]), TOO_LOW);
    assert_eq!(by(&[&[0, 1, 9]]), TOO_LOW);
}

#[test]
fn boxes_are_frozen_if_they_block_each_other_and_one_is_off_the_ends() {
    assert_eq!(forward("SB.T. .....", &[conflict("SB.B.", NEVER, &[])]), TOO_LOW);
    // Here they freeze on the targets.
    assert_eq!(forward("SB.T*.", &[conflict(".SB.B.", NEVER, &[])]), "NoReason(2, 3)");
    // Here the box on the right can get out of the way.
    let room = "
        ..#T
        SB..
        ....";
    assert_eq!(forward(room, &[conflict(".... SB.B ....", NEVER, &[])]), "NoReason(5, 6)");
}

/// The lower box shuts off its target, and no push of the upper box can change that.
const CORRAL: &str = "
    .B..T#
    .S.###
    ..B.T#";

#[test]
fn a_barrier_spares_the_reasons_for_all_other_boxes() {
    let lower = conflict("...... ...... ..SB..", 1, &[]);
    let with =
        |drawing, penalty| forward(CORRAL, &[conflict(drawing, penalty, &[&[1]]), lower.clone()]);
    assert_eq!(with(".B.... .S.... ..X...", 2), TOO_LOW);
    assert_eq!(with(".B.... .S.... ..B...", 2), "NoReason(1, 2)");
    assert_eq!(with(".B.... .S.... ..X...", 3), "NoReason(14, 15)");
}

#[test]
fn a_barrier_is_forward_and_of_the_conflict_and_has_a_box_off_the_targets() {
    assert_eq!(backward("SB.T", &[conflict("..XS", NEVER, &[])]), "NoCorral");
    let with = |barrier| forward("SB.T", &[Conflict { barrier, ..conflict("SB..", 1, &[]) }]);
    assert_eq!(with(Some(vec![1])), TOO_LOW);
    assert_eq!(with(Some(vec![2])), "NoCorral");
    assert_eq!(with(Some(vec![1, usize::MAX])), "NoCorral");
    assert_eq!(with(Some(vec![])), "NothingToMove");
    assert_eq!(forward("T.BS*.", &[conflict("..BSX.", NEVER, &[])]), "NothingToMove");
}

#[test]
fn each_first_push_of_a_barrier_goes_inwards_now_or_freezes_it() {
    // The upper box stays outside when it is pushed.
    assert_eq!(forward(CORRAL, &[conflict(".X.... .S.... ..B...", 1, &[])]), "NoCorral");
    // The player cannot get behind the barrier until the other box has moved.
    assert_eq!(forward(CORRAL, &[conflict("...... .S.... .BX...", 1, &[])]), "NoCorral");
    // The push stays outside, but the two boxes then block each other.
    assert_eq!(forward("SB.T. .....", &[conflict("SX.X.", NEVER, &[])]), TOO_LOW);
    // The same push freezes only with a box that is not of the barrier.
    assert_eq!(forward("SB.T. .....", &[conflict("SX.B.", NEVER, &[])]), "NoCorral");
    // Neither a push from inside nor one onto the barrier can be the first.
    assert_eq!(forward("SB...T", &[conflict("SX.X..", 1, &[])]), TOO_LOW);
    assert_eq!(forward("SB...T", &[conflict("SBXX..", 1, &[])]), TOO_LOW);
}

#[test]
fn the_bound_exceeds_the_cost_of_two_pushes_fewer() {
    let falling_by = |fall| {
        with_proof("SB..T", |proof| {
            proof.scale = 5;
            proof.potential.extend([(1, 0, fall - 4), (2, 1, -2), (3, 2, -3), (4, 3, -4)]);
        })
    };
    assert_eq!(falling_by(6), ACCEPTED);
    assert_eq!(falling_by(5), TOO_LOW);
}

#[test]
fn the_bound_holds_wherever_the_player_ends() {
    // The box can come to its target from either side, and then parts the floor in two.
    let drawing = "
        ..#....
        .B.T...
        S.#....";
    let by = |reasons: &[&[usize]]| {
        with_proof(drawing, |proof| {
            proof.backward.penalties = one_for_each_push(drawing);
            proof.backward.reasons = reasons.iter().map(|reason| reason.to_vec()).collect();
            proof.backward.conflicts =
                vec![conflict("....... ..SB...", 1, &[]), conflict("....... ...BS..", 1, &[])];
        })
    };
    assert_eq!(by(&[&[0], &[1]]), ACCEPTED);
    assert_eq!(by(&[&[0]]), TOO_LOW);
    assert_eq!(by(&[&[1]]), TOO_LOW);
}

#[test]
fn a_final_position_with_a_dead_state_needs_no_bound() {
    // The player cannot end on the right of the box.
    let verdict = with_proof("SB.T.", |proof| proof.potential.extend([(1, 0, 1), (3, 4, 9)]));
    assert_eq!(verdict, ACCEPTED);
}

#[test]
fn a_final_position_with_no_play_needs_no_bound() {
    // Each box alone lets the player out of the corner, but the two together do not.
    let drawing = "
        .TBS
        TB..";
    let by = |reasons: &[&[usize]], slope| {
        with_proof(drawing, |proof| {
            proof.scale = 2;
            proof.potential.iter_mut().for_each(|entry| entry.2 = slope * (entry.0 % 4) as i32);
            proof.backward.penalties = one_for_each_push(drawing);
            proof.backward.reasons = reasons.iter().map(|reason| reason.to_vec()).collect();
            proof.backward.conflicts =
                vec![conflict(".BS. B...", 1, &[]), conflict("SB.. B...", NEVER, &[])];
        })
    };
    assert_eq!(by(&[&[0]], 0), TOO_LOW);
    assert_eq!(by(&[&[0], &[1]], 0), ACCEPTED);
    assert_eq!(by(&[&[1]], 1), ACCEPTED);
}
