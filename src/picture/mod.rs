//! Boards to look at: one in SVG for a hover, a sheet of them, or rows for a client to draw.

mod board;
mod rows;
mod sheet;

pub use board::small;
pub use rows::rows;
pub use sheet::Sheet;
