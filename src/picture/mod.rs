//! Boards drawn in SVG: one for a hover, or a sheet of them.

mod board;
mod sheet;

pub use board::small;
pub use sheet::Sheet;
