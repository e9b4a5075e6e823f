//! Owns the solving of every open level, away from the protocol's thread.
//!
//! Each puzzle first gets a linear look on a thread kept for that, which decides one box and adds
//! what is known of earlier boards. What is left joins the queue of long searches, and a search that
//! has proved its pushes goes on to the moves. Results go to the puzzles, which tell their listeners.
//! An unsolvable one is then explained, on a third thread.

mod explanations;
mod first_looks;
mod job;
mod knowledge;
mod paused;
mod queue;
mod searches;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Arc, mpsc};
use std::thread;

use parking_lot::Mutex;
use tokio::sync::watch;

use self::first_looks::Submission;
use self::job::Claim;
use self::knowledge::Knowledge;
use self::searches::{Searches, StartSearch};
use crate::ide::Puzzle;
use crate::solver::{Limits, Objective, ProofStore, Search};

/// The number of searches to go.
pub type Workload = watch::Receiver<usize>;

pub struct Scheduler {
    limits: Mutex<Limits>,
    first_looks: mpsc::Sender<Submission>,
    searches: Arc<Searches>,
}

impl Scheduler {
    pub fn new(limits: Limits, proofs: Arc<ProofStore>) -> Self {
        Self::with_searches(limits, proofs, Search::new)
    }

    fn with_searches(limits: Limits, proofs: Arc<ProofStore>, start: StartSearch) -> Self {
        let searches = Arc::new(Searches::new(limits, Knowledge::new(proofs), start));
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

    pub fn use_cache(&self, uses_cache: bool) {
        self.searches.knowledge.use_cache(uses_cache);
    }

    pub fn workload(&self) -> Workload {
        self.searches.workload.subscribe()
    }

    /// Puts a puzzle ahead of all others, with the full time limit. False if that could not help.
    pub fn focus(&self, puzzle: &Arc<Puzzle>, objective: Objective) -> bool {
        self.submit([puzzle], objective, Claim::focused())
    }

    /// Solves puzzles within a few time limits that they share.
    pub fn share<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        objective: Objective,
    ) {
        self.submit(puzzles, objective, Claim::shared());
    }

    fn submit<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Arc<Puzzle>>,
        objective: Objective,
        claim: Claim,
    ) -> bool {
        let limits = self.limits();
        let open = puzzles.into_iter().filter(|puzzle| puzzle.is_worth_trying(objective, &limits));
        let puzzles: VecDeque<_> =
            open.inspect(|puzzle| puzzle.work_on(objective)).map(Arc::downgrade).collect();
        let is_any = !puzzles.is_empty();
        self.first_looks
            .send(Submission { puzzles, objective, claim })
            .expect("the thread lives as long as the scheduler");
        is_any
    }
}

/// Runs solver code. A panic is logged, and costs only this result.
fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    result
        .inspect_err(|_| tracing::error!("the solver failed on a level, which stays undecided"))
        .ok()
}
