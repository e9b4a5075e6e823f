//! PI-corral pruning: pushes that have to be made some time may as well be made now.
//!
//! A corral is floor that the player cannot get to, and its barrier is the boxes next to it. It is a
//! PI-corral (player, inward) if the barrier can only be pushed into it, by pushes that the player
//! can make now.
//!
//! ```text
//! .B.T...    The lower box closes a corral of three squares, and can only be pushed into it. Moving
//! .S.####    the upper box changes nothing about that push, so only that push is searched.
//! ..B..T#
//! ```

use crate::board::Direction;
use crate::solver::many_boxes::state_space::{Bitboard, Position, Rules, SearchDirection};

/// Floor that the player cannot get to, and boxes that include all those next to it.
struct Corral<const N: usize> {
    inside: Bitboard<N>,
    barrier: Bitboard<N>,
}

/// The only boxes that a search for a solution has to move: a PI-corral's barrier, or else all.
#[inline]
pub fn boxes_to_move<const N: usize>(rules: &Rules<N>, position: &Position<N>) -> Bitboard<N> {
    pi_corral_barrier(rules, position, rules.targets).unwrap_or(position.boxes)
}

/// Boxes such that, if the position has a solution, a shortest one starts by moving one of them.
///
/// A PI-corral is unfinished if a box of its barrier is off target, or one of the targets `to_fill`
/// is inside it. Then every solution has a first push of that barrier. Nothing before that push uses
/// the inside, so it can be moved to the front. Of several, the one with the fewest pushes is taken.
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
    let mut unseen = position.closed(grid);
    let mut best = None;
    let mut fewest_pushes = usize::MAX;
    while let Some(cell) = unseen.first().filter(|_| fewest_pushes > 1) {
        let inside = grid.flood(Bitboard::only(cell), unseen);
        let mut corral = Corral { inside, barrier: grid.around(inside) & position.boxes };
        let pushes = corral.grow(rules, position);
        let is_finished = corral.barrier.is_within(rules.targets) && !corral.inside.meets(to_fill);
        if let Some(pushes) = pushes.filter(|&pushes| pushes < fewest_pushes && !is_finished) {
            (best, fewest_pushes) = (Some(corral.barrier), pushes);
        }
        // A corral that this one took in is not tried alone: that seldom prunes enough to pay.
        unseen -= corral.inside;
    }
    best
}

impl<const N: usize> Corral<N> {
    /// Takes in boxes and closed floor until every first push of the barrier goes inwards and can be
    /// made now, and counts those pushes. `None`: the player can push the barrier some other way.
    fn grow(&mut self, rules: &Rules<N>, position: &Position<N>) -> Option<usize> {
        let grid = &*rules.grid;
        let closed = position.closed(grid);
        loop {
            let open = grid.floor - self.barrier;
            let mut pushes = 0;
            let mut blockers = Bitboard::EMPTY;
            for direction in Direction::ALL {
                let back = direction.opposite();
                let ever = self.barrier & rules.movable(open, open - self.inside, direction);
                let now = ever & grid.before(position.region, back);
                let inward = now & grid.before(self.inside, direction);
                let outward = now & grid.before(position.region, direction);
                let is_fatal = |from| rules.freezes(self.barrier, rules.step(from, direction));
                if !outward.into_iter().all(is_fatal) {
                    return None;
                }
                pushes += inward.len();
                // Where the player would have to stand, and where a box would go that is not inside.
                blockers |= grid.before(ever - now, direction);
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
