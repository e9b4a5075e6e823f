//! Corral pruning: pushes that have to be made some time may as well be made now.

use crate::board::Direction;
use crate::solver::many_boxes::puzzle::{Bits, Course, Position, Way};

/// Floor that the player cannot get to, and boxes that include all those next to it.
struct Corral<const N: usize> {
    inside: Bits<N>,
    fence: Bits<N>,
}

/// The only boxes that a search for a solution has to move: a corral's fence, or else all.
#[inline]
pub fn boxes_to_move<const N: usize>(course: &Course<N>, position: &Position<N>) -> Bits<N> {
    corral_fence(course, position, course.goals).unwrap_or(position.boxes)
}

/// Boxes such that, if the position has a solution, a shortest one starts by moving one of them.
///
/// Take an unfinished corral whose fence can only be pushed inwards, by pushes that the player can
/// make now. Every solution has a first push of that fence, and nothing before it uses the inside,
/// so that push can be moved to the front. A corral is unfinished if a box of its fence is off the
/// goals, or one of the goals `to_fill` is inside it.
#[inline]
pub fn corral_fence<const N: usize>(
    course: &Course<N>,
    position: &Position<N>,
    to_fill: Bits<N>,
) -> Option<Bits<N>> {
    if course.way == Way::Backward {
        return None;
    }
    let grid = &*course.grid;
    let (mut unseen, mut best) = (position.closed(grid), (usize::MAX, None));
    while let Some(cell) = unseen.first().filter(|_| best.0 > 1) {
        let inside = grid.flood(Bits::only(cell), unseen);
        let mut corral = Corral { inside, fence: grid.around(inside) & position.boxes };
        let pushes = corral.grow(course, position);
        let is_finished = corral.fence.is_within(course.goals) && !corral.inside.meets(to_fill);
        if let Some(pushes) = pushes.filter(|&pushes| pushes < best.0 && !is_finished) {
            best = (pushes, Some(corral.fence));
        }
        // A part that was taken in might do better by itself, but seldom by enough to pay.
        unseen -= corral.inside;
    }
    best.1
}

impl<const N: usize> Corral<N> {
    /// Takes in boxes and closed floor until every first push of the fence goes inwards and can be
    /// made now, and counts those pushes. `None`: the player can push the fence some other way.
    fn grow(&mut self, course: &Course<N>, position: &Position<N>) -> Option<usize> {
        let grid = &*course.grid;
        let closed = position.closed(grid);
        loop {
            let open = grid.floor - self.fence;
            let (mut pushes, mut blockers) = (0, Bits::EMPTY);
            for direction in Direction::ALL {
                let back = direction.opposite();
                let some_day = self.fence & course.movable(open, open - self.inside, direction);
                let now = some_day & grid.before(position.region, back);
                let inward = now & grid.before(self.inside, direction);
                let outward = now & grid.before(position.region, direction);
                let is_fatal = |from| course.freezes(self.fence, course.step(from, direction));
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
            self.fence |= (blockers | grid.around(self.inside)) & position.boxes;
        }
    }
}
