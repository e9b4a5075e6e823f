//! From levels and verdicts to diagnostics.
//!
//! `rules/` has what is looked for. `checked_level.rs` applies the rules to a level, and `report.rs`
//! puts the levels of a document together, for the editor, the command line and the library alike.

mod checked_level;
mod code;
mod diagnostic;
mod examination;
mod record_report;
mod report;
mod rules;
mod shortlist;
mod stored_solutions;
#[cfg(test)]
mod tests;

pub use checked_level::{Audience, CheckedLevel};
pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Related};
pub use examination::Examination;
pub use record_report::{RecordReport, Unrecorded};
pub use report::Report;
pub use rules::duplicate_level::Shape;
pub use rules::{form, no_levels, open_wall, pushes_mismatch, undecided, unsolvable};
pub use shortlist::Shortlist;
pub use stored_solutions::StoredSolutions;
