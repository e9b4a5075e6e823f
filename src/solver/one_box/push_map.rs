//! The push count for every place that the target could have.

use super::a_star::AStar;
use crate::board::{Board, Square};

const UNREACHABLE: u32 = u32::MAX;

/// For a board with one box, decoration aside: the fewest pushes that take it to each square.
pub struct PushMap {
    width: usize,
    pushes: Vec<u32>,
}

impl PushMap {
    /// `None` unless the board has one box, decoration aside.
    pub fn new(board: &Board) -> Option<Self> {
        let mut floor = board.playable_area();
        let in_play = |&&square: &&Square| {
            board.boxes().len() == 1 || floor.contains(square) || !board.has_target(square)
        };
        let mut boxes = board.boxes().iter().filter(in_play);
        let (Some(&start), None) = (boxes.next(), boxes.next()) else { return None };
        floor.insert(start);

        let width = board.width();
        let mut map = Self { width, pushes: vec![UNREACHABLE; width * board.height()] };
        map.lower(start, 0);
        let mut search = AStar::default();
        search.restart(&floor, board.player(), start, start);
        while let Some(square) = search.next() {
            map.lower(square, search.route_length(square));
        }
        Some(map)
    }

    /// The push count with the target on this square, unless that is unsolvable.
    pub fn pushes_to(&self, square: Square) -> Option<usize> {
        let pushes = *self.pushes.get(square.index(self.width))?;
        (usize::from(square.column) < self.width && pushes != UNREACHABLE)
            .then_some(pushes as usize)
    }

    fn lower(&mut self, square: Square, pushes: usize) {
        let least = &mut self.pushes[square.index(self.width)];
        *least = (pushes as u32).min(*least);
    }
}
