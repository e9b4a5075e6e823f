//! A file for each rule, named after its code. `form.rs` words all the errors that reading finds.
//!
//! A rule's spans are in its level's own text, so its findings last as long as that text does.

pub mod already_solved;
pub mod bad_solution;
pub mod duplicate_level;
pub mod form;
pub mod no_levels;
pub mod open_wall;
pub mod pushes_mismatch;
pub mod unclear_title;
pub mod undecided;
pub mod unread_solution;
pub mod unsolvable;
