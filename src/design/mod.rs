//! What a level could be: repaired, trimmed, harder, or new. Every count here is proved.

mod change;
mod generator;
mod harder;
mod repair;
#[cfg(test)]
pub mod tests;
mod trials;
mod trim;

pub use change::{Change, Proposal};
pub use generator::{Generator, Miss, Order};
pub use harder::harder;
pub use repair::repairs;
pub use trials::{Findings, Trials};
pub use trim::trim;
