//! The small edits that are tried on a board.

use std::fmt;

use crate::board::{Board, Square, Squares, Symmetry, Tile};
use crate::solver::BoardFacts;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    AddWall(Square),
    RemoveWall(Square),
    MoveWall { from: Square, to: Square },
    MoveBox { from: Square, to: Square },
    MoveTarget { from: Square, to: Square },
    MovePlayer(Square),
}

impl Change {
    /// The wall that could be added on a square or removed from it, if the square is within the level.
    pub fn of_wall_at(board: &Board, square: Square) -> Option<Self> {
        let outside = board.outside();
        match board.tile(square) {
            Tile::Floor if !outside.contains(square) => Some(Self::AddWall(square)),
            Tile::Wall if board.inner_walls().contains(square) => Some(Self::RemoveWall(square)),
            _ => None,
        }
    }

    /// The moves of a box to each free square from which it could still reach a target.
    pub(super) fn box_moves(facts: &BoardFacts, from: Square) -> impl Iterator<Item = Self> {
        let free = free_squares(facts.board()).filter(|&to| !facts.is_dead_square(to));
        free.map(move |to| Self::MoveBox { from, to })
    }

    pub(super) fn target_moves(board: &Board, from: Square) -> impl Iterator<Item = Self> {
        free_squares(board).map(move |to| Self::MoveTarget { from, to })
    }

    /// The moves of the player to the nearest square of each region that it cannot walk to.
    pub(super) fn player_moves(board: &Board) -> Vec<Self> {
        let free = board.floor().without(board.boxes());
        let beside_boxes = board.boxes().iter().flat_map(|square| square.neighbours());
        let mut squares: Vec<Square> = beside_boxes.filter(|&next| free.contains(next)).collect();
        squares.sort_by_key(|&square| (board.has_target(square), square.distance(board.player())));
        let mut covered = board.walkable();
        squares.retain(|&square| {
            let is_new = !covered.contains(square);
            if is_new {
                covered.extend(free.connected_to([square]).iter());
            }
            is_new
        });
        squares.into_iter().map(Self::MovePlayer).collect()
    }

    /// How many steps it moves a box or a target.
    pub(super) fn distance(self) -> usize {
        match self {
            Self::MoveBox { from, to } | Self::MoveTarget { from, to } => from.distance(to),
            _ => 0,
        }
    }

    pub fn applied_to(self, board: &Board) -> Board {
        let mut floor = board.floor().clone();
        let mut player = board.player();
        let mut boxes = Squares::from(board.boxes());
        let mut targets = Squares::from(board.targets());
        let shift = |pieces: &mut Squares, from, to| {
            pieces.iter_mut().filter(|at| **at == from).for_each(|at| *at = to)
        };
        match self {
            Self::AddWall(square) => floor.remove(square),
            Self::RemoveWall(square) => floor.extend([square]),
            Self::MoveWall { from, to } => {
                floor.insert(from);
                floor.remove(to);
            }
            Self::MoveBox { from, to } => shift(&mut boxes, from, to),
            Self::MoveTarget { from, to } => shift(&mut targets, from, to),
            Self::MovePlayer(to) => player = to,
        }
        Board::new(floor, player, boxes, targets)
    }

    /// The squares of a board whose tiles it changes.
    pub(super) fn squares(self, board: &Board) -> Squares {
        match self {
            Self::AddWall(at) | Self::RemoveWall(at) => Squares::from_slice(&[at]),
            Self::MoveWall { from, to }
            | Self::MoveBox { from, to }
            | Self::MoveTarget { from, to } => Squares::from_slice(&[from, to]),
            Self::MovePlayer(to) => Squares::from_slice(&[board.player(), to]),
        }
    }

    /// The same change on the other side of a symmetric board.
    pub(super) fn image(self, symmetry: Symmetry, board: &Board) -> Self {
        let map = |square| symmetry.square(square, board.width(), board.height());
        match self {
            Self::AddWall(at) => Self::AddWall(map(at)),
            Self::RemoveWall(at) => Self::RemoveWall(map(at)),
            Self::MoveWall { from, to } => Self::MoveWall { from: map(from), to: map(to) },
            Self::MoveBox { from, to } => Self::MoveBox { from: map(from), to: map(to) },
            Self::MoveTarget { from, to } => Self::MoveTarget { from: map(from), to: map(to) },
            Self::MovePlayer(to) => Self::MovePlayer(map(to)),
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AddWall(at) => write!(f, "Add a wall ({at})"),
            Self::RemoveWall(at) => write!(f, "Remove this wall ({at})"),
            Self::MoveWall { from, to } => write!(f, "Move the wall from {from} to {to}"),
            Self::MoveBox { from, to } => write!(f, "Move the box from {from} to {to}"),
            Self::MoveTarget { from, to } => write!(f, "Move the target from {from} to {to}"),
            Self::MovePlayer(to) => write!(f, "Move the player to {to}"),
        }
    }
}

/// The bare floor of the player's room.
fn free_squares(board: &Board) -> impl Iterator<Item = Square> {
    let squares: Vec<Square> = board.room().iter().collect();
    squares.into_iter().filter(|&square| board.tile(square) == Tile::Floor)
}
