//! When a search stops: what it may spend, and what it has spent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// What one slice of a search may spend.
#[derive(Clone)]
pub struct Budget {
    pub deadline: Option<Instant>,
    /// How many more positions it may expand.
    pub nodes: Option<u64>,
    /// The bytes that the search may hold, peaks during growth included.
    pub memory: usize,
    pub threads: usize,
    pub interrupt: Interrupt,
}

/// No limit, on one thread.
impl Default for Budget {
    fn default() -> Self {
        let interrupt = Interrupt::default();
        Self { deadline: None, nodes: None, memory: usize::MAX, threads: 1, interrupt }
    }
}

impl Budget {
    /// The bytes to keep free for one turn of a search that holds so many.
    pub(super) fn growth_in_a_turn(bytes: usize) -> usize {
        bytes.clamp(512 << 10, 4 << 20)
    }

    pub fn is_spent(&self) -> bool {
        self.interrupt.is_set() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// A flag by which another thread ends a slice early. Its clones are the same flag.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The objective is met.
    Answered,
    /// The deadline, the nodes or the interrupt ended the slice.
    Paused,
    /// Another turn might not fit in the memory. With more, it can go on.
    OutOfMemory,
    /// Every engine that takes the board has done what it can. No budget would tell more.
    NoEngineLeft,
    /// A solution and a lower bound refute each other. The verdict has fallen back to what is
    /// still certain, and the earlier verdicts of this search are not to be trusted.
    Contradiction,
}

/// What a search has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// The positions expanded so far.
    pub nodes: u64,
    /// The positions held.
    pub positions: usize,
    /// The bytes held.
    pub bytes: usize,
}

impl std::iter::Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(efforts: I) -> Self {
        efforts.fold(Self::default(), |sum, effort| Self {
            nodes: sum.nodes + effort.nodes,
            positions: sum.positions + effort.positions,
            bytes: sum.bytes + effort.bytes,
        })
    }
}
