//! Returns freed memory to the system, which glibc's allocator would otherwise keep all day.

use std::sync::Arc;

use tokio::sync::Notify;
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use crate::workspace::durations::BEFORE_RETURNING_MEMORY;

/// Call it before any thread is started.
pub fn release_large_blocks_at_once() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the allocator's controls have no safe wrapper")]
    // SAFETY: these take no pointers, and no other thread is allocating.
    unsafe {
        // Left alone, this threshold climbs to 32 MiB.
        const LARGE_BLOCK: libc::c_int = 1 << 20;
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE_BLOCK);
    }
}

/// Releases them a moment after each `activity`, and never wakes without one.
pub async fn release_small_blocks(activity: Arc<Notify>) {
    loop {
        activity.notified().await;
        sleep(BEFORE_RETURNING_MEMORY).await;
        spawn_blocking(trim).await.ok();
    }
}

fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the allocator's controls have no safe wrapper")]
    // SAFETY: it takes no pointer, and locks the heaps that it trims.
    unsafe {
        libc::malloc_trim(0);
    }
}
