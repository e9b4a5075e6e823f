//! Whether the player can get round a lone box, in constant time on average.
//!
//! The box parts two of its sides exactly when it closes a ring of walls between them. So look at
//! the eight squares around it, which the two sides split into two arcs. The player is cut off if
//! and only if one clump of walls touches both arcs, where walls that meet at a corner belong to
//! one clump and all outside the grid is one wall. A clump is labelled when it first matters, and
//! only once, which keeps a whole search linear.
//!
//! ```text
//! ..#..    .....    On the left, the walls above and below the box both join the outside, so the
//! .SB..    ..#..    box is an articulation point. On the right they are two clumps, and the player
//! ..#..    .SB..    can walk round one.
//!          ..#..
//! ```

use super::ring::Ring;
use crate::board::{Direction, Directions, Push, Square, SquareSet};

const FLOOR: u32 = 0;
const UNLABELLED_WALL: u32 = 1;
const OUTSIDE: u32 = 2;

/// The cells for each pattern of four floor bits.
const FOUR_CELLS: [[u32; 4]; 16] = {
    let mut table = [[UNLABELLED_WALL; 4]; 16];
    let mut cell = 0;
    while cell < 64 {
        if (cell / 4) >> (cell % 4) & 1 == 1 {
            table[cell / 4][cell % 4] = FLOOR;
        }
        cell += 1;
    }
    table
};

/// The floor and walls of a board, in a flat array with a border.
#[derive(Default)]
pub struct Articulations {
    /// `FLOOR`, `UNLABELLED_WALL` or a clump's label.
    cells: Vec<u32>,
    pitch: usize,
    /// Offsets to the eight cells around, clockwise from the left: a side is at twice its number.
    ring: [isize; 8],
    last_label: u32,
    clump: Vec<u32>,
}

impl Articulations {
    pub fn new(floor: &SquareSet) -> Self {
        let mut articulations = Self::default();
        articulations.rebuild(floor);
        articulations
    }

    /// Starts anew with this floor, and reuses its memory.
    pub fn rebuild(&mut self, floor: &SquareSet) {
        self.pitch = floor.width().next_multiple_of(4) + 2;
        let pitch = self.pitch as isize;
        self.ring = [-1, -pitch - 1, -pitch, 1 - pitch, 1, pitch + 1, pitch, pitch - 1];
        self.last_label = OUTSIDE;
        self.cells.clear();
        self.cells.resize(self.pitch * (floor.height() + 2), OUTSIDE);
        for row in 0..floor.height() {
            let cells = &mut self.cells[(row + 1) * self.pitch + 1..][..self.pitch - 2];
            for (cells, &word) in cells.chunks_mut(64).zip(floor.row(row)) {
                let mut bits = word;
                for four in cells.as_chunks_mut().0 {
                    *four = FOUR_CELLS[bits as usize & 15];
                    bits >>= 4;
                }
            }
        }
    }

    /// The size of a table that has an entry at each square's [`Self::index`].
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn index(&self, square: Square) -> usize {
        (usize::from(square.row) + 1) * self.pitch + usize::from(square.column) + 1
    }

    /// Those of the wanted pushes that a player can make who stands ready for the push `ready`.
    #[inline(always)]
    pub fn pushes(&mut self, square: Square, ready: Direction, wanted: Directions) -> Directions {
        let index = self.index(square);
        let ring = self.ring_at(index);
        let mut pushes = ring.pushes_with_space() & wanted;
        for doubtful in (pushes & !ring.nearby_turns(ready)).iter() {
            if self.is_cut(index, ring.walls_either_way(ready, doubtful)) {
                pushes = pushes & !Directions::only(doubtful);
            }
        }
        pushes
    }

    /// Whether a push can be made by a player who is ready for another, or who may stand anywhere.
    pub fn can_push(&mut self, Push { from, direction }: Push, ready: Option<Direction>) -> bool {
        let wanted = Directions::only(direction);
        self.pushes(from, ready.unwrap_or(direction), wanted) == wanted
    }

    /// Whether a player who stands ready to push the box one way can get ready to push it another.
    /// Both places must be floor.
    pub fn can_turn(&mut self, square: Square, one: Direction, other: Direction) -> bool {
        let index = self.index(square);
        !self.is_cut(index, self.ring_at(index).walls_either_way(one, other))
    }

    #[inline(always)]
    fn ring_at(&self, index: usize) -> Ring {
        let row = |middle: usize| &self.cells[middle - 1..][..3];
        let above = row(index - self.pitch);
        let level = row(index);
        let below = row(index + self.pitch);
        let clockwise =
            [level[0], above[0], above[1], above[2], level[2], below[2], below[1], below[0]];
        Ring::from_walls(clockwise.map(|cell| cell != FLOOR))
    }

    /// Whether one clump has walls in both arcs of the ring round a cell.
    fn is_cut(&mut self, index: usize, [one_way, other_way]: [Ring; 2]) -> bool {
        let around = self.ring.map(|offset| index.wrapping_add_signed(offset));
        one_way
            .arc_starts()
            .any(|a| other_way.arc_starts().any(|b| self.label(around[a]) == self.label(around[b])))
    }

    fn label(&mut self, cell: usize) -> u32 {
        if self.cells[cell] == UNLABELLED_WALL {
            self.label_clump(cell);
        }
        self.cells[cell]
    }

    /// Floods a clump. Once it meets the outside its label is known, and the rest can wait.
    fn label_clump(&mut self, start: usize) {
        let Self { cells, ring, last_label, clump, .. } = self;
        *last_label += 1;
        cells[start] = *last_label;
        clump.clear();
        clump.push(start as u32);
        let mut done = 0;
        while let Some(&cell) = clump.get(done) {
            done += 1;
            for next in ring.map(|offset| (cell as usize).wrapping_add_signed(offset)) {
                if cells[next] == UNLABELLED_WALL {
                    cells[next] = *last_label;
                    clump.push(next as u32);
                } else if cells[next] == OUTSIDE {
                    clump.iter().for_each(|&cell| cells[cell as usize] = OUTSIDE);
                    return;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::naive::scattered;

    #[test]
    fn turning_agrees_with_a_flood_round_the_box() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for round in 0..300 {
            let board = scattered(rng, 1 + round % 11, 9, 0.1 + 0.1 * (round % 4) as f64, 1);
            let mut articulations = Articulations::new(board.floor());
            let mut squares: Vec<Square> = board.floor().iter().collect();
            rng.shuffle(&mut squares);
            for square in squares {
                let mut free = board.floor().clone();
                free.remove(square);
                let behind = |direction: Direction| square.step(direction.opposite());
                let ready = || Direction::ALL.into_iter().filter(|&d| free.contains(behind(d)));
                for one in ready() {
                    let reached = free.connected_to([behind(one)]);
                    for other in ready() {
                        let expected = reached.contains(behind(other));
                        assert_eq!(
                            articulations.can_turn(square, one, other),
                            expected,
                            "{board:?}"
                        );
                    }
                }
            }
        }
    }
}
