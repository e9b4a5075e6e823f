//! The push count for every place that the target could have.

use super::a_star::AStar;
use crate::board::{Square, SquareSet};

const UNREACHABLE: u32 = u32::MAX;

/// For a board with one box, decoration aside: the fewest pushes that take it to each square.
pub struct PushMap {
    width: usize,
    pushes: Vec<u32>,
}

impl PushMap {
    /// For a box that starts on `start`, with the playable area to itself.
    pub fn new(playable_area: &SquareSet, player: Square, start: Square) -> Self {
        let mut floor = playable_area.clone();
        floor.insert(start);
        let width = floor.width();
        let mut map = Self { width, pushes: vec![UNREACHABLE; width * floor.height()] };
        map.lower(start, 0);
        let mut search = AStar::default();
        search.restart(&floor, player, start, start);
        while let Some(square) = search.next() {
            map.lower(square, search.route_length(square));
        }
        map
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
