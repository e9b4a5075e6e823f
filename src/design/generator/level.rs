//! From a way through a room to a tidy level with its solution.

use super::Order;
use super::frame::Frame;
use super::pulls::Position;
use super::room::Room;
use crate::board::{Board, Push, Square, SquareSet, Tile};
use crate::design::Difficulty;
use crate::solver::{Bitboard, BoardFacts, Budget, Known, Objective, Search, Task, Verdict};

/// A budget in nodes gives the same solution on every run.
const NODES_FOR_MOVES: u64 = 30_000;

#[derive(Clone, Debug)]
pub struct Level {
    pub board: Board,
    /// A solution with the fewest pushes.
    pub solution: Vec<Push>,
    /// The difficulty is estimated only where that is the aim.
    pub(super) difficulty: Option<Difficulty>,
    pub(super) blank_lines: usize,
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
        // Standing behind the first push would give it away, and a target is easier seen bare.
        let is_plain = |&at: &Square| at != solution[0].behind();
        let player = squares(way[0].region - room.targets).find(is_plain);
        let player = player.unwrap_or(solution[0].behind());
        let with_decoration = |cells| {
            squares(cells).chain(order.room.iter().flat_map(|given| given.decoration())).collect()
        };
        let on = |floor| {
            Board::new(floor, player, with_decoration(way[0].boxes), with_decoration(room.targets))
        };
        let board = if let Some(given) = &order.room {
            on(given.floor.clone())
        } else {
            let mut floor = SquareSet::new(order.width, order.height);
            floor.extend(squares(room.floor));
            without_nooks(on(floor), &solution, order)
        };
        let blank_lines = frame.blank_lines(board.room().iter().map(|at| frame.cell(at)).collect());
        Self { board, solution, difficulty: None, blank_lines, merit }
    }

    pub(super) fn estimate(&mut self) -> Difficulty {
        *self
            .difficulty
            .insert(Difficulty::of(&BoardFacts::new(self.board.clone()), &self.solution))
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
/// to, each with its image. Other spare floor stays, to mislead.
fn without_nooks(mut board: Board, solution: &[Push], order: &Order) -> Board {
    let needed = board.trodden_in(solution);
    let playable = board.playable_area();
    let useless = |board: &Board| {
        let floor = board.floor();
        let exits =
            |at: Square| at.neighbours().into_iter().filter(|&next| floor.contains(next)).count();
        let is_spare = |at| board.tile(at) == Tile::Floor && !needed.contains(at);
        let is_useless = |at| is_spare(at) && (exits(at) <= 1 || !playable.contains(at));
        floor.iter().find(|&at| is_useless(at) && is_useless(order.image(at)))
    };
    while let Some(square) = useless(&board) {
        board = board.with_walls([square, order.image(square)]);
    }
    board
}
