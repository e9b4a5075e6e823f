//! The library's public surface, and what the command line shares with it.

mod cursor;
mod document;
mod examination;
mod level;
mod outcome;
mod problem;

pub use cursor::Cursor;
pub use document::Document;
pub use examination::Examination;
pub use level::Level;
pub use outcome::{Outcome, Status};
pub use problem::Problem;
