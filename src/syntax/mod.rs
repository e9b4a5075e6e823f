//! From text to levels with their places, and from levels to text.
//!
//! ```text
//! bytes → text → container → blocks → levels → edits
//! ```
//!
//! | pass | where |
//! |---|---|
//! | bytes to text | `encoding` |
//! | the container, chosen once | `pack` |
//! | a section for each board with its notes | `slc`, `tiled`, `puzzlescript`, or `plain` with the lists of `literal` |
//! | a section to a grid and notes, and the grid to a board | `level`, `form` |
//! | edits, each read back before it is given out | `write` |
//!
//! A level is read from nothing but its section's text and [`Plan`], so a keystroke costs one scan
//! and one level. Reading never fails: what is wrong with a level becomes its [`FormError`]s.

mod anchors;
mod census;
mod cursor;
mod dialect;
mod encoding;
mod escapes;
mod form;
mod form_error;
mod game_format;
mod grid;
mod legend;
mod level;
pub mod lines;
mod literal;
mod look_alikes;
mod marks;
pub mod moves;
mod note;
mod pack;
mod plain;
pub mod prefix;
mod puzzlescript;
mod referee;
mod run_length;
mod section;
mod size;
mod slc;
mod sok;
mod span;
mod spelling;
mod stand_in;
#[cfg(test)]
pub mod tests;
mod tiled;
mod write;

pub use cursor::Cursor;
pub use dialect::{Dialect, FileKind};
pub use encoding::{DecodingDoubts, decode};
pub use escapes::xml_text;
pub use form_error::{FormError, FormErrorKind, MAX_DOCUMENT_BYTES, TooLarge};
pub use game_format::GameFormat;
pub use grid::Grid;
pub use legend::Legend;
pub use level::{ParsedLevel, RecordedPushes, level_name};
pub use marks::is_tile_in;
pub use note::Role;
pub use pack::Pack;
pub use referee::Referee;
pub use section::Plan;
pub use span::{Edit, Span, shifted};
pub use tiled::anchors_in_files;
pub use write::{
    Converted, Credits, Form, Omission, PackRecords, Patch, Records, Spoilers, Storing, WriteError,
    Writer, add_level, bare_boards, confirmed, convert, solved_level, tidy, xsb,
};
