//! Makes new levels. `docs/design.md` describes the method.
//!
//! A room is floor and targets. Pulling the boxes off the targets breadth first gives the exact push
//! count of every position in it (`pulls.rs`), and annealing looks for the room whose deepest position
//! is deepest (`annealing.rs`).

mod annealing;
mod level;
mod order;
mod pulls;
mod room;
#[cfg(test)]
mod tests;
mod variety;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use fastrand::Rng;

use self::annealing::{Attempt, Length};
pub use self::level::Level;
pub use self::order::{Impossible, Order};
use crate::board::Board;
use crate::solver::Limits;

/// The positions that the first attempt at a push count looks at. Each later one has twice as many.
const FIRST_WORK: u64 = 300_000;
const MOST_DOUBLINGS: u32 = 12;
/// The levels that a new one is held against. Each makes every room dearer to judge.
const RECENT_LEVELS: usize = 50;

pub struct Generator {
    order: Order,
    limits: Limits,
    rng: Rng,
    recent: VecDeque<Level>,
}

/// No level was found in time that meets the order.
#[derive(Debug, PartialEq, Eq)]
pub struct Miss {
    /// The most pushes among the new levels that were found.
    pub most_pushes: Option<usize>,
}

impl Generator {
    pub fn new(order: Order, limits: Limits, seed: u64) -> Result<Self, Impossible> {
        order.check(&limits)?;
        Ok(Self { order, limits, rng: Rng::with_seed(seed), recent: VecDeque::new() })
    }

    /// The next level, within the time limit. It is one that `is_new` accepts.
    pub fn next(&mut self, is_new: &(dyn Fn(&Board) -> bool + Sync)) -> Result<Level, Miss> {
        let seed = self.rng.u64(..);
        let mut found = self.attempts(seed, is_new);
        found.sort_by_key(|&(number, _)| number);
        let mut levels = found.into_iter().map(|(_, level)| level);
        let most_pushes = levels.clone().map(|level| level.solution.len()).max();
        let chosen = match self.order.pushes {
            Some(_) => levels.find(|level| self.order.allows(level.solution.len())),
            None => levels.max_by(|one, other| one.merit.total_cmp(&other.merit)),
        };
        let level = chosen.ok_or(Miss { most_pushes })?;
        self.recent.push_front(level.clone());
        self.recent.truncate(RECENT_LEVELS);
        Ok(level.with_fewer_moves())
    }

    /// Runs numbered attempts on all threads. For a push count, they go on until the lowest number that
    /// meets it is known, so the threads have no say in the result.
    fn attempts(&self, seed: u64, is_new: &(dyn Fn(&Board) -> bool + Sync)) -> Vec<(u32, Level)> {
        let (Self { order, limits, recent, .. }, began) = (self, Instant::now());
        let next = AtomicU32::new(0);
        let first_hit = AtomicU32::new(u32::MAX);
        let is_over = |number| number > first_hit.load(Relaxed) || began.elapsed() >= limits.time;
        let attempt = |number: u32| {
            let length = match order.pushes {
                Some(_) => Length::Work(FIRST_WORK << number.min(MOST_DOUBLINGS)),
                None => Length::Time(began, limits.time),
            };
            let attempt = Attempt {
                order,
                length,
                memory: limits.memory / limits.threads,
                recent,
                is_new,
                is_over: &|| is_over(number),
            };
            let level = attempt.run(Rng::with_seed(seed.wrapping_add(number.into())))?;
            if order.pushes.is_some() && order.allows(level.solution.len()) {
                first_hit.fetch_min(number, Relaxed);
            }
            Some((number, level))
        };
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            numbers.take_while(|&number| !is_over(number)).filter_map(attempt).collect::<Vec<_>>()
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..limits.threads).filter_map(spawn).collect();
            let on_this_thread = work();
            helpers
                .into_iter()
                .flat_map(|thread| thread.join().expect("it has not failed"))
                .chain(on_this_thread)
                .collect()
        })
    }
}
