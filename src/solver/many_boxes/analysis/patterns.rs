//! Deadlock patterns: a few boxes that are in no solution, even with the board to themselves.
//!
//! ```text
//! T.......T    Neither box is frozen, and each could reach a target alone. But together they can
//! ..#####..    only be pushed towards each other.
//! S.B...B..
//! ..#####..
//! ```

use crate::solver::many_boxes::state_space::{Bitboard, Cell, Position, Rules};

/// All the patterns of up to some number of boxes, filed under each step that can make them.
#[derive(Clone, Default)]
pub struct Patterns<const N: usize> {
    /// For each search direction, a list for each [`arrival`].
    lists: [Vec<Vec<Bitboard<N>>>; 2],
    entries: usize,
}

/// A number for a box's cell and the side of it that the player is on, which together tell the last step.
#[inline]
fn arrival(moved: Cell, player: Cell) -> usize {
    4 * moved + 2 * usize::from(player > moved) + usize::from(player.abs_diff(moved) == 1)
}

impl<const N: usize> Patterns<N> {
    pub fn new(cells: usize) -> Self {
        Self { lists: std::array::from_fn(|_| vec![Vec::new(); 4 * cells]), entries: 0 }
    }

    /// Whether the step that has left a box and the player on these cells has made a pattern.
    #[inline]
    pub fn is_made(&self, rules: &Rules<N>, boxes: Bitboard<N>, moved: Cell, player: Cell) -> bool {
        let list = &self.lists[rules.search_direction as usize][arrival(moved, player)];
        list.iter().any(|pattern| pattern.is_within(boxes))
    }

    /// Adds a pattern for the searches whose steps the `reverse` rules undo.
    pub fn add(&mut self, reverse: &Rules<N>, pattern: &Position<N>) {
        let lists = &mut self.lists[reverse.search_direction.opposite() as usize];
        let mut steps = Vec::new();
        reverse.list_steps(pattern, pattern.boxes, &mut steps);
        self.entries += steps.len();
        for step in steps {
            lists[arrival(step.from, reverse.player_before(step))].push(pattern.boxes);
        }
    }

    pub fn bytes(&self) -> usize {
        // A list may be twice as long as what it holds.
        2 * size_of_val(&*self.lists[0]) + 2 * self.entries * size_of::<Bitboard<N>>()
    }
}
