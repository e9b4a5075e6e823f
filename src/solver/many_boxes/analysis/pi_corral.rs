//! Corral pruning: pushes that have to be made some time may as well be made now.

use crate::board::Direction;
use crate::solver::many_boxes::state_space::{Bitboard, Position, Rules, SearchDirection};

/// Floor that the player cannot get to, and boxes that include all those next to it.
struct Corral<const N: usize> {
    inside: Bitboard<N>,
    barrier: Bitboard<N>,
}

/// The only boxes that a search for a solution has to move: a corral's fence, or else all.
#[inline]
pub fn boxes_to_move<const N: usize>(rules: &Rules<N>, position: &Position<N>) -> Bitboard<N> {
    pi_corral_barrier(rules, position, rules.targets).unwrap_or(position.boxes)
}

/// Boxes such that, if the position has a solution, a shortest one starts by moving one of them.
///
/// Take an unfinished corral whose fence can only be pushed inwards, by pushes that the player can
/// make now. Every solution has a first push of that fence, and nothing before it uses the inside,
/// so that push can be moved to the front. A corral is unfinished if a box of its fence is off the
/// goals, or one of the goals `to_fill` is inside it.
#[inline]
pub fn pi_corral_barrier<const N: usize>(
    rules: &Rules<N>,
    position: &Position<N>,
    to_fill: Bitboard<N>,
) -> Option<Bitboard<N>> {
    if rules.search_direction == SearchDirection::Backward {
        return None;
    }
    let grid = &*rules.grid;
    let (mut unseen, mut best) = (position.closed(grid), (usize::MAX, None));
    while let Some(cell) = unseen.first().filter(|_| best.0 > 1) {
        let inside = grid.flood(Bitboard::only(cell), unseen);
        let mut corral = Corral { inside, barrier: grid.around(inside) & position.boxes };
        let pushes = corral.grow(rules, position);
        let is_finished = corral.barrier.is_within(rules.targets) && !corral.inside.meets(to_fill);
        if let Some(pushes) = pushes.filter(|&pushes| pushes < best.0 && !is_finished) {
            best = (pushes, Some(corral.barrier));
        }
        // A part that was taken in might do better by itself, but seldom by enough to pay.
        unseen -= corral.inside;
    }
    best.1
}

impl<const N: usize> Corral<N> {
    /// Takes in boxes and closed floor until every first push of the fence goes inwards and can be
    /// made now, and counts those pushes. `None`: the player can push the fence some other way.
    fn grow(&mut self, rules: &Rules<N>, position: &Position<N>) -> Option<usize> {
        let grid = &*rules.grid;
        let closed = position.closed(grid);
        loop {
            let open = grid.floor - self.barrier;
            let (mut pushes, mut blockers) = (0, Bitboard::EMPTY);
            for direction in Direction::ALL {
                let back = direction.opposite();
                let some_day = self.barrier & rules.movable(open, open - self.inside, direction);
                let now = some_day & grid.before(position.region, back);
                let inward = now & grid.before(self.inside, direction);
                let outward = now & grid.before(position.region, direction);
                let is_fatal = |from| rules.freezes(self.barrier, rules.step(from, direction));
                if !outward.into_iter().all(is_fatal) {
                    return None;
                }
                pushes += inward.len();
                blockers |= grid.before(some_day - now, direction);
                blockers |= grid.before(now - inward - outward, back);
            }
            if blockers.is_empty() {
                return Some(pushes);
            }
            self.inside = grid.flood(self.inside | (blockers & closed), closed);
            self.barrier |= (blockers | grid.around(self.inside)) & position.boxes;
        }
    }
}
