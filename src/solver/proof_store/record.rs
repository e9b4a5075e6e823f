//! A board together with what is known of it.

use std::sync::Arc;

use super::overlay::Displacement;
use crate::board::{Board, Push, Square, SquareSet};
use crate::solver::{Known, Ranking};

pub struct Record {
    /// The board without its decoration.
    pub board: Arc<Board>,
    pub known: Arc<Known>,
    pub(super) displacement: Displacement,
    pub(super) walkable: SquareSet,
}

impl Record {
    pub fn new(board: Arc<Board>, known: Arc<Known>) -> Self {
        Self { displacement: Displacement::of(&board), walkable: board.walkable(), board, known }
    }

    /// Equal for any two boards that have a solution in common, turned or not.
    pub fn family(&self) -> u64 {
        self.displacement.hash
    }

    /// The best solution under each objective.
    pub fn solutions(&self) -> impl Iterator<Item = &[Push]> {
        let counted = Ranking::BOTH.into_iter().filter_map(|ranking| self.known.moves(ranking));
        counted.map(|bounds| &*bounds.solution).chain(self.known.verdict.solution())
    }

    pub(super) fn bytes(&self) -> usize {
        let squares =
            2 * self.board.floor().bytes() + 2 * size_of_val::<[Square]>(self.board.boxes());
        let pushes =
            self.solutions().chain(self.known.near_miss.as_deref()).map(size_of_val).sum::<usize>();
        size_of::<(Self, Board, Known)>() + squares + pushes
    }
}
