//! Honest proofs for small random boards, in as many shapes as the format allows.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::brute_force::{Board, Set, has, pushes_in, set_of, squares};
use super::model::{Game, INFINITE, Model, Position, first, subsets};
use super::{Error, check};
use crate::certificate::format::{Certificate, Conflict, Proof, Reason, Share};

/// A board that needs two pushes or more, with a solution that has the fewest.
pub fn random_level(rng: &mut Rng) -> (Board, String) {
    loop {
        let width = rng.usize(4..=6);
        let area = width * rng.usize(3..=if width == 6 { 4 } else { 5 });
        let mut order: Vec<_> = (0..area).collect();
        rng.shuffle(&mut order);
        let floor = set_of(order[..area - rng.usize(area / 8..=area / 3)].iter().copied());
        let targets = set_of(order[1..=rng.usize(2..=4)].iter().copied());
        let mut board = Board { width, area, floor, boxes: targets, targets, player: order[0] };
        // Pulls from the final position leave a board that can be solved.
        for _ in 0..100 {
            let left = board.player;
            let way = rng.usize(..4);
            let Some(next) = board.next(left, way).filter(|&square| !has(board.boxes, square))
            else {
                continue;
            };
            board.player = next;
            if let Some(pulled) =
                board.next(left, way ^ 2).filter(|&square| has(board.boxes, square) && rng.bool())
            {
                board.boxes ^= set_of([pulled, left]);
            }
        }
        let solution = board.solve(0).unwrap();
        if pushes_in(&solution) >= rng.u32(2..=8) {
            return (board, solution);
        }
    }
}

pub fn certificate(board: &Board, solution: &str, proof: Proof) -> Certificate {
    let board = board.rows();
    let pushes = pushes_in(solution);
    let solution = solution.to_owned();
    Certificate { format: 1, title: None, board, pushes, solution, proof }
}

/// A proof that gives every state the value 0, and has nothing else.
pub fn blank_proof(board: &Board) -> Proof {
    let share = || Share { penalties: vec![], conflicts: vec![], reasons: vec![] };
    let sides = |square| board.neighbours(square).map(move |player| (square, player, 0));
    let potential = squares(board.floor).flat_map(sides).collect();
    Proof { scale: 1, potential, forward: share(), backward: share() }
}

/// Every conflict is exact. The bound is exact too, unless both shares get some of the cost.
pub fn prove(model: &Model, rng: &mut Rng) -> Proof {
    let board = &model.board;
    let mut proof = Proof { scale: rng.u32(1..=4), potential: vec![], ..blank_proof(board) };
    let scale = proof.scale as i32;

    let spread = rng.choice([0, scale, 9 * scale]).unwrap();
    let start_value = |&state: &Position| match state.0 & board.targets {
        0 => (state, rng.i32(0..=spread)),
        _ => (state, -rng.i32(0..=spread.min(1))),
    };
    let mut values: BTreeMap<_, _> = model.live_states.iter().map(start_value).collect();
    while let Some((_, before, after)) =
        model.live_pushes.iter().find(|push| values[&push.1] > values[&push.2] + scale)
    {
        values.insert(*before, values[after] + scale);
    }
    for (&(square, region), &value) in &values {
        let sides: Vec<_> =
            board.neighbours(first(square)).filter(|&side| has(region, side)).collect();
        proof.potential.push((first(square), rng.choice(sides).unwrap(), value));
    }

    let style = rng.u8(..3);
    for ([_, from, to], before, after) in &model.live_pushes {
        let slack = (scale - values[before] + values[after]) as u32;
        let forward = [slack, 0, rng.u32(0..=slack)][usize::from(style)];
        proof.forward.penalties.push((*from, *to, forward));
        proof.backward.penalties.push((*from, *to, slack - forward));
    }
    for (share, is_forward) in [(&mut proof.forward, true), (&mut proof.backward, false)] {
        share.penalties.retain(|entry| entry.2 > 0);
        let game = model.game(share, is_forward);
        Prover { truth: game.truth(), game, is_forward, cited: vec![], rng }.fill(share);
    }
    proof
}

struct Prover<'a> {
    game: Game,
    is_forward: bool,
    truth: BTreeMap<Position, i64>,
    /// The position of each conflict, by its number.
    cited: Vec<Position>,
    rng: &'a mut Rng,
}

impl Prover<'_> {
    fn fill(&mut self, share: &mut Share) {
        let board = self.game.board;
        let starts = match self.is_forward {
            true => vec![board.position(board.boxes, board.player)],
            false => board.positions(board.targets),
        };
        for start in starts {
            share.reasons.extend(self.reason(start.0, first(start.1), self.least(start)));
        }
        while let Some(&position) = self.cited.get(share.conflicts.len()) {
            share.conflicts.push(self.conflict(position));
        }
    }

    fn least(&self, position: Position) -> i64 {
        self.truth.get(&position).copied().unwrap_or(INFINITE)
    }

    fn conflict(&mut self, position @ (boxes, region): Position) -> Conflict {
        let least = self.least(position);
        let barrier = subsets(boxes).filter(|&subset| self.is_barrier(subset, position)).last();
        let mut reasons = Vec::new();
        for step in self.game.steps.clone() {
            if step.is_open(position) && has(barrier.unwrap_or(boxes), step.from) {
                let needed = if least == INFINITE { least } else { least - step.penalty };
                reasons.extend(self.reason(step.moved(boxes), step.after, needed));
            }
        }
        Conflict {
            boxes: squares(boxes).collect(),
            player: self.rng.choice(Vec::from_iter(squares(region))).unwrap(),
            penalty: least.try_into().ok(),
            barrier: barrier.map(|barrier| squares(barrier).collect()),
            reasons,
        }
    }

    fn is_barrier(&self, barrier: Set, (_, region): Position) -> bool {
        let outside = self.game.board.region(first(region), barrier);
        let mut pushes = self.game.steps.iter().filter(|step| step.is_open((barrier, outside)));
        self.is_forward
            && barrier & !self.game.ends != 0
            && pushes.all(|push| {
                has(region, push.before) && !has(outside, push.to)
                    || self.game.is_frozen(push.moved(barrier))
            })
    }

    /// Splits the boxes in two where that is enough, so that many reasons are sums.
    fn reason(&mut self, boxes: Set, player: usize, needed: i64) -> Option<Reason> {
        if needed <= 0 || self.game.is_frozen(boxes) {
            return None;
        }
        let halves =
            |half: Set| [half, boxes ^ half].map(|part| self.game.board.position(part, player));
        let suffices =
            |[one, other]: &[Position; 2]| self.least(*one) + self.least(*other) >= needed;
        let mut parts = subsets(boxes).skip(1).map(halves).find(suffices).unwrap().to_vec();
        parts.retain(|&part| self.least(part) > 0);
        Some(parts.into_iter().map(|part| self.number(part)).collect())
    }

    fn number(&mut self, position: Position) -> usize {
        self.cited.iter().position(|&cited| cited == position).unwrap_or_else(|| {
            self.cited.push(position);
            self.cited.len() - 1
        })
    }
}

#[test]
fn honest_proofs_are_accepted_exactly_when_their_bound_is_high_enough() {
    let mut seen = BTreeMap::new();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (board, solution) = random_level(rng);
        let model = Model::new(&board);
        let honest = certificate(&board, &solution, prove(&model, rng));
        let is_enough = model.margin(&honest.proof, honest.pushes) > 0;
        match check(&honest) {
            Ok(_) if is_enough => {}
            Err(Error::BoundTooLow) if !is_enough => continue,
            other => panic!("seed {seed}: {other:?}"),
        }
        let forward = &honest.proof.forward.conflicts;
        let backward = &honest.proof.backward.conflicts;
        let any = |test: fn(&Conflict) -> bool| forward.iter().chain(backward).any(test);
        for (shape, is_there) in [
            ("both directions", !forward.is_empty() && !backward.is_empty()),
            ("a sum", any(|conflict| conflict.reasons.iter().any(|reason| reason.len() > 1))),
            (
                "a barrier",
                any(|conflict| {
                    conflict.barrier.as_ref().is_some_and(|some| *some != conflict.boxes)
                }),
            ),
            ("a deadlock", any(|conflict| conflict.penalty.is_none())),
            ("a fixed box", model.board.boxes != board.boxes),
            ("several final regions", model.board.positions(model.board.targets).len() > 1),
        ] {
            *seen.entry(shape).or_insert(0) += u32::from(is_there);
        }
    }
    assert!(seen.values().all(|&count| count >= 10), "a shape is too rare: {seen:?}");
}
