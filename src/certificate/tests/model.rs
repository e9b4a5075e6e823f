//! The terms of the argument, worked out a second time and by exhaustion.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::brute_force::{Board, Set, has, set_of, squares};
use crate::certificate::format::{Conflict, Proof, Share};

/// It is far above every finite sum, and a few of them still add up without overflow.
pub const INFINITE: i64 = 1 << 56;

/// Some boxes, and where the player can walk among them. With one box, this is a state.
pub type Position = (Set, Set);

pub fn first(set: Set) -> usize {
    set.trailing_zeros() as usize
}

pub fn subsets(set: Set) -> impl Iterator<Item = Set> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

pub fn claim_of(conflict: &Conflict) -> i64 {
    conflict.penalty.map_or(INFINITE, i64::from)
}

pub struct Model {
    /// The board without its fixed boxes.
    pub board: Board,
    pub live_states: BTreeSet<Position>,
    /// Each live push, with its states before and after.
    pub live_pushes: Vec<([usize; 3], Position, Position)>,
}

impl Model {
    pub fn new(whole: &Board) -> Self {
        let mut fixed = whole.boxes;
        let pushes = whole.pushes();
        let frees = |fixed, &[behind, from, to]: &[usize; 3]| {
            has(fixed, from) && !has(fixed, to) && has(whole.region(whole.player, fixed), behind)
        };
        while let Some([_, from, _]) = pushes.iter().find(|push| frees(fixed, push)) {
            fixed ^= 1 << from;
        }
        let floor = whole.region(whole.player, fixed);
        let board =
            Board { floor, boxes: whole.boxes & floor, targets: whole.targets & floor, ..*whole };

        let state = |square: usize, player| board.position(1 << square, player);
        let with_states =
            |push @ [behind, from, to]: [usize; 3]| (push, state(from, behind), state(to, from));
        let mut live_pushes: Vec<_> = board.pushes().into_iter().map(with_states).collect();
        let mut early: BTreeSet<_> =
            squares(board.boxes).map(|square| state(square, board.player)).collect();
        let mut late: BTreeSet<_> =
            squares(board.targets).flat_map(|square| board.positions(1 << square)).collect();
        while live_pushes.iter().any(|(_, before, after)| {
            early.contains(before) && early.insert(*after)
                || late.contains(after) && late.insert(*before)
        }) {}
        let live_states = &early & &late;
        live_pushes.retain(|(_, before, after)| {
            live_states.contains(before) && live_states.contains(after)
        });
        Self { board, live_states, live_pushes }
    }

    pub fn game(&self, share: &Share, is_forward: bool) -> Game {
        let step = |&([behind, from, to], ..): &([usize; 3], _, _)| {
            let listed = share.penalties.iter().rfind(|entry| (entry.0, entry.1) == (from, to));
            let penalty = listed.map_or(0, |entry| entry.2.into());
            let push = Step { from, to, before: behind, after: from, penalty };
            if is_forward { push } else { push.undone() }
        };
        Game {
            board: self.board,
            ends: if is_forward { self.board.targets } else { self.board.boxes },
            steps: self.live_pushes.iter().map(step).collect(),
        }
    }

    /// By how much step 8's lowest bound exceeds the cost of two pushes fewer.
    pub fn margin(&self, proof: &Proof, pushes: u32) -> i64 {
        let board = &self.board;
        let potential = |(boxes, region): Position| -> Option<i64> {
            let value = |square: usize| {
                let state = self.live_states.get(&board.position(1 << square, first(region)))?;
                let is_side = |player| {
                    board.neighbours(square).any(|side| side == player && has(state.1, side))
                };
                proof
                    .potential
                    .iter()
                    .rfind(|entry| entry.0 == square && is_side(entry.1))
                    .map(|entry| i64::from(entry.2))
            };
            squares(boxes).map(value).sum()
        };
        let forward = self.game(&proof.forward, true);
        let backward = self.game(&proof.backward, false);
        let start = board.position(board.boxes, board.player);
        let at_start = potential(start).unwrap() + forward.worth(&proof.forward, start);
        let bound = |end| Some(at_start - potential(end)? + backward.worth(&proof.backward, end));
        let least = board.positions(board.targets).into_iter().filter_map(bound).min().unwrap();
        least - i64::from(proof.scale) * (i64::from(pushes) - 2)
    }
}

impl Board {
    pub fn position(&self, boxes: Set, player: usize) -> Position {
        (boxes, self.region(player, boxes))
    }

    /// One position for each part of the floor that these boxes leave.
    pub fn positions(&self, boxes: Set) -> Vec<Position> {
        let mut rest = self.floor & !boxes;
        let mut positions = Vec::new();
        while rest != 0 {
            let region = self.region(first(rest), boxes);
            positions.push((boxes, region));
            rest &= !region;
        }
        positions
    }
}

#[derive(Clone, Copy)]
pub struct Step {
    pub from: usize,
    pub to: usize,
    /// Where the player stands before the step, and after it.
    pub before: usize,
    pub after: usize,
    pub penalty: i64,
}

impl Step {
    fn undone(self) -> Self {
        Self { from: self.to, to: self.from, before: self.after, after: self.before, ..self }
    }

    fn has_room(&self, boxes: Set) -> bool {
        has(boxes, self.from)
            && set_of([self.to, self.before, self.after]) & boxes & !(1 << self.from) == 0
    }

    pub fn is_open(&self, (boxes, region): Position) -> bool {
        has(region, self.before) && self.has_room(boxes)
    }

    pub fn moved(&self, boxes: Set) -> Set {
        boxes ^ set_of([self.from, self.to])
    }
}

pub struct Game {
    pub board: Board,
    pub ends: Set,
    pub steps: Vec<Step>,
}

impl Game {
    pub fn is_frozen(&self, boxes: Set) -> bool {
        subsets(boxes).any(|some| {
            some & !self.ends != 0 && !self.steps.iter().any(|step| step.has_room(some))
        })
    }

    /// The least penalty of a play, for every position that has one.
    pub fn truth(&self) -> BTreeMap<Position, i64> {
        let finished = subsets(self.ends).flat_map(|boxes| self.board.positions(boxes));
        let mut pending: VecDeque<_> = finished.map(|position| (position, 0)).collect();
        let mut least = BTreeMap::new();
        while let Some((position, penalty)) = pending.pop_front() {
            if least.get(&position).is_none_or(|&known| penalty < known) {
                least.insert(position, penalty);
                for back in self
                    .steps
                    .iter()
                    .map(|step| step.undone())
                    .filter(|step| step.is_open(position))
                {
                    let earlier = self.board.position(back.moved(position.0), back.after);
                    pending.push_back((earlier, penalty + back.penalty));
                }
            }
        }
        least
    }

    /// The worth of a position by the share's own reasons.
    fn worth(&self, share: &Share, (boxes, region): Position) -> i64 {
        let sum = |reason: &Vec<usize>| -> Option<i64> {
            let mut unused = boxes;
            let term = |&number| {
                let conflict: &Conflict = share.conflicts.get(number)?;
                let conflict_boxes = set_of(conflict.boxes.iter().copied());
                let applies = conflict_boxes & !unused == 0
                    && has(self.board.region(conflict.player, conflict_boxes), first(region));
                unused &= !conflict_boxes;
                applies.then(|| claim_of(conflict))
            };
            reason.iter().map(term).sum()
        };
        let greatest = share.reasons.iter().filter_map(sum).max().unwrap_or(0);
        if self.is_frozen(boxes) { INFINITE } else { greatest }
    }
}
