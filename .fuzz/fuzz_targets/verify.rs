//! No bytes at all make the checker panic, and what it accepts on a small board is true.
//!
//! Chance will not find the format, so first put some small certificates in `.fuzz/corpus/verify`.
//! Run with `cargo +nightly fuzz run --fuzz-dir .fuzz verify --sanitizer none`.

#![no_main]
#![expect(dead_code, reason = "the tests use what this target does not")]

use std::time::{Duration, Instant};

#[path = "../../src/certificate/tests/brute_force.rs"]
mod brute_force;
#[path = "../../src/certificate/mod.rs"]
mod certificate;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let deadline = Instant::now() + Duration::from_secs(1);
    if let Ok(accepted) = certificate::verify(file, Some(deadline)) {
        brute_force::confirm(&accepted);
    }
});
