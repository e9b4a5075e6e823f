//! The library's public surface.

#[cfg(feature = "bench")]
mod benchmarks;
mod document;
mod level;
mod objective;
mod outcome;
mod problem;

pub use document::Document;
pub use level::Level;
pub use objective::Objective;
pub use outcome::{Outcome, Status};
pub use problem::Problem;
