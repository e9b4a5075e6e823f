//! Runs searches to their end, on threads that share one set of limits.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::many_boxes::{Budget, Effort, Search, Stop};
use super::{FirstLook, Limits, Verdict, first_look};
use crate::board::Board;

/// Between slices a search learns of spare threads and memory, and of being needed no longer.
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
        Self { limits, ledger: Mutex::new(ledger), changed: Condvar::new() }
    }

    /// Tells that a worker will solve no more boards.
    pub fn retire(&self) {
        self.ledger.lock().workers -= 1;
    }

    /// The verdict once it is final or `is_enough`, or when the limits run out.
    pub fn solve(&self, board: &Board, is_enough: impl Fn(&Verdict) -> bool) -> (Verdict, Effort) {
        let lower_bound = match first_look(board) {
            FirstLook::Decided(verdict) => return (verdict, Effort::default()),
            FirstLook::NeedsSearch { lower_bound } => lower_bound,
        };
        let unsearched = Verdict::Undecided { lower_bound };
        if self.limits.time.is_zero() || is_enough(&unsearched) {
            return (unsearched, Effort::default());
        }
        let (verdict, effort) = self.search(board, is_enough);
        (verdict.tightened(&unsearched), effort)
    }

    fn search(&self, board: &Board, is_enough: impl Fn(&Verdict) -> bool) -> (Verdict, Effort) {
        let mut lease = Lease::take(self);
        let end = Instant::now() + self.limits.time.min(CENTURY);
        let mut search = Search::new(board);
        let mut slice = FIRST_SLICE;
        let mut effort = search.effort();
        loop {
            let threads = lease.renew();
            let stop = search.advance(&Budget {
                deadline: Some(end.min(Instant::now() + slice)),
                nodes: None,
                memory: lease.memory,
                threads,
                interrupt: &AtomicBool::new(false),
            });
            let (verdict, now) = (search.verdict(), search.effort());
            let largest = if now.bytes >= effort.bytes { now } else { effort };
            effort = Effort { nodes: now.nodes, ..largest };
            let is_over = verdict.is_final() || is_enough(&verdict) || Instant::now() >= end;
            if is_over || (stop == Stop::OutOfMemory && !lease.grow(end)) {
                return (verdict, effort);
            }
            slice = LONGEST_SLICE.min(2 * slice);
        }
    }
}

/// The memory that one search may hold.
struct Lease<'a> {
    pool: &'a Pool,
    memory: usize,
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
        Self { pool, memory }
    }

    /// Takes up the memory of workers that have retired, and tells how many threads to use.
    fn renew(&mut self) -> usize {
        let Limits { memory, threads, .. } = self.pool.limits;
        let mut ledger = self.pool.ledger.lock();
        self.add((memory / ledger.workers).saturating_sub(self.memory), &mut ledger);
        (threads / (ledger.workers - ledger.starving - ledger.queuing)).max(1)
    }

    /// Waits for more memory, while another search could end and give some back.
    fn grow(&mut self, deadline: Instant) -> bool {
        let mut ledger = self.pool.ledger.lock();
        ledger.searching -= 1;
        ledger.starving += 1;
        let must_wait = |now: &mut Ledger| now.free_memory == 0 && now.searching > 0;
        self.pool.changed.wait_while_until(&mut ledger, must_wait, deadline);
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
        assert!(!lease.grow(Instant::now() + CENTURY));
    }

    #[test]
    fn of_two_starving_searches_one_gives_up_and_the_other_goes_on() {
        let pool = pool(2);
        let leases = [Lease::take(&pool), Lease::take(&pool)];
        let starve = |mut lease: Lease| (lease.grow(Instant::now() + CENTURY), lease.memory);
        let mut outcomes = std::thread::scope(|scope| {
            leases.map(|lease| scope.spawn(move || starve(lease))).map(|run| run.join().unwrap())
        });
        outcomes.sort_unstable();
        assert_eq!(outcomes, [(false, 50), (true, 100)]);
        assert_eq!(pool.ledger.lock().free_memory, 100);
    }
}
