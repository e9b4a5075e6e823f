//! Owns the solving of every open level, away from the protocol's thread.
//!
//! Each puzzle first gets a linear look on a thread kept for that, which decides one box.
//! What is left joins the queue of long searches. Results go to the puzzles, which tell their listeners.

mod first_looks;
mod job;
mod paused;
mod queue;
mod searches;
#[cfg(test)]
mod tests;

use std::sync::{Arc, mpsc};
use std::thread;

use parking_lot::Mutex;
use tokio::sync::watch;

use self::first_looks::Submission;
use self::job::Claim;
use self::searches::{Searches, StartSearch};
use crate::ide::Puzzle;
use crate::solver::{Limits, Search};

/// The number of searches to go.
pub type Workload = watch::Receiver<usize>;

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

    pub fn workload(&self) -> Workload {
        self.searches.workload.subscribe()
    }

    /// Puts a puzzle ahead of all others, with the full time limit. False if that could not help.
    pub fn focus(&self, puzzle: &Arc<Puzzle>) -> bool {
        let is_worth_trying = puzzle.is_worth_trying(&self.limits());
        if is_worth_trying {
            puzzle.set_solving(true);
            self.submit([puzzle], Claim::focused());
        }
        is_worth_trying
    }

    /// Solves puzzles within a few time limits that they share.
    pub fn share<'a>(&self, puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>) {
        self.submit(puzzles, Claim::shared());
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
