//! Fills in the player's walks between pushes.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Board, Direction, Move, Push, Square, SquareSet};

impl Board {
    /// The LURD moves that make these pushes in turn, each after a shortest walk.
    ///
    /// Walks can be quadratic in the board, so this gives up, with `None`, once it has looked at
    /// about `effort` squares.
    ///
    /// # Panics
    /// If the player cannot get to a push.
    pub fn moves_within(&self, pushes: &[Push], mut effort: usize) -> Option<String> {
        let mut free = self.floor.clone();
        self.boxes.iter().for_each(|&square| free.remove(square));
        let mut player = self.player;
        let mut moves = String::new();
        for &push in pushes {
            walk(&free, player, push.behind(), &mut effort, &mut moves)?;
            moves.push(Move { direction: push.direction, pushes: true }.letter());
            free.insert(push.from);
            free.remove(push.to());
            player = push.from;
        }
        Some(moves)
    }

    /// [`Self::moves_within`], whatever it takes.
    pub fn moves(&self, pushes: &[Push]) -> String {
        self.moves_within(pushes, usize::MAX).expect("the effort is unlimited")
    }
}

fn walk(
    free: &SquareSet,
    from: Square,
    to: Square,
    effort: &mut usize,
    moves: &mut String,
) -> Option<()> {
    let mut onward = FxHashMap::from_iter([(to, Direction::Left)]);
    let mut queue = VecDeque::from([to]);
    while !onward.contains_key(&from) {
        *effort = effort.checked_sub(1)?;
        let square = queue.pop_front().expect("the player can get to every push");
        for direction in Direction::ALL {
            let next = square.step(direction);
            if free.contains(next) && !onward.contains_key(&next) {
                onward.insert(next, direction.opposite());
                queue.push_back(next);
            }
        }
    }
    let mut square = from;
    while square != to {
        let direction = onward[&square];
        moves.push(Move { direction, pushes: false }.letter());
        square = square.step(direction);
    }
    Some(())
}
