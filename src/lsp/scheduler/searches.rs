//! Runs the queue's slices, each on a thread of its own, so that no thread is left when idle.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::watch;

use super::contained;
use super::job::Claim;
use super::queue::{Grant, Queue, Slice, SliceEnd};
use crate::ide::Puzzle;
use crate::solver::{Budget, Limits, Search, Stop, Task};

/// Proofs kept after their level has changed, so that an undo finds them.
const PROOFS_KEPT: usize = 64;

pub type StartSearch = fn(Task) -> Search;

pub struct Searches {
    pub workload: watch::Sender<usize>,
    queue: Mutex<Queue>,
    proved: Mutex<VecDeque<Arc<Puzzle>>>,
    start: StartSearch,
}

impl Searches {
    pub fn new(limits: Limits, start: StartSearch) -> Self {
        Self {
            workload: watch::Sender::new(0),
            queue: Mutex::new(Queue::new(limits)),
            proved: Mutex::default(),
            start,
        }
    }

    pub fn add(self: &Arc<Self>, puzzle: &Arc<Puzzle>, claim: Claim) {
        self.update(|queue| queue.add(puzzle, claim));
    }

    pub fn set_limits(self: &Arc<Self>, limits: Limits) {
        self.update(|queue| queue.limits = limits);
    }

    /// Changes the queue, then starts whatever can run.
    fn update(self: &Arc<Self>, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        change(&mut queue);
        while let Some(slice) = queue.next_slice() {
            let searches = Arc::clone(self);
            thread::spawn(move || searches.run(slice));
        }
        self.workload.send_if_modified(|left| std::mem::replace(left, queue.len()) != *left);
    }

    fn run(self: Arc<Self>, Slice { id, facts, known, search, time, grant }: Slice) {
        let (began, Grant { threads, memory, interrupt }) = (Instant::now(), grant);
        let budget =
            Budget { deadline: Some(began + time), nodes: None, memory, threads, interrupt };
        let ran = contained(|| {
            let task = Task { known: known.as_deref(), ..Task::new(&facts) };
            let mut search = search.unwrap_or_else(|| (self.start)(task));
            (search.run(budget), search)
        });
        let puzzle = self.queue.lock().puzzle(id);
        let end = match ran.zip(puzzle) {
            Some(((stop, search), puzzle)) => self.record(puzzle, search, stop),
            None => SliceEnd::Over,
        };
        self.update(|queue| queue.finish(id, began.elapsed(), end));
    }

    /// Tells a puzzle what its search has found.
    fn record(&self, puzzle: Arc<Puzzle>, search: Search, stop: Stop) -> SliceEnd {
        match stop {
            Stop::Contradiction => puzzle.distrust_all_but(search.verdict().clone()),
            _ => puzzle.learn(search.verdict().clone()),
        }
        match stop {
            Stop::Paused => SliceEnd::Paused(search),
            Stop::OutOfMemory => SliceEnd::OutOfMemory(search),
            Stop::NoEngineLeft | Stop::Contradiction => SliceEnd::Over,
            Stop::Answered => {
                self.keep_proof(puzzle);
                SliceEnd::Over
            }
        }
    }

    fn keep_proof(&self, puzzle: Arc<Puzzle>) {
        let mut proved = self.proved.lock();
        proved.push_front(puzzle);
        proved.truncate(PROOFS_KEPT);
    }
}
