//! Where the engines keep positions.
//!
//! Everything here grows in small pieces, so no insertion stalls or needs a burst of memory.

mod agenda;
mod footprints;
mod index;
mod pile;
mod rota;
mod tree;

pub use agenda::Agenda;
pub use footprints::Footprints;
pub use pile::Pile;
pub use rota::Rota;
pub use tree::{Key, NodeId, Tree};
