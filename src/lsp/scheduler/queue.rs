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
use crate::solver::{BoardFacts, Interrupt, Limits, Search, Verdict};

/// A turn at searching, which a thread takes away and [`Queue::finish`] gets back.
pub struct Slice {
    pub id: JobId,
    pub facts: Arc<BoardFacts>,
    pub known: Option<Arc<Verdict>>,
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
    Over,
}

pub struct Queue {
    pub limits: Limits,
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
            if matches!(claim, Claim::Focused(_)) {
                let was_waiting = self.waiting.remove(&job.rank());
                job.claim = claim;
                self.waiting.extend(was_waiting.map(|id| (job.rank(), id)));
            }
            return;
        }
        let is_worth_trying = puzzle.is_worth_trying(&self.limits);
        puzzle.set_solving(is_worth_trying);
        if is_worth_trying {
            self.arrivals += 1;
            let job = Job::new(puzzle, claim, self.arrivals);
            self.waiting.insert(job.rank(), id);
            self.jobs.insert(id, job);
        }
    }

    /// The next slice that can start now. Searches in the way of a better claim are interrupted.
    pub fn next_slice(&mut self) -> Option<Slice> {
        loop {
            let (&rank, &id) = self.waiting.first_key_value()?;
            let job = &self.jobs[&id];
            let time = job.next_slice(&self.limits);
            let Some(puzzle) = job
                .puzzle
                .upgrade()
                .filter(|puzzle| !time.is_zero() && !puzzle.progress().is_final())
            else {
                self.waiting.remove(&rank);
                self.retire(id);
                continue;
            };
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
                known: puzzle.progress().verdict,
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
            SliceEnd::Over => false,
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

    fn retire(&mut self, id: JobId) {
        self.paused.discard(id);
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
            if (job.is_focused() || rival.is_focused()) && job.rank() < rival.rank() {
                grant.interrupt.set();
            }
        }
    }

    /// Tells whether a search that ran out of memory can go on. Another may have to start over
    /// for it, though its verdict so far stays.
    fn make_room_for(&mut self, id: JobId) -> bool {
        let is_focused = self.jobs[&id].is_focused();
        let others = || self.paused.ids().filter(|&other| other != id);
        let victims = others().filter(|other| is_focused || !self.jobs[other].is_focused());
        match victims.max_by_key(|&victim| self.paused.bytes_of(victim)) {
            Some(victim) => self.paused.discard(victim),
            None if others().next().is_some() => self.job(id).defer(),
            None => return false,
        }
        true
    }
}
