//! From levels to text: edits to one level, the formatter and conversion.
//!
//! Nothing here is trusted to write what it means. Each result passes through `read_back`, and
//! what does not read as intended is refused.

mod convert;
mod drawing;
mod fields;
mod mend;
mod new_level;
mod pack_records;
mod paint;
mod read_back;
mod records;
mod redraw;
mod rows;
mod sizes;
mod superseding;
mod tidy;
mod writer;

pub use convert::{Conversion, Form, Header};
pub use drawing::xsb;
pub use new_level::{add_level, solved_level};
pub use pack_records::{PackRecords, Records};
pub use read_back::Refusal;
pub use tidy::tidy;
pub use writer::Writer;
