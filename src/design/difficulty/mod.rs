//! An estimate of how hard a person finds a level. `docs/difficulty.md` has the method and the evidence.
//!
//! Two naive players try the level, and each needs some bits of good fortune to get through it. One
//! wants a best solution and favours pushes towards a target: its bits are the *insight*. The other
//! pushes at random and only avoids obvious deadlocks: its bits are the *luck*. Walking adds a little.

mod floor;
mod graph;
#[cfg(test)]
pub mod tests;
mod walkthrough;

use std::fmt;

use serde::Serialize;

use self::floor::Floor;
use self::graph::{Graph, NoGraph};
use crate::board::Push;
use crate::solver::{BoardFacts, Interrupt};

/// A push towards the nearest target is this many times as likely as any other.
pub const APPEAL_OF_PROGRESS: u32 = 4;
/// A maze is some trouble even if it has no choice of pushes.
const STEPS_A_BIT: f64 = 32.0;
/// The bits of a level halfway up the scale.
const MIDDLE_BITS: f64 = 40.0;
/// Effort is counted in squares looked at. This much keeps an estimate to tens of milliseconds.
const MOST_EFFORT: usize = 6_000_000;
const EFFORT_OF_A_GLANCE: usize = 20_000;

/// An estimate from 0 to 100. Unlike a push count, it is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Difficulty(pub u8);

impl Difficulty {
    /// `solution` is the best that is known. It matters only if the board has too many positions to list.
    pub fn of(facts: &BoardFacts, solution: &[Push]) -> Self {
        Self::unless_interrupted(facts, solution, &Interrupt::default()).expect("none can come")
    }

    pub fn unless_interrupted(
        facts: &BoardFacts,
        solution: &[Push],
        interrupt: &Interrupt,
    ) -> Option<Self> {
        let board = facts.without_decoration().expect("it has a solution");
        match Graph::of(board, interrupt) {
            Ok(mut graph) => {
                let walking = f64::from(graph.walking()) / STEPS_A_BIT;
                Some(Self::of_bits(graph.insight() + graph.luck() + walking))
            }
            Err(NoGraph::TooLarge) => {
                Some(Self::of_bits(walkthrough::bits(board, solution, MOST_EFFORT)))
            }
            Err(NoGraph::Interrupted) => None,
        }
    }

    /// A rough estimate from the solution alone, which takes about the time of a first look.
    pub(super) fn at_a_glance(facts: &BoardFacts, solution: &[Push]) -> Self {
        let board = facts.without_decoration().expect("it has a solution");
        Self::of_bits(walkthrough::bits(board, solution, EFFORT_OF_A_GLANCE))
    }

    fn of_bits(bits: f64) -> Self {
        Self((100.0 - 100.0 * MIDDLE_BITS / (bits + MIDDLE_BITS)).round() as u8)
    }

    /// The bits of all its measures together. Those of 100 are taken to be finite.
    pub(super) fn bits(self) -> f64 {
        let value = f64::from(self.0).min(99.5);
        MIDDLE_BITS * value / (100.0 - value)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Difficulty {} (estimated)", self.0)
    }
}
