//! Runs the queue's slices, each on a thread of its own, so that no search thread is left when idle.

use std::mem;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::watch;

use super::contained;
use super::explanations::Explanations;
use super::job::Claim;
use super::knowledge::Knowledge;
use super::queue::{Grant, Queue, Slice, SliceEnd};
use crate::ide::Puzzle;
use crate::solver::{Budget, Known, Limits, Search, Stop, Task};

pub type StartSearch = fn(Task) -> Search;

pub struct Searches {
    pub workload: watch::Sender<usize>,
    pub knowledge: Knowledge,
    explanations: Explanations,
    queue: Mutex<Queue>,
    start: StartSearch,
}

impl Searches {
    pub fn new(limits: Limits, knowledge: Knowledge, start: StartSearch) -> Self {
        Self {
            workload: watch::Sender::new(0),
            knowledge,
            explanations: Explanations::start(),
            queue: Mutex::new(Queue::new(limits)),
            start,
        }
    }

    pub fn add(self: &Arc<Self>, puzzle: &Arc<Puzzle>, claim: Claim) {
        self.update(|queue| queue.add(puzzle, claim));
    }

    /// Tells a puzzle what has been proved, and has it explained if that is unsolvable.
    pub fn tell(&self, puzzle: &Arc<Puzzle>, known: Known) {
        puzzle.learn(known);
        self.explanations.add(puzzle, self.queue.lock().limits.time);
    }

    pub fn set_limits(self: &Arc<Self>, limits: Limits) {
        self.update(|queue| queue.limits = limits);
    }

    /// Changes the queue, starts whatever can run, and saves what has ended.
    fn update(self: &Arc<Self>, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        change(&mut queue);
        while let Some(slice) = queue.next_slice() {
            let searches = Arc::clone(self);
            thread::spawn(move || searches.run(slice));
        }
        self.workload.send_if_modified(|left| mem::replace(left, queue.len()) != *left);
        let searched = mem::take(&mut queue.searched);
        drop(queue);
        searched.iter().for_each(|puzzle| self.knowledge.save(puzzle));
    }

    fn run(self: Arc<Self>, Slice { id, facts, objective, known, search, time, grant }: Slice) {
        let (began, Grant { threads, memory, interrupt }) = (Instant::now(), grant);
        let budget =
            Budget { deadline: Some(began + time), nodes: None, memory, threads, interrupt };
        let ran = contained(|| {
            let task = Task { objective, known: known.as_deref(), ..Task::new(&facts) };
            // A search takes in a solution from elsewhere only as it starts.
            let is_behind = |search: &Search| {
                task.known.is_some_and(|it| it.has_shorter_solution_than(search.known()))
            };
            let mut search =
                search.filter(|search| !is_behind(search)).unwrap_or_else(|| (self.start)(task));
            (search.run(budget), search)
        });
        let puzzle = self.queue.lock().puzzle(id);
        let end = match ran.zip(puzzle) {
            Some(((stop, search), puzzle)) => self.record(&puzzle, search, stop),
            None => SliceEnd::Failed,
        };
        self.update(|queue| queue.finish(id, began.elapsed(), end));
    }

    /// Tells a puzzle what its search has found.
    fn record(&self, puzzle: &Arc<Puzzle>, search: Search, stop: Stop) -> SliceEnd {
        match stop {
            Stop::Contradiction => puzzle.distrust_all_but(search.known().clone()),
            _ => self.tell(puzzle, search.known().clone()),
        }
        match stop {
            Stop::Paused => SliceEnd::Paused(search),
            Stop::OutOfMemory => SliceEnd::OutOfMemory(search),
            Stop::NoEngineLeft | Stop::Contradiction => SliceEnd::Failed,
            Stop::Answered => SliceEnd::Answered,
        }
    }
}
