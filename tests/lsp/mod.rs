//! The protocol, against the real binary.

mod client;
mod editing;
mod faults;
mod features;
mod knowledge;
mod moves;
mod searching;
