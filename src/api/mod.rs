//! The library's public surface.

mod document;
#[cfg(feature = "bench")]
mod leave_one_out;
mod level;
mod outcome;
mod problem;

pub use document::Document;
pub use level::Level;
pub use outcome::{Outcome, Status};
pub use problem::Problem;
