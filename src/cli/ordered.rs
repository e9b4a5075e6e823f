//! Work in parallel, results in order.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use parking_lot::{Condvar, Mutex};

/// How many results may wait behind a slow one.
const MOST_WAITING: usize = 4096;
/// The exit status that a panic of the main thread gives.
const PANIC_STATUS: i32 = 101;

/// The results that cannot be delivered before an earlier one is done.
struct Backlog<R, D> {
    delivered: usize,
    waiting: VecDeque<Option<R>>,
    deliver: D,
}

/// Does `work` on every job, and `deliver`s each result as soon as those before it are done.
///
/// The worker that completes a run of results delivers it, so a result costs no switch of threads.
/// Each worker calls `retire` when no job is left for it.
pub fn run<J, R: Send>(
    jobs: impl Iterator<Item = J> + Send,
    workers: usize,
    work: impl Fn(J) -> R + Sync,
    retire: impl Fn() + Sync,
    deliver: impl FnMut(R) + Send,
) {
    if workers == 1 {
        return jobs.map(work).for_each(deliver);
    }
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let next_job = || jobs.lock().next();
    let backlog = Mutex::new(Backlog { delivered: 0, waiting: VecDeque::new(), deliver });
    let shrunk = Condvar::new();
    let work_through = || {
        while let Some((number, job)) = next_job() {
            let result = work(job);
            let mut backlog = backlog.lock();
            backlog.add(number, result);
            shrunk.notify_all();
            shrunk.wait_while(&mut backlog, |now| now.delivered + MOST_WAITING <= number);
        }
        retire();
    };
    // The other workers would wait for ever for the result of a worker that panicked.
    let worker = || {
        catch_unwind(AssertUnwindSafe(work_through))
            .unwrap_or_else(|_| std::process::exit(PANIC_STATUS));
    };
    thread::scope(|scope| {
        for _ in 1..workers {
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                retire();
            }
        }
        worker();
    });
}

impl<R, D: FnMut(R)> Backlog<R, D> {
    fn add(&mut self, number: usize, result: R) {
        let place = number - self.delivered;
        self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
        self.waiting[place] = Some(result);
        while let Some(result) = self.waiting.pop_front_if(|first| first.is_some()).flatten() {
            self.delivered += 1;
            (self.deliver)(result);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn results_keep_their_order_behind_a_slow_job() {
        let started = AtomicUsize::new(0);
        let retired = AtomicUsize::new(0);
        let work = |job| {
            started.fetch_add(1, SeqCst);
            while job == 0 && started.load(SeqCst) < MOST_WAITING {
                thread::yield_now();
            }
            assert!(job > 0 || started.load(SeqCst) <= MOST_WAITING + 3);
            job
        };
        let mut results = Vec::new();
        let retire = || _ = retired.fetch_add(1, SeqCst);
        run(0..3 * MOST_WAITING, 3, work, retire, |result| results.push(result));
        assert!(results.into_iter().eq(0..3 * MOST_WAITING));
        assert_eq!(retired.into_inner(), 3);
    }
}
