//! Any bytes at all are decoded, read, formatted, converted and edited, and keep their meaning.
//!
//! Run with `cargo +nightly fuzz run --fuzz-dir .fuzz read --sanitizer none .fuzz/corpus/read examples`.

#![no_main]
#![expect(
    dead_code,
    unused_imports,
    reason = "the rest of the crate uses what this target does not"
)]

#[path = "../../src/board/mod.rs"]
mod board;
#[path = "../../src/syntax/tests/invariants.rs"]
mod invariants;
#[path = "../../src/syntax/mod.rs"]
mod syntax;

libfuzzer_sys::fuzz_target!(|file: &[u8]| invariants::hold_for_file(file));
