//! Decides which search runs next, on how many threads and in how much memory.
//!
//! A focused search runs alone, on all threads. The others run side by side.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::job::{Claim, Job, JobId, Rank};
use super::paused::Paused;
use crate::ide::Puzzle;
use crate::solver::{BoardFacts, Interrupt, Known, Limits, Objective, Search};

/// A turn at searching, which a thread takes away and [`Queue::finish`] gets back.
pub struct Slice {
    pub id: JobId,
    pub facts: Arc<BoardFacts>,
    pub objective: Objective,
    pub known: Option<Arc<Known>>,
    /// `None`: it has yet to start, or to start over.
    pub search: Option<Search>,
    pub time: Duration,
    pub grant: Grant,
}

#[derive(Clone)]
pub struct Grant {
    pub threads: usize,
    pub memory: usize,
    pub interrupt: Interrupt,
}

pub enum SliceEnd {
    Paused(Search),
    OutOfMemory(Search),
    Answered,
    Failed,
}

pub struct Queue {
    pub limits: Limits,
    /// Puzzles whose search has ended, until what it found is saved.
    pub searched: Vec<Arc<Puzzle>>,
    jobs: FxHashMap<JobId, Job>,
    waiting: BTreeMap<Rank, JobId>,
    running: FxHashMap<JobId, Grant>,
    paused: Paused,
    arrivals: u64,
}

impl Queue {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            searched: Vec::new(),
            jobs: FxHashMap::default(),
            waiting: BTreeMap::new(),
            running: FxHashMap::default(),
            paused: Paused::default(),
            arrivals: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.jobs.len()
    }

    /// Adds a puzzle, or brings it forward if it is here already and now focused.
    pub fn add(&mut self, puzzle: &Arc<Puzzle>, claim: Claim) {
        let id = Arc::as_ptr(puzzle).addr();
        if let Some(job) = self.jobs.get_mut(&id) {
            if let Claim::Focused(at) = claim {
                let was_waiting = self.waiting.remove(&job.rank());
                job.focus(at);
                self.waiting.extend(was_waiting.map(|id| (job.rank(), id)));
            }
            return;
        }
        if !puzzle.is_worth_trying(Objective::PUSHES_MOVES, &self.limits) {
            return puzzle.rest();
        }
        puzzle.work_on(Objective::PUSHES_MOVES);
        self.arrivals += 1;
        let job = Job::new(puzzle, claim, self.arrivals);
        self.waiting.insert(job.rank(), id);
        self.jobs.insert(id, job);
    }

    /// The next slice that can start now. Searches in the way of a better claim are interrupted.
    pub fn next_slice(&mut self) -> Option<Slice> {
        loop {
            let (&rank, &id) = self.waiting.first_key_value()?;
            let job = &self.jobs[&id];
            let (time, objective) = (job.next_slice(&self.limits), job.objective);
            let Some(puzzle) = job.puzzle.upgrade().filter(|_| !time.is_zero()) else {
                self.waiting.remove(&rank);
                self.retire(id);
                continue;
            };
            if puzzle.progress().meets(objective) {
                self.waiting.remove(&rank);
                self.go_on_to_moves(id);
                continue;
            }
            let Some(threads) = self.threads_for(job) else {
                self.interrupt_for(job);
                return None;
            };
            self.waiting.remove(&rank);
            let memory = self.memory_for(id, threads);
            puzzle.interrupt.clear();
            let grant = Grant { threads, memory, interrupt: puzzle.interrupt.clone() };
            self.running.insert(id, grant.clone());
            return Some(Slice {
                id,
                facts: Arc::clone(&puzzle.facts),
                objective,
                known: puzzle.progress().known,
                search: self.paused.take(id),
                time,
                grant,
            });
        }
    }

    pub fn puzzle(&self, id: JobId) -> Option<Arc<Puzzle>> {
        self.jobs[&id].puzzle.upgrade()
    }

    pub fn finish(&mut self, id: JobId, time: Duration, end: SliceEnd) {
        self.running.remove(&id);
        self.job(id).charge(time);
        let goes_on = match end {
            SliceEnd::Paused(search) => {
                self.paused.put(id, search);
                true
            }
            SliceEnd::OutOfMemory(search) => {
                self.paused.put(id, search);
                self.make_room_for(id)
            }
            SliceEnd::Answered => return self.go_on_to_moves(id),
            SliceEnd::Failed => false,
        };
        if goes_on {
            self.waiting.insert(self.jobs[&id].rank(), id);
        } else {
            self.retire(id);
        }
    }

    fn job(&mut self, id: JobId) -> &mut Job {
        self.jobs.get_mut(&id).expect("a job stays until it is retired")
    }

    /// Gives a job that has met its objective the next one, if there is one.
    fn go_on_to_moves(&mut self, id: JobId) {
        let lacks_moves = |puzzle: Arc<Puzzle>| !puzzle.progress().meets(Objective::PUSHES_MOVES);
        if self.jobs[&id].objective == Objective::FewestPushes
            && self.puzzle(id).is_some_and(lacks_moves)
        {
            self.end_search(id);
            self.job(id).objective = Objective::PUSHES_MOVES;
            self.waiting.insert(self.jobs[&id].rank(), id);
        } else {
            self.retire(id);
        }
    }

    fn end_search(&mut self, id: JobId) {
        self.paused.discard(id);
        if self.jobs[&id].has_run() {
            self.searched.extend(self.puzzle(id));
        }
    }

    fn retire(&mut self, id: JobId) {
        self.end_search(id);
        if let Some(job) = self.jobs.remove(&id) {
            job.rest(&self.limits);
        }
    }

    fn idle_threads(&self) -> usize {
        self.limits.threads.saturating_sub(self.running.values().map(|grant| grant.threads).sum())
    }

    fn threads_for(&self, job: &Job) -> Option<usize> {
        let idle = self.idle_threads();
        if job.is_focused() {
            self.running.is_empty().then_some(idle)
        } else {
            (idle > 0).then(|| (idle / self.waiting.len()).max(1))
        }
    }

    /// What the search holds, and its threads' part of what is free.
    fn memory_for(&self, id: JobId, threads: usize) -> usize {
        let granted: usize = self.running.values().map(|grant| grant.memory).sum();
        let own = self.paused.bytes_of(id);
        let others = self.paused.bytes() - own + granted;
        let available = self.limits.memory.saturating_sub(others);
        own.min(available) + available.saturating_sub(own) / self.idle_threads() * threads
    }

    fn interrupt_for(&self, job: &Job) {
        for (id, grant) in &self.running {
            let rival = &self.jobs[id];
            let are_unequal =
                job.is_focused() || rival.is_focused() || job.can_wait() != rival.can_wait();
            if are_unequal && job.rank() < rival.rank() {
                grant.interrupt.set();
            }
        }
    }

    /// Tells whether a search that ran out of memory can go on. Another may have to start over
    /// for it, though its verdict so far stays. With no other left, it does without its largest engine.
    fn make_room_for(&mut self, id: JobId) -> bool {
        let is_focused = self.jobs[&id].is_focused();
        let others = || self.paused.ids().filter(|&other| other != id);
        let victims = others().filter(|other| is_focused || !self.jobs[other].is_focused());
        match victims.max_by_key(|&victim| self.paused.bytes_of(victim)) {
            Some(victim) => self.paused.discard(victim),
            None if others().next().is_some() => self.job(id).defer(),
            None => return self.drop_largest_engine(id),
        }
        true
    }

    fn drop_largest_engine(&mut self, id: JobId) -> bool {
        let Some(mut search) = self.paused.take(id) else { return false };
        let goes_on = search.drop_largest_engine();
        self.paused.put(id, search);
        goes_on
    }
}
