//! Decides which job runs next, on how many threads and in how much memory.
//!
//! A focused job runs alone, with every thread. The others run side by side.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::goal::Goal;
use super::job::{Claim, Job, JobId, Rank};
use super::paused::Paused;
use super::slice::{Engine, Slice};
use crate::ide::Puzzle;
use crate::solver::{Budget, Limits, ProofStore};

pub struct Queue {
    pub limits: Limits,
    pub paused: Paused,
    jobs: FxHashMap<JobId, Job>,
    waiting: BTreeSet<Rank>,
    /// The slices that are out, even if their job has been removed since.
    running: BTreeMap<JobId, Budget>,
    arrivals: u64,
}

impl Queue {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            paused: Paused::default(),
            jobs: FxHashMap::default(),
            waiting: BTreeSet::new(),
            running: BTreeMap::new(),
            arrivals: 0,
        }
    }

    /// `None` for a job that is running, or gone.
    pub fn waiting_job(&self, id: JobId) -> Option<&Job> {
        self.jobs.get(&id).filter(|_| !self.running.contains_key(&id))
    }

    pub fn waiting_ids(&self) -> Vec<JobId> {
        self.waiting.iter().map(|rank| rank.id).collect()
    }

    pub fn add(&mut self, puzzle: &Arc<Puzzle>, goal: Goal, claim: Claim) -> JobId {
        self.arrivals += 1;
        let id = JobId(self.arrivals);
        let job = Job::new(id, Arc::clone(puzzle), goal, claim);
        self.waiting.insert(job.rank());
        self.jobs.insert(id, job);
        id
    }

    /// Changes a job, and so perhaps its place in the line.
    pub fn change(&mut self, id: JobId, change: impl FnOnce(&mut Job)) {
        let Some(job) = self.jobs.get_mut(&id) else { return };
        let was_waiting = self.waiting.remove(&job.rank());
        change(job);
        self.waiting.extend(was_waiting.then(|| job.rank()));
    }

    /// Takes a job out of the queue, and interrupts its slice if one is running.
    pub fn remove(&mut self, id: JobId) -> Option<Job> {
        let job = self.jobs.remove(&id)?;
        self.waiting.remove(&job.rank());
        self.paused.discard(id);
        if let Some(budget) = self.running.get(&id) {
            budget.interrupt.set();
        }
        Some(job)
    }

    /// The next slice that can start now. Those in the way of a better claim are interrupted.
    pub fn next_slice(&mut self, proofs: &Arc<ProofStore>) -> Option<Slice> {
        let id = self.waiting.first()?.id;
        let Some(threads) = self.threads_for(&self.jobs[&id]) else {
            self.interrupt_for(&self.jobs[&id]);
            return None;
        };
        self.waiting.pop_first();
        let budget = Budget { threads, memory: self.memory_for(id, threads), ..Budget::default() };
        self.running.insert(id, budget.clone());
        let job = &self.jobs[&id];
        Some(Slice {
            time: job.next_slice(&self.limits),
            budget,
            goal: job.goal.clone(),
            puzzle: Arc::clone(&job.puzzle),
            job: id,
            engine: self.paused.take(id),
            proofs: Arc::clone(proofs),
        })
    }

    /// Puts a job back in the line, unless it has been removed.
    pub fn end_slice(&mut self, id: JobId, took: Duration, engine: Option<Engine>) {
        self.running.remove(&id);
        let Some(job) = self.jobs.get_mut(&id) else { return self.paused.discarded.extend(engine) };
        job.charge(took);
        job.is_bounded_by_effort = engine.as_ref().is_some_and(Engine::is_bounded_by_effort);
        self.waiting.insert(job.rank());
        if let Some(engine) = engine {
            self.paused.put(id, engine);
        }
    }

    /// Tells whether a search that ran out of memory can go on. Another may have to start over
    /// for it, though its verdict so far stays. With no other left, it does without its largest engine.
    pub fn make_room_for(&mut self, id: JobId) -> bool {
        if self.evict_for(id) {
            return true;
        }
        if self.other_searches(id).next().is_some() {
            self.change(id, |job| job.is_deferred = true);
            return true;
        }
        let Some(mut engine) = self.paused.take(id) else { return false };
        let goes_on = match &mut engine {
            Engine::Search(search) => search.drop_largest_engine(),
            _ => false,
        };
        self.paused.put(id, engine);
        goes_on
    }

    /// Drops the largest paused search that has no better claim, if there is one.
    fn evict_for(&mut self, id: JobId) -> bool {
        let is_focused = self.jobs[&id].is_focused();
        let victims = self.other_searches(id).filter(|other| is_focused || !other.is_focused());
        let victim = victims.map(|job| job.id).max_by_key(|&victim| self.paused.bytes_of(victim));
        victim.inspect(|&victim| self.paused.discard(victim)).is_some()
    }

    /// The other paused searches. Trials are not among them, since their findings would be lost
    /// with their memory.
    fn other_searches(&self, id: JobId) -> impl Iterator<Item = &Job> {
        let others = self.paused.ids().filter(move |&other| other != id);
        others.map(|other| &self.jobs[&other]).filter(|job| !job.goal.has_findings())
    }

    fn idle_threads(&self) -> usize {
        self.limits.threads.saturating_sub(self.running.values().map(|budget| budget.threads).sum())
    }

    fn threads_for(&self, job: &Job) -> Option<usize> {
        let idle = self.idle_threads();
        if job.is_focused() {
            self.running.is_empty().then_some(idle)
        } else {
            (idle > 0).then(|| (idle / self.waiting.len()).max(1))
        }
    }

    /// What the job holds, and its threads' part of what is free.
    fn memory_for(&mut self, id: JobId, threads: usize) -> usize {
        let goal = &self.jobs[&id].goal;
        let most = goal.most_memory(&self.limits);
        // A trial that runs out of memory is given up, so trials get theirs beforehand.
        if goal.has_findings() {
            while self.memory_open_to(id) < most && self.evict_for(id) {}
        }
        let open = self.memory_open_to(id);
        let held = self.paused.bytes_of(id).min(open);
        most.min(held + (open - held) / self.idle_threads() * threads)
    }

    /// The memory that no other job holds or has been granted.
    fn memory_open_to(&self, id: JobId) -> usize {
        let granted: usize = self.running.values().map(|budget| budget.memory).sum();
        let held = self.paused.bytes() - self.paused.bytes_of(id);
        self.limits.memory.saturating_sub(granted + held)
    }

    fn interrupt_for(&self, job: &Job) {
        for (id, budget) in &self.running {
            let Some(rival) = self.jobs.get(id) else { continue };
            let are_unequal =
                job.is_focused() || rival.is_focused() || job.can_wait() != rival.can_wait();
            if are_unequal && job.rank() < rival.rank() {
                budget.interrupt.set();
            }
        }
    }
}
