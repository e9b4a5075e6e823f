//! Threads and memory that several searches share, as on the command line.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::proof::{NoProof, Proof};
use super::search::Supervisor;
use super::{Archive, Budget, Effort, Known, Limits, Search, Stop, Task, Verdict, explain};

/// Between slices a search learns of spare threads and memory.
const FIRST_SLICE: Duration = Duration::from_millis(1);
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// Stands in for a time limit too long to add to the clock.
const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

/// The threads and memory of a number of workers, each of which solves one board at a time.
///
/// A search starts with an equal share of both. It gains the shares of workers that retire, and
/// when its memory is full it waits for that of searches that end.
pub struct Pool {
    limits: Limits,
    archive: Option<Box<dyn Archive>>,
    ledger: Mutex<Ledger>,
    changed: Condvar,
}

struct Ledger {
    free_memory: usize,
    workers: usize,
    /// Workers whose search is running.
    searching: usize,
    /// Workers whose search waits for more memory.
    starving: usize,
    /// Workers that wait for the memory to start a search.
    queuing: usize,
}

impl Pool {
    pub fn new(limits: Limits, workers: usize) -> Self {
        let ledger =
            Ledger { free_memory: limits.memory, workers, searching: 0, starving: 0, queuing: 0 };
        Self { limits, archive: None, ledger: Mutex::new(ledger), changed: Condvar::new() }
    }

    /// Searches of several boxes start from what this holds, and add to it.
    pub fn keeping_in(self, archive: Option<Box<dyn Archive>>) -> Self {
        Self { archive, ..self }
    }

    /// Tells that a worker will solve no more boards.
    pub fn retire(&self) {
        self.ledger.lock().workers -= 1;
    }

    /// What is known once the objective is met, or when the limits run out.
    pub fn solve(&self, task: Task) -> (Known, Effort) {
        let mut lease = None;
        let mut search = self.start(task);
        if self.has_work(&search) {
            self.run(&mut search, task, lease.insert(Lease::take(self)));
        }
        let effort = search.peak_effort();
        // The search is freed before the lease gives its memory back.
        let known = search.into_known();
        drop(lease);
        (self.explained(known, task), effort)
    }

    /// Solves as [`Self::solve`] does, and within the same limits looks for a proof of the fewest
    /// pushes.
    pub fn certify(&self, task: Task) -> (Known, Result<Proof, NoProof>) {
        let mut lease = Lease::take(self);
        let mut search = self.start(task);
        if self.has_work(&search) {
            self.run(&mut search, task, &mut lease);
        }
        let proof = search.certify(task.facts, &mut lease);
        let known = search.into_known();
        drop(lease);
        (self.explained(known, task), proof)
    }

    fn start(&self, task: Task) -> Search {
        let mut search = Search::new(task);
        if let Some(archive) = self.archive_for(task).filter(|_| !search.is_answered()) {
            search.start_from(&archive.recall(task.facts, search.known().clone()));
        }
        search
    }

    fn has_work(&self, search: &Search) -> bool {
        !search.is_answered() && !self.limits.time.is_zero()
    }

    fn run(&self, search: &mut Search, task: Task, lease: &mut Lease) {
        let mut stop = search.run(&mut *lease);
        while stop == Stop::OutOfMemory && !lease.is_over() && search.drop_largest_engine() {
            lease.share_what_is_freed(search.bytes());
            stop = search.run(&mut *lease);
        }
        if let Some(archive) = self.archive_for(task) {
            if stop == Stop::Contradiction {
                archive.forget(task.facts);
            }
            archive.remember(task.facts, Arc::new(search.known().clone()));
        }
    }

    fn archive_for(&self, task: Task) -> Option<&dyn Archive> {
        self.archive.as_deref().filter(|_| task.facts.has_several_boxes())
    }

    fn explained(&self, mut known: Known, task: Task) -> Known {
        if let (Verdict::Unsolvable(reason), true) = (&mut known.verdict, task.wants_reason) {
            *reason = explain(task.facts, reason.clone(), self.limits.time);
        }
        known
    }
}

/// The memory and the time of one search.
struct Lease<'a> {
    pool: &'a Pool,
    memory: usize,
    deadline: Instant,
    slice: Duration,
}

impl Supervisor for &mut Lease<'_> {
    fn next_slice(&mut self, last: Option<Stop>) -> Option<Budget> {
        let is_late = last.is_some() && self.is_over();
        if is_late || (last == Some(Stop::OutOfMemory) && !self.grow()) {
            return None;
        }
        let threads = self.renew();
        let deadline = Some(self.deadline.min(Instant::now() + self.slice));
        self.slice = LONGEST_SLICE.min(2 * self.slice);
        Some(Budget { deadline, memory: self.memory, threads, ..Budget::default() })
    }
}

impl<'a> Lease<'a> {
    /// Waits for an equal share. Searches already under way are served first.
    fn take(pool: &'a Pool) -> Self {
        let mut ledger = pool.ledger.lock();
        let memory = pool.limits.memory / ledger.workers;
        ledger.queuing += 1;
        pool.changed.wait_while(&mut ledger, |now| now.starving > 0 || now.free_memory < memory);
        ledger.queuing -= 1;
        ledger.searching += 1;
        ledger.free_memory -= memory;
        let deadline = Instant::now() + pool.limits.time.min(CENTURY);
        Self { pool, memory, deadline, slice: FIRST_SLICE }
    }

    fn is_over(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// Gives back half of what the search does not hold, since others may be waiting for it.
    fn share_what_is_freed(&mut self, held: usize) {
        let spare = self.memory.saturating_sub(held) / 2;
        self.memory -= spare;
        self.pool.ledger.lock().free_memory += spare;
        self.pool.changed.notify_all();
    }

    /// Takes up the memory of workers that have retired, and tells how many threads to use.
    fn renew(&mut self) -> usize {
        let Limits { memory, threads, .. } = self.pool.limits;
        let mut ledger = self.pool.ledger.lock();
        if ledger.starving == 0 {
            self.add((memory / ledger.workers).saturating_sub(self.memory), &mut ledger);
        }
        (threads / (ledger.workers - ledger.starving - ledger.queuing)).max(1)
    }

    /// Waits for more memory, while another search could end and give some back.
    fn grow(&mut self) -> bool {
        let mut ledger = self.pool.ledger.lock();
        ledger.searching -= 1;
        ledger.starving += 1;
        let must_wait = |now: &mut Ledger| now.free_memory == 0 && now.searching > 0;
        self.pool.changed.wait_while_until(&mut ledger, must_wait, self.deadline);
        ledger.starving -= 1;
        ledger.searching += 1;
        self.pool.changed.notify_all();
        self.add(self.memory, &mut ledger) > 0
    }

    fn add(&mut self, wanted: usize, ledger: &mut Ledger) -> usize {
        let granted = wanted.min(ledger.free_memory);
        ledger.free_memory -= granted;
        self.memory += granted;
        granted
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let mut ledger = self.pool.ledger.lock();
        ledger.free_memory += self.memory;
        ledger.searching -= 1;
        self.pool.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pool(workers: usize) -> Pool {
        Pool::new(Limits { time: CENTURY, memory: 100, threads: 4 }, workers)
    }

    #[test]
    fn the_last_search_gains_all_threads_and_memory() {
        let pool = pool(2);
        let mut lease = Lease::take(&pool);
        assert_eq!((lease.renew(), lease.memory), (2, 50));
        pool.retire();
        assert_eq!((lease.renew(), lease.memory), (4, 100));
        assert!(!lease.grow());
    }

    #[test]
    fn of_two_starving_searches_one_gives_up_and_the_other_goes_on() {
        let pool = pool(2);
        let leases = [Lease::take(&pool), Lease::take(&pool)];
        let starve = |mut lease: Lease| (lease.grow(), lease.memory);
        let mut outcomes = std::thread::scope(|scope| {
            leases.map(|lease| scope.spawn(move || starve(lease))).map(|run| run.join().unwrap())
        });
        outcomes.sort_unstable();
        assert_eq!(outcomes, [(false, 50), (true, 100)]);
        assert_eq!(pool.ledger.lock().free_memory, 100);
    }
}
