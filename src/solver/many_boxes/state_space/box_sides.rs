//! Tells in constant time which sides of a box the player can walk between.
//!
//! Walls and boxes that touch, even at a corner, form a clump. A box cuts the floor in two exactly
//! where it touches the same clump twice. `one_box/articulations.rs` draws this for a lone box.

use super::clumps::{Clumps, Piece};
use super::{Bitboard, Cell, CellGrid};
use crate::board::Direction;

/// A bit for each [`Direction`].
pub type Sides = u8;

const OPEN: Piece = Piece::MAX;

/// The free floor next to a box.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// The sides of the box that the player can walk to.
    pub sides: Sides,
    /// How many separate regions the box touches.
    pub regions: u8,
    /// Into how many arcs walls and boxes cut the ring round it. Each adds 1 to the blockage.
    pub arcs: u8,
}

pub struct BoxSides<const N: usize> {
    /// The piece on each cell, with a margin of wall: a group of walls, or one box.
    pieces: Vec<Piece>,
    margin: usize,
    /// The eight cells round a cell, in turn from its left.
    ring: [isize; 8],
    wall_pieces: Piece,
    boxes: Bitboard<N>,
    /// The cell of the box that is off the board, and its piece.
    lifted: Option<(Cell, Piece)>,
    clumps: Clumps,
}

impl<const N: usize> BoxSides<N> {
    pub fn new(grid: &CellGrid<N>) -> Self {
        let ring = grid.ring();
        let margin = ring.iter().map(|offset| offset.unsigned_abs()).max().unwrap_or(0);
        let mut pieces = vec![OPEN; grid.layout.cells() + 2 * margin];
        let is_wall = |place: usize| !grid.floor.contains(place.wrapping_sub(margin));
        let mut wall_pieces = 0;
        let mut pending = Vec::new();
        for first in 0..pieces.len() {
            if is_wall(first) && pieces[first] == OPEN {
                pending.push(first);
                while let Some(place) = pending.pop() {
                    if pieces.get(place) == Some(&OPEN) && is_wall(place) {
                        pieces[place] = wall_pieces;
                        pending.extend(ring.map(|offset| place.wrapping_add_signed(offset)));
                    }
                }
                wall_pieces += 1;
            }
        }
        let clumps = Clumps::default();
        Self { pieces, margin, ring, wall_pieces, boxes: Bitboard::EMPTY, lifted: None, clumps }
    }

    /// Puts these boxes down, all but the one on `lifted`.
    pub fn place(&mut self, boxes: Bitboard<N>, lifted: Cell) {
        if let Some((cell, piece)) = self.lifted {
            self.pieces[cell + self.margin] = piece;
        }
        if boxes != self.boxes {
            self.find_clumps(boxes);
        }
        let piece = std::mem::replace(&mut self.pieces[lifted + self.margin], OPEN);
        self.lifted = Some((lifted, piece));
        self.clumps.lift(piece);
    }

    fn find_clumps(&mut self, boxes: Bitboard<N>) {
        self.boxes.into_iter().for_each(|cell| self.pieces[cell + self.margin] = OPEN);
        self.boxes = boxes;
        let box_pieces = self.wall_pieces..self.wall_pieces + boxes.len() as Piece;
        self.clumps.reset(box_pieces.end);
        for (cell, piece) in boxes.into_iter().zip(box_pieces.clone()) {
            self.pieces[cell + self.margin] = piece;
            let mut last = OPEN;
            for other in self.around(cell) {
                if other != OPEN && other != last {
                    self.clumps.touch(piece, other);
                    last = other;
                }
            }
        }
        self.clumps.search(box_pieces);
    }

    #[inline]
    fn around(&self, cell: Cell) -> [Piece; 8] {
        std::array::from_fn(|i| self.pieces[(cell + self.margin).wrapping_add_signed(self.ring[i])])
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.pieces[cell.wrapping_add(self.margin)] == OPEN
    }

    /// With the lifted box on this cell, and the player on one side.
    #[inline]
    pub fn surroundings(&self, cell: Cell, player: Direction) -> Surroundings {
        let pieces = self.around(cell);
        let is_open = |i: usize| pieces[i % 8] == OPEN;
        let mut open = 0;
        let mut arc_ends = 0u8;
        for side in 0..4 {
            open |= u8::from(is_open(2 * side)) << side;
            let goes_on = is_open(2 * side + 1) & is_open(2 * side + 2);
            arc_ends |= u8::from(is_open(2 * side) & !goes_on) << side;
        }
        if arc_ends & arc_ends.wrapping_sub(1) == 0 {
            return Surroundings { sides: open, regions: 1, arcs: u8::from(arc_ends != 0) };
        }
        // After each arc of open sides comes a clump. A clump that comes twice cuts off the arcs between.
        let mut arcs = [(0, OPEN); 4];
        let mut count = 0;
        let mut reached = open;
        let mut regions = 1;
        for side in (0..4).filter(|side| arc_ends >> side & 1 != 0) {
            let piece = pieces[2 * side + 1].min(pieces[(2 * side + 2) % 8]);
            let clump = self.clumps.root(piece);
            let so_far: Sides = (2 << side) - 1;
            if let Some(&(earlier, _)) = arcs[..count].iter().rfind(|arc| arc.1 == clump) {
                let between = so_far ^ earlier;
                reached &= if between >> player as u8 & 1 != 0 { between } else { !between };
                regions += 1;
            }
            arcs[count] = (so_far, clump);
            count += 1;
        }
        Surroundings { sides: reached, regions, arcs: count as u8 }
    }
}
