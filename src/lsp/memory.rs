//! Returns freed memory to the system, which glibc's allocator would otherwise keep all day.

#![expect(unsafe_code, reason = "the allocator's controls have no safe wrapper")]

use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::scheduler::Changes;

/// Long enough for a closed document's tasks and searches to have let go of their memory.
const DELAY: Duration = Duration::from_millis(500);
/// Blocks this large go back when freed. Left alone, the threshold climbs to 32 MiB.
const LARGE_BLOCK: libc::c_int = 1 << 20;

/// Call it before any thread is started.
pub fn release_large_blocks_at_once() {
    // SAFETY: these take no pointers, and no other thread is allocating.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE_BLOCK);
    }
}

pub async fn release_small_blocks_after(mut changes: Changes) {
    while changes.changed().await.is_ok() {
        sleep(DELAY).await;
        // SAFETY: it takes no pointer, and locks the heaps that it trims.
        spawn_blocking(|| unsafe { libc::malloc_trim(0) }).await.ok();
    }
}
