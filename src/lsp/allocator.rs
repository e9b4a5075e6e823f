//! Returns freed memory to the system, which glibc's allocator would otherwise keep all day.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::scheduler::Workload;

/// Long enough for a closed document's tasks and searches to have let go of their memory.
const DELAY: Duration = Duration::from_millis(500);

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

/// Does so a moment after a search has ended, or a text has been `discarded`.
pub async fn release_small_blocks(mut workload: Workload, discarded: Arc<Notify>) {
    loop {
        tokio::select! {
            Ok(()) = workload.changed() => {}
            () = discarded.notified() => {}
        }
        sleep(DELAY).await;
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
