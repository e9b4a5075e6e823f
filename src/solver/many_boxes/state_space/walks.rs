//! Steps with the walks that lead to them, for the searches in which moves count.

use super::{Bitboard, Cell, Key, Position, Rules, SearchDirection, StateSpace, Step};
use crate::board::{Direction, Push, Score};

/// A shortest walk, and the step at its end.
#[derive(Clone, Copy)]
pub struct Walk {
    pub step: Step,
    pub score: Score,
}

impl<const N: usize> Rules<N> {
    /// The boxes after a step, with the player on the very cell where it ends.
    #[inline]
    pub fn key_after(&self, key: &Key<N>, step: Step) -> Key<N> {
        Key { boxes: key.boxes.without(step.from).with(step.to), player: self.player_after(step) }
    }

    /// Replaces the list with every step of a position for a player on this cell, the nearest first.
    pub fn list_walks(&self, position: &Position<N>, player: Cell, walks: &mut Vec<Walk>) {
        walks.clear();
        let grid = &*self.grid;
        let open = self.grid.floor - position.boxes;
        let towards_box = |direction: Direction| match self.search_direction {
            SearchDirection::Forward => direction,
            SearchDirection::Backward => direction.opposite(),
        };
        let stands = Direction::ALL.map(|direction| {
            grid.before(
                position.boxes & self.movable(open, position.region, direction),
                towards_box(direction),
            )
        });
        let mut wanted = stands[0] | stands[1] | stands[2] | stands[3];
        let mut front = Bitboard::only(player);
        let mut unseen = position.region.without(player);
        let mut length = 0;
        while !wanted.is_empty() {
            for cell in front & wanted {
                for direction in Direction::ALL {
                    if stands[direction as usize].contains(cell) {
                        let step = self.step(grid.next(cell, towards_box(direction)), direction);
                        walks.push(Walk { step, score: Score::of_push_after(length) });
                    }
                }
            }
            wanted -= front;
            front = grid.around(front) & unseen;
            unseen -= front;
            length += 1;
        }
    }
}

impl<const N: usize> StateSpace<N> {
    /// The shortest walk and step that lead from a position to some mirror image of the next, given
    /// by its exact key.
    pub fn walk_between(
        &self,
        search_direction: SearchDirection,
        key: &Key<N>,
        next: &Key<N>,
    ) -> Walk {
        let rules = self.rules(search_direction);
        let leads_there = |step| self.symmetries.exact_key(&rules.key_after(key, step)) == *next;
        self.first_walk(rules, key, leads_there).expect("the keys are a step apart")
    }

    /// The start and the position after each push, with the player's very cell and the score so far.
    pub fn replay(&self, pushes: &[Push]) -> Vec<(Key<N>, Score)> {
        let rules = self.rules(SearchDirection::Forward);
        let mut played = vec![(self.start, Score::default())];
        for wanted in pushes.iter().map(|&push| self.step(push)) {
            let (key, score) = played[played.len() - 1];
            let walk = self
                .first_walk(rules, &key, |step| step == wanted)
                .expect("the pushes can be made");
            played.push((rules.key_after(&key, wanted), score + walk.score));
        }
        played
    }

    fn first_walk(
        &self,
        rules: &Rules<N>,
        key: &Key<N>,
        is_wanted: impl Fn(Step) -> bool,
    ) -> Option<Walk> {
        let mut walks = Vec::new();
        rules.list_walks(&key.position(&self.grid), key.player, &mut walks);
        walks.into_iter().find(|walk| is_wanted(walk.step))
    }
}
