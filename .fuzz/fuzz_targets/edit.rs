//! After any sequence of edits, the editor is shown what a fresh reading would show.
//!
//! Run with `cargo +nightly fuzz run --fuzz-dir .fuzz edit --sanitizer none -- -max_len=200 -len_control=0`.

#![no_main]
#![expect(
    dead_code,
    unused_imports,
    reason = "the rest of the crate uses what this target does not"
)]

#[path = "../../src/board/mod.rs"]
mod board;
#[path = "../../src/workspace/buffer.rs"]
mod buffer;
#[path = "../../src/check/mod.rs"]
mod check;
#[path = "../../src/design/mod.rs"]
mod design;
#[path = "../../src/workspace/fuzz_edits.rs"]
mod fuzz_edits;
#[path = "../../src/ide/mod.rs"]
mod ide;
#[path = "../../src/lock/mod.rs"]
mod lock;
#[path = "../../src/picture/mod.rs"]
mod picture;
#[path = "../../src/solver/mod.rs"]
mod solver;
#[path = "../../src/syntax/mod.rs"]
mod syntax;

libfuzzer_sys::fuzz_target!(|script: &[u8]| fuzz_edits::hold_for(script));
