//! Where the engines keep positions.
//!
//! Everything here grows in small pieces, so no insertion stalls or needs a burst of memory.

mod bucket_queue;
mod chunked_vec;
mod fair_queue;
mod hash_index;
mod novelty;
mod subset_index;
mod transposition_table;

pub use bucket_queue::BucketQueue;
pub use chunked_vec::ChunkedVec;
pub use fair_queue::FairQueue;
pub use novelty::Novelty;
pub use subset_index::SubsetIndex;
pub use transposition_table::{NodeId, TranspositionTable};
