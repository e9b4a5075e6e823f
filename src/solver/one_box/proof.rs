//! The proof for one box. Its potential is the pushes from the start, taken negatively.

use std::collections::VecDeque;

use super::Articulations;
use crate::board::{Board, Direction, Push, Square};
use crate::solver::proof::{Proof, StateValue};

/// The board must be without decoration.
pub fn proof(board: &Board) -> Proof {
    let start = board.boxes()[0];
    let walkable = board.walkable();
    let mut articulations = Articulations::new(board.floor());
    // For each direction, the squares where the player has been ready to push the box that way.
    let mut seen = Direction::ALL.map(|_| board.no_squares());
    let behind = |square: Square, ready: Direction| square.step(ready.opposite());
    let first =
        Direction::ALL.into_iter().find(|&direction| walkable.contains(behind(start, direction)));
    let mut queue = VecDeque::from_iter(first.map(|ready| (start, ready, 0)));
    let mut potential = Vec::new();
    while let Some((square, ready, pushes)) = queue.pop_front() {
        if seen[ready as usize].contains(square) {
            continue;
        }
        potential.push(StateValue { square, player: behind(square, ready), value: -pushes });
        for direction in Direction::ALL {
            if board.floor().contains(behind(square, direction))
                && articulations.can_turn(square, ready, direction)
            {
                seen[direction as usize].insert(square);
                let to = Push { from: square, direction }.to();
                queue.extend(board.floor().contains(to).then_some((to, direction, pushes + 1)));
            }
        }
    }
    Proof { scale: 1, potential, ..Proof::default() }
}
