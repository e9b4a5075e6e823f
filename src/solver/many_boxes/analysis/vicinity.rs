//! How near a position is to a path, such as that of a known solution.
//!
//! A stray is a box on a cell where a position of the path has none. Boxes are all alike, so one
//! stray is enough to take a box by another route, at another time, or in another's place.
//!
//! ```text
//! SB..T    .SB.T    ..SBT    A position with the lower box pushed first has one stray,
//! .B..T    .B..T    .B..T    against the first of these three.
//! ```

use crate::solver::many_boxes::state_space::{Bitboard, Cell, Step};

/// A position is compared with so many of the path, round the one that its parent was nearest to.
const WINDOW: usize = 128;

pub struct Vicinity {
    /// A row for each cell, with a 1 for each position of the path that has no box there. The last
    /// position is repeated, so that every window lies within the row.
    vacancies: Vec<u8>,
    last: usize,
}

/// The strays of one position against each in a window of the path.
pub struct Strays {
    first: usize,
    counts: [u8; WINDOW],
}

/// The position of the path with the fewest strays against it, and the latest among equals.
#[derive(Clone, Copy, Default)]
pub struct Nearest {
    pub place: u32,
    pub strays: u8,
}

impl Vicinity {
    pub fn bytes_for(cells: usize, pushes: usize) -> usize {
        cells * (pushes + WINDOW)
    }

    /// The path is the boxes of each of its positions. It has at least one.
    pub fn new<const N: usize>(cells: usize, path: &[Bitboard<N>]) -> Self {
        let last = path.len() - 1;
        let mut vacancies = vec![1; Self::bytes_for(cells, last)];
        for place in 0..last + WINDOW {
            for cell in path[place.min(last)] {
                vacancies[cell * (last + WINDOW) + place] = 0;
            }
        }
        Self { vacancies, last }
    }

    pub fn bytes(&self) -> usize {
        self.vacancies.len()
    }

    #[inline]
    fn window(&self, cell: Cell, first: usize) -> &[u8; WINDOW] {
        let row = &self.vacancies[cell * (self.last + WINDOW) + first..];
        row.first_chunk().expect("the last position is repeated")
    }

    pub fn strays<const N: usize>(&self, boxes: Bitboard<N>, around: u32) -> Strays {
        let first = (around as usize).saturating_sub(WINDOW / 2);
        let mut counts = [0; WINDOW];
        for cell in boxes {
            counts
                .iter_mut()
                .zip(self.window(cell, first))
                .for_each(|(count, vacant)| *count += vacant);
        }
        Strays { first, counts }
    }

    /// What is nearest to the position after a step from the one that has these strays.
    pub fn nearest_after(&self, before: &Strays, step: Step) -> Nearest {
        let from = self.window(step.from, before.first);
        let to = self.window(step.to, before.first);
        // The count and the place share a number, so that the least is found with vector instructions.
        let rank = |at: usize| {
            let count = before.counts[at] - from[at] + to[at];
            i16::from(count) * WINDOW as i16 + (WINDOW - 1 - at) as i16
        };
        let best = (0..WINDOW).map(rank).fold(i16::MAX, i16::min) as usize;
        let place = self.last.min(before.first + WINDOW - 1 - best % WINDOW);
        Nearest { place: place as u32, strays: (best / WINDOW) as u8 }
    }
}
