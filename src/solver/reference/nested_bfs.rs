//! A breadth-first search over pushes, with another inside it for where the player can walk.

use std::collections::VecDeque;

use super::{Parents, Position, pushes_to};
use crate::board::{Board, Direction, Push, SquareSet};

pub fn solve(board: &Board) -> Option<Vec<Push>> {
    let start = Position { player: board.player(), the_box: board.boxes()[0] };
    let mut parents = Parents::from_iter([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(position) = queue.pop_front() {
        if board.has_target(position.the_box) {
            return Some(pushes_to(position, &parents));
        }
        let walkable = walkable(board, position);
        for direction in Direction::ALL {
            let push = Push { from: position.the_box, direction };
            let next = Position { player: push.from, the_box: push.to() };
            let is_legal = walkable.contains(push.behind()) && board.floor().contains(push.to());
            if is_legal && !parents.contains_key(&next) {
                parents.insert(next, Some(position));
                queue.push_back(next);
            }
        }
    }
    None
}

fn walkable(board: &Board, Position { player, the_box }: Position) -> SquareSet {
    let mut reached = board.no_squares();
    reached.insert(player);
    let mut queue = VecDeque::from([player]);
    while let Some(square) = queue.pop_front() {
        for next in square.neighbours() {
            if board.floor().contains(next) && next != the_box && reached.insert(next) {
                queue.push_back(next);
            }
        }
    }
    reached
}
