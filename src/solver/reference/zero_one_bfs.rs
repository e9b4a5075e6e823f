//! A search over every place of the player and the box, where a step costs 0 and a push 1.
//!
//! Steps join the front of the queue and pushes the back, so it stays sorted by pushes.

use std::collections::VecDeque;

use super::{Parents, Position, pushes_to};
use crate::board::{Board, Direction, Push};

pub fn solve(board: &Board) -> Option<Vec<Push>> {
    let start = Position { player: board.player(), the_box: board.boxes()[0] };
    let mut parents = Parents::default();
    let mut queue = VecDeque::from([(start, None)]);
    while let Some((position, parent)) = queue.pop_front() {
        if parents.contains_key(&position) {
            continue;
        }
        parents.insert(position, parent);
        if board.has_target(position.the_box) {
            return Some(pushes_to(position, &parents));
        }
        for direction in Direction::ALL {
            let player = position.player.step(direction);
            let beyond = player.step(direction);
            if player != position.the_box && board.floor().contains(player) {
                queue.push_front((Position { player, ..position }, Some(position)));
            } else if player == position.the_box && board.floor().contains(beyond) {
                queue.push_back((Position { player, the_box: beyond }, Some(position)));
            }
        }
    }
    None
}
