//! Keeps a fault in one piece of work from costing any other.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// `None` if the work panics, which is logged with what it was for.
pub fn contained<T>(purpose: &str, work: impl FnOnce() -> T) -> Option<T> {
    let result = catch_unwind(AssertUnwindSafe(work));
    result.inspect_err(|_| tracing::error!("{purpose} failed, which is a fault in soko")).ok()
}
