//! The protocol, against the real binary.

mod client;
#[path = "../common/mod.rs"]
mod common;
mod editing;
mod faults;
mod features;
mod searching;
