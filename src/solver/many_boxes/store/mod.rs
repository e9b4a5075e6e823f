//! Where the engines keep positions.
//!
//! Everything here grows in small pieces, so no insertion stalls or needs a burst of memory.

mod bucket_queue;
mod chunked_vec;
mod hash_index;
mod novelty;
mod round_robin;
mod transposition_table;

pub use bucket_queue::BucketQueue;
pub use chunked_vec::ChunkedVec;
pub use novelty::Novelty;
pub use round_robin::RoundRobin;
pub use transposition_table::{NodeId, TranspositionTable};
