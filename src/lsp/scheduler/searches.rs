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
use crate::board::Board;
use crate::ide::Puzzle;
use crate::solver::Limits;
use crate::solver::many_boxes::{Budget, Search, Stop};

/// Proofs kept after their level has changed, so that an undo finds them.
const PROOFS_KEPT: usize = 64;

pub type StartSearch = fn(&Board) -> Search;

pub struct Searches {
    pub changes: watch::Sender<usize>,
    queue: Mutex<Queue>,
    proved: Mutex<VecDeque<Arc<Puzzle>>>,
    start: StartSearch,
}

impl Searches {
    pub fn new(limits: Limits, start: StartSearch) -> Self {
        Self {
            changes: watch::Sender::new(0),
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

    /// Tells the listeners that some puzzle's progress has changed.
    pub fn announce(&self) {
        self.changes.send_modify(|_| {});
    }

    /// Changes the queue, then starts whatever can run.
    fn update(self: &Arc<Self>, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        change(&mut queue);
        while let Some(slice) = queue.next_slice() {
            let searches = Arc::clone(self);
            thread::spawn(move || searches.run(slice));
        }
        self.changes.send_if_modified(|left| std::mem::replace(left, queue.len()) != *left);
    }

    fn run(self: Arc<Self>, slice: Slice) {
        let Slice { id, board, search, time, grant: Grant { threads, memory, interrupt } } = slice;
        let began = Instant::now();
        let budget = Budget {
            deadline: Some(began + time),
            nodes: None,
            memory,
            threads,
            interrupt: &interrupt,
        };
        let advanced = contained(|| {
            let mut search = search.unwrap_or_else(|| (self.start)(&board));
            (search.advance(&budget), search.verdict(), search)
        });
        let puzzle = self.queue.lock().puzzle(id);
        let end =
            advanced.zip(puzzle).map_or(SliceEnd::Ended, |((stop, verdict, search), puzzle)| {
                if puzzle.learn(verdict) {
                    self.announce();
                }
                match stop {
                    Stop::Paused => SliceEnd::Paused(search),
                    Stop::OutOfMemory => SliceEnd::OutOfMemory(search),
                    Stop::Decided => {
                        self.keep_proof(puzzle);
                        SliceEnd::Ended
                    }
                }
            });
        self.update(|queue| queue.finish(id, began.elapsed(), end));
    }

    fn keep_proof(&self, puzzle: Arc<Puzzle>) {
        let mut proved = self.proved.lock();
        proved.push_front(puzzle);
        proved.truncate(PROOFS_KEPT);
    }
}
