//! The moves behind a click in play: a walk, or one box's way to a square.

use crate::board::{Board, Square, Squares};
use crate::solver::{BoardFacts, Budget, Objective, Search, Task, WALK_EFFORT};

/// A click must be answered at once. Past this the route has the fewest pushes, but perhaps more moves.
const NODES_FOR_MOVES: u64 = 500_000;

/// Takes one box to a square in the fewest pushes and then the fewest moves, and moves no other.
pub fn of_box(board: &Board, from: Square, to: Square) -> Option<String> {
    let facts = alone(board, from, to)?;
    let objective = Objective::PUSHES_MOVES;
    let mut search = Search::new(Task { objective, ..Task::unexplained(&facts) });
    search.run(Budget { nodes: Some(NODES_FOR_MOVES), ..Budget::default() });
    facts.board().moves_within(search.known().solution(objective)?, WALK_EFFORT)
}

/// The other squares to which a box has a route.
pub fn reach(board: &Board, from: Square) -> Vec<Square> {
    let facts = alone(board, from, from);
    let Some(pushes) = facts.as_ref().and_then(BoardFacts::push_map) else { return Vec::new() };
    board.floor().iter().filter(|&to| to != from && pushes.pushes_to(to).is_some()).collect()
}

/// The puzzle of taking a box to a square, with the other boxes as walls.
fn alone(board: &Board, from: Square, to: Square) -> Option<BoardFacts> {
    let others: Squares = board.boxes().iter().copied().filter(|&other| other != from).collect();
    let floor = board.floor().without(&others);
    let only = |square| Squares::from_slice(&[square]);
    (board.has_box(from) && floor.contains(to))
        .then(|| BoardFacts::new(Board::new(floor, board.player(), only(from), only(to))))
}
