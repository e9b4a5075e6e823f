//! The protocol, against the real binary.

mod client;
mod design;
mod drawing;
mod editing;
mod faults;
mod features;
mod knowledge;
mod lock;
mod moves;
mod plain_clients;
mod project;
mod searching;
mod uris;
