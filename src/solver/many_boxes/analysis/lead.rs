//! What the split search has found out about one split, for the engines that build on it.

use std::sync::Arc;

use super::{PUSH, Split, WayThrough};
use crate::solver::many_boxes::bounds::INFINITE;

/// A game's part of a bound, or the sum of both parts, in half pushes.
pub type Total = i32;

/// The total of a game that cannot be finished. It is far above any other, and two of them still fit.
pub const UNFINISHABLE: Total = 1 << 29;

/// The fewest pushes that cover a total.
pub fn pushes_for(total: Total) -> usize {
    match total {
        _ if total > UNFINISHABLE / 2 => INFINITE,
        _ => (total.max(0) as usize).div_ceil(PUSH as usize),
    }
}

#[derive(Clone)]
pub struct Lead<const N: usize> {
    pub split: Arc<Split<N>>,
    /// The findings of the forward game and the backward one.
    pub games: [GameFindings<N>; 2],
}

#[derive(Clone)]
pub struct GameFindings<const N: usize> {
    pub total: Total,
    /// How the boxes get through at that cost, once that is known.
    pub way_through: Option<Arc<WayThrough<N>>>,
    /// Whether finding that way took long.
    pub was_hard: bool,
    /// Whether they get through in the strict game too.
    pub is_finished: bool,
}

impl<const N: usize> Lead<N> {
    pub fn total(&self) -> Total {
        self.games.iter().map(|game| game.total).sum()
    }

    /// Whether one of its games has yet to find a way through.
    pub fn is_open(&self) -> bool {
        self.games.iter().any(|game| game.way_through.is_none())
    }
}
