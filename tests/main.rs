//! The tests from outside the library. They are one binary, so that they are linked once.

mod architecture;
mod cli;
mod common;
mod lsp;
