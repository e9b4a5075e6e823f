//! Where a lone box can go from any of many squares, and where it can have come from.

use std::collections::VecDeque;

use super::Articulations;
use crate::board::{Direction, Push, Square, SquareSet};

/// A set of pushes, closed under "comes next" or under "came before".
pub struct Reach {
    /// The pushes, as a set of squares for each direction.
    pushes: [SquareSet; 4],
    /// The squares that the box stands on at either end of them, and those it was seeded with.
    squares: SquareSet,
}

impl Reach {
    /// All that can follow when a box starts on each square, with the player ready to push it in
    /// the direction given, or anywhere at all.
    pub fn forward(
        articulations: &mut Articulations,
        floor: &SquareSet,
        starts: impl IntoIterator<Item = (Square, Option<Direction>)>,
    ) -> Self {
        let mut reach = Self::empty(floor);
        let mut pending = Vec::from_iter(starts);
        while let Some((from, ready)) = pending.pop() {
            reach.squares.insert(from);
            for direction in Direction::ALL {
                let push = Push { from, direction };
                if !reach.has_push(push) && articulations.can_push(push, ready) {
                    reach.pushes[direction as usize].insert(from);
                    pending.push((push.to(), Some(direction)));
                }
            }
        }
        reach
    }

    /// All that can lead a box to a target. Each square is reported once, with the fewest pushes
    /// from there to any target.
    pub fn backward(
        articulations: &mut Articulations,
        floor: &SquareSet,
        targets: &[Square],
        mut report: impl FnMut(Square, usize),
    ) -> Self {
        let mut reach = Self::empty(floor);
        let mut queue: VecDeque<_> = targets.iter().map(|&target| (target, None, 0u32)).collect();
        while let Some((square, next, distance)) = queue.pop_front() {
            if reach.squares.insert(square) {
                report(square, distance as usize);
            }
            for direction in Direction::ALL {
                let push = Push { from: square.step(direction.opposite()), direction };
                if floor.contains(push.from)
                    && floor.contains(push.behind())
                    && !reach.has_push(push)
                    && next.is_none_or(|next| articulations.can_turn(square, direction, next))
                {
                    reach.pushes[direction as usize].insert(push.from);
                    queue.push_back((push.from, Some(direction), distance + 1));
                }
            }
        }
        reach
    }

    pub fn has_push(&self, push: Push) -> bool {
        self.pushes[push.direction as usize].contains(push.from)
    }

    pub fn squares(&self) -> &SquareSet {
        &self.squares
    }

    fn empty(floor: &SquareSet) -> Self {
        let squares = SquareSet::new(floor.width(), floor.height());
        Self { pushes: Direction::ALL.map(|_| squares.clone()), squares }
    }
}
