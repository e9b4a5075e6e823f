//! Time as the engines count it.

/// An estimate of time, in about nanoseconds, made from counts so that it is the same in every run.
pub type Ticks = u64;

/// What it costs to find where the player can walk, and to do a little with the answer.
pub fn flood_ticks<const N: usize>() -> Ticks {
    40 + 20 * N as u64
}
