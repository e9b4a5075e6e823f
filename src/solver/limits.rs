//! How much searches may spend.

use std::num::NonZero;
use std::thread::available_parallelism;
use std::time::Duration;

/// Bytes in a mebibyte, the unit in which users give memory.
pub const MIB: usize = 1 << 20;

/// More threads than this are a slip of the finger.
pub const MOST_THREADS: u16 = 1024;

/// What searches of several boxes, and for the fewest moves, may spend. The pushes of one box are
/// always decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time for one level. Zero skips the search.
    pub time: Duration,
    /// Bytes for all searches together.
    pub memory: usize,
    /// Threads for all searches together.
    pub threads: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            memory: 1024 * MIB,
            threads: available_parallelism().map_or(1, NonZero::get),
        }
    }
}
