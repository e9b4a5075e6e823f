//! Owns the solving of every open level, away from the protocol's thread.
//!
//! Each puzzle first gets a linear look on a thread kept for that, which decides one box.
//! What is left joins the queue of long searches.

mod first_looks;
mod job;
mod paused;
mod queue;
mod searches;
#[cfg(test)]
mod tests;

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::timeout_at;

use self::first_looks::Submission;
use self::job::Claim;
use self::searches::{Searches, StartSearch};
use crate::ide::Puzzle;
use crate::solver::Limits;
use crate::solver::many_boxes::Search;

/// Marked changed whenever a puzzle's progress changes. Holds the number of searches to go.
pub type Changes = watch::Receiver<usize>;

pub struct Scheduler {
    limits: Mutex<Limits>,
    first_looks: mpsc::Sender<Submission>,
    searches: Arc<Searches>,
}

impl Scheduler {
    pub fn new(limits: Limits) -> Self {
        Self::with_searches(limits, Search::new)
    }

    fn with_searches(limits: Limits, start: StartSearch) -> Self {
        let searches = Arc::new(Searches::new(limits, start));
        let (first_looks, submissions) = mpsc::channel();
        thread::spawn({
            let searches = Arc::clone(&searches);
            move || first_looks::work(&submissions, &searches)
        });
        Self { limits: Mutex::new(limits), first_looks, searches }
    }

    pub fn limits(&self) -> Limits {
        *self.limits.lock()
    }

    pub fn set_limits(&self, limits: Limits) {
        *self.limits.lock() = limits;
        self.searches.set_limits(limits);
    }

    pub fn changes(&self) -> Changes {
        self.searches.changes.subscribe()
    }

    /// Counts as a change, for when puzzles have gone.
    pub fn announce(&self) {
        self.searches.announce();
    }

    /// Puts a puzzle ahead of all others, with the full time limit.
    pub fn focus(&self, puzzle: &Arc<Puzzle>) {
        if puzzle.is_worth_trying(&self.limits()) {
            puzzle.set_solving(true);
            self.submit([puzzle], Claim::focused());
        }
    }

    /// Solves puzzles within a few time limits that they share.
    pub fn share<'a>(&self, puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>) {
        self.submit(puzzles, Claim::shared());
    }

    /// Waits for those of the puzzles that were asked for within `patience`, until it is over.
    pub async fn settle<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        patience: Duration,
    ) {
        let (mut changes, now) = (self.changes(), Instant::now());
        for puzzle in puzzles {
            let deadline = puzzle.asked_at + patience;
            if deadline > now && puzzle.progress().solving {
                timeout_at(deadline.into(), changes.wait_for(|_| !puzzle.progress().solving))
                    .await
                    .ok();
            }
        }
    }

    fn submit<'a>(&self, puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>, claim: Claim) {
        let puzzles = puzzles.into_iter().map(Arc::downgrade).collect();
        self.first_looks
            .send(Submission { puzzles, claim })
            .expect("the thread lives as long as the scheduler");
    }
}

/// Runs solver code. A panic is logged, and costs only this result.
fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    result
        .inspect_err(|_| tracing::error!("the solver failed on a level, which stays undecided"))
        .ok()
}
