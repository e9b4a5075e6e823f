//! Keeps a pack from repeating itself. Left alone, annealing finds its best few ideas again and again.
//!
//! A level's track is the squares that its boxes pass over. Unlike the walls, it does not change with a
//! nook more or less.

use super::Level;
use super::frame::Frame;
use crate::board::Symmetry;
use crate::solver::Bitboard;

/// The share of their squares that the tracks of unrelated levels may well have in common.
const CHANCE_LIKENESS: f64 = 0.7;

/// The tracks of earlier levels, turned and flipped in every way that fits.
pub struct Tracks<const N: usize>(Vec<Bitboard<N>>);

impl<const N: usize> Tracks<N> {
    pub fn of<'a>(levels: impl IntoIterator<Item = &'a Level>, frame: &Frame<N>) -> Self {
        let mut tracks = Vec::new();
        for Level { board, solution, .. } in levels {
            let width = board.width();
            let height = board.height();
            let squares = solution.iter().flat_map(|push| [push.from, push.to()]);
            for symmetry in
                Symmetry::all().filter(|symmetry| symmetry.size(width, height) == (width, height))
            {
                let cell = |square| frame.cell(symmetry.square(square, width, height));
                tracks.push(squares.clone().map(cell).collect());
            }
        }
        Self(tracks)
    }

    /// The share of its merit that a level with this track keeps.
    pub fn novelty(&self, track: Bitboard<N>) -> f64 {
        let likeness =
            |&other: &Bitboard<N>| (track & other).len() as f64 / (track | other).len() as f64;
        let most = self.0.iter().map(likeness).fold(CHANCE_LIKENESS, f64::max);
        1.0 - (most - CHANCE_LIKENESS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::naive::board;
    use crate::board::{Direction, Push, Square};
    use crate::design::generator::tests::order;

    #[test]
    fn a_track_loses_merit_only_if_it_is_an_earlier_one_turned_or_flipped() {
        let push = |column| Push { from: Square::new(1, column), direction: Direction::Right };
        let board = board("####### #SB.T.# #.....# #.....# #######");
        let frame = Frame::<1>::new(&order((board.width(), board.height()), 1));
        let level = Level {
            board,
            solution: vec![push(2), push(3)],
            difficulty: None,
            blank_lines: 0,
            merit: 0.0,
        };
        let tracks = Tracks::of([&level], &frame);
        let along = |row| (2..=4).map(|column| frame.cell(Square::new(row, column))).collect();
        let loses = [1, 2, 3].map(|row| tracks.novelty(along(row)) < 0.9);
        assert_eq!(loses, [true, false, true]);
    }
}
