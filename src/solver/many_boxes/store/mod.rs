//! Where the engines keep positions.
//!
//! Everything here grows in small pieces, so no insertion stalls or needs a burst of memory.

mod agenda;
mod index;
mod pile;
mod tree;

pub use agenda::Agenda;
pub use pile::Pile;
pub use tree::{Key, NodeId, Tree};
