//! From a way through a room to a tidy level with its solution.

use super::Order;
use super::pulls::Position;
use super::room::{Frame, Room};
use crate::board::{Board, Push, Square, SquareSet, Tile};
use crate::solver::{Bitboard, BoardFacts, Budget, Known, Objective, Search, Task, Verdict};

/// A budget in nodes gives the same solution on every run.
const NODES_FOR_MOVES: u64 = 30_000;

#[derive(Clone, Debug)]
pub struct Level {
    pub board: Board,
    /// It has the fewest pushes.
    pub solution: Vec<Push>,
    pub(super) merit: f64,
}

impl Level {
    /// `way` leads from the start to a solved position, a push at a time.
    pub(super) fn new<const N: usize>(
        order: &Order,
        frame: &Frame<N>,
        room: Room<N>,
        way: &[Position<N>],
        merit: f64,
    ) -> Self {
        let squares = |cells: Bitboard<N>| cells.into_iter().map(|cell| frame.square(cell));
        let first = |cells| squares(cells).next().expect("one box has moved");
        let push = |[before, after]: &[Position<N>; 2]| {
            let from = first(before.boxes - after.boxes);
            let to = first(after.boxes - before.boxes);
            Push { from, direction: from.toward(to).iter().next().expect("they differ") }
        };
        let solution: Vec<Push> = way.array_windows().map(push).collect();
        let mut floor = SquareSet::new(order.width, order.height);
        floor.extend(squares(room.floor));
        // Standing behind the first push would give it away, and a target is easier seen bare.
        let is_plain = |&at: &Square| at != solution[0].behind();
        let player = squares(way[0].region - room.targets).find(is_plain);
        let player = player.unwrap_or(solution[0].behind());
        let board = Board::new(
            floor,
            player,
            squares(way[0].boxes).collect(),
            squares(room.targets).collect(),
        );
        Self { board: without_nooks(board, &solution), solution, merit }
    }

    pub(super) fn with_fewer_moves(self) -> Self {
        let facts = BoardFacts::new(self.board.clone());
        let known = Known::from(Verdict::Optimal(self.solution.clone()));
        let objective = Objective::PUSHES_MOVES;
        let mut search = Search::new(Task { objective, known: Some(&known), ..Task::new(&facts) });
        search.run(Budget { nodes: Some(NODES_FOR_MOVES), ..Budget::default() });
        let solution = search.known().solution(objective).map_or(self.solution, <[_]>::to_vec);
        Self { solution, ..self }
    }
}

/// Walls in the nooks that the solution has no use for, and the floor that the player can never get
/// to. Other spare floor stays, to mislead.
fn without_nooks(mut board: Board, solution: &[Push]) -> Board {
    let needed = board.trodden_in(solution);
    let playable = board.playable_area();
    let useless = |board: &Board| {
        let floor = board.floor();
        let exits =
            |at: Square| at.neighbours().into_iter().filter(|&next| floor.contains(next)).count();
        let mut spare =
            floor.iter().filter(|&at| board.tile(at) == Tile::Floor && !needed.contains(at));
        spare.find(|&at| exits(at) <= 1 || !playable.contains(at))
    };
    while let Some(square) = useless(&board) {
        board = board.with_walls([square]);
    }
    board
}
