//! Boards in JSON and in programs: lists, strings, and the objects that hold them.
//!
//! One tolerant reader serves JSON, JavaScript, Python and their kin. A strict JSON parser would
//! give up at the first slip, and so let one level's slip cost the others their titles.

mod bare;
pub mod block_comments;
mod cells;
pub mod finder;
mod keys;
pub mod list;
pub mod members;
pub mod object;
mod tally;
pub mod tokens;
