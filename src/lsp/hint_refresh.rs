//! Has the editor ask for its inlay hints again, once the solver has moved on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::time::sleep;
use tower_lsp::Client;

use super::puzzle_inbox::Events;

/// Changes that come within this time share one refresh.
const GATHERING: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct HintRefresher {
    client: Client,
    is_due: Arc<AtomicBool>,
}

impl HintRefresher {
    pub fn new(client: Client) -> Self {
        Self { client, is_due: Arc::default() }
    }

    pub fn soon(&self) {
        tokio::spawn(self.clone().refresh());
    }

    /// Refreshes soon after the next of these events.
    pub fn after(&self, mut events: Events) {
        let refresher = self.clone();
        tokio::spawn(async move {
            if events.changed().await.is_ok() {
                refresher.refresh().await;
            }
        });
    }

    async fn refresh(self) {
        if !self.is_due.swap(true, Ordering::Relaxed) {
            sleep(GATHERING).await;
            self.is_due.store(false, Ordering::Relaxed);
            self.client.inlay_hint_refresh().await.ok();
        }
    }
}
