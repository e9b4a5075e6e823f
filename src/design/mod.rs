//! What a level could be: repaired, trimmed, harder, or new, and how hard a person will find it. Every
//! count here is proved.

mod change;
mod difficulty;
mod findings;
mod generator;
mod harder;
mod repair;
#[cfg(test)]
pub mod tests;
mod trials;
mod trim;
mod variation;
mod what_if;

pub use change::Change;
pub use difficulty::Difficulty;
pub use findings::{Findings, WallEffect};
pub use generator::{Aim, Generator, GivenRoom, Order};
pub use harder::harder;
pub use repair::repairs;
pub use trials::Trials;
pub use trim::trim;
pub use variation::{Proposal, Variation};
pub use what_if::what_if;
