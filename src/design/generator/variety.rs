//! Keeps a pack from repeating itself. Left alone, annealing finds its best few ideas again and again.
//!
//! A level's track is the squares that its boxes pass over. Unlike the walls, it does not change with a
//! nook more or less.

use super::Level;
use super::room::Frame;
use crate::board::Symmetry;
use crate::solver::Bitboard;

/// The share of their squares that the tracks of unrelated levels may well have in common.
const CHANCE_LIKENESS: f64 = 0.65;

/// The tracks of earlier levels, turned and flipped in every way that fits.
pub struct Tracks<const N: usize>(Vec<Bitboard<N>>);

impl<const N: usize> Tracks<N> {
    pub fn of<'a>(levels: impl IntoIterator<Item = &'a Level>, frame: &Frame<N>) -> Self {
        let mut tracks = Vec::new();
        for Level { board, solution, .. } in levels {
            let (width, height) = (board.width(), board.height());
            let squares = solution.iter().flat_map(|push| [push.from, push.to()]);
            for symmetry in Symmetry::all().filter(|it| it.size(width, height) == (width, height)) {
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
        1.0 + CHANCE_LIKENESS - self.0.iter().map(likeness).fold(CHANCE_LIKENESS, f64::max)
    }
}
