//! From levels to text: edits to one level, the formatter and conversion.
//!
//! Reading has to guess, and writing must not act on a guess. So an edit is made of [`change`]s, each
//! of which holds a proof of what the text that it takes away is. The result is then read back.

mod canvas;
mod change;
mod convert;
mod cropping;
mod declaration;
mod drawing;
mod error;
mod excerpt;
mod games;
mod heading;
mod layout;
mod mend;
mod new_level;
mod new_lines;
mod new_members;
mod pack_records;
mod patch;
mod read_back;
mod records;
mod reordering;
mod site;
mod sizes;
mod slots;
mod squares;
mod tidy;
mod writer;

pub use convert::{Converted, Credits, Form, Omission, Spoilers, bare_boards, convert};
pub use drawing::xsb;
pub use error::WriteError;
pub use games::Storing;
pub use new_level::{add_level, solved_level};
pub use pack_records::PackRecords;
pub use patch::Patch;
pub use read_back::confirmed;
pub use records::Records;
pub use tidy::tidy;
pub use writer::Writer;
