//! Makes new levels. `docs/design.md` describes the method.
//!
//! A room is floor and targets. Pulling the boxes off the targets breadth first gives the exact push
//! count and the insight of every position in it (`pulls.rs`). The best of those for the aim is the
//! room's merit (`judge.rs`), and annealing looks for the room with the most (`annealing.rs`).

mod aim;
mod annealing;
mod appeal;
mod attempt;
mod frame;
mod given_room;
mod judge;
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
use std::time::{Duration, Instant};

use fastrand::Rng;

pub use self::aim::Aim;
use self::annealing::anneal;
use self::attempt::{Attempt, Length};
pub use self::given_room::GivenRoom;
pub use self::level::Level;
pub use self::order::{Order, OrderError};
use crate::board::Board;
use crate::solver::Limits;

/// The positions that the first attempt at a push count or a difficulty looks at. Each later one has twice as many.
const FIRST_WORK: u64 = 600_000;
const MOST_DOUBLINGS: u32 = 12;
/// The levels that a new one is held against. Each makes every room dearer to judge.
const RECENT_LEVELS: usize = 50;

pub struct Generator {
    order: Order,
    limits: Limits,
    rng: Rng,
    recent: VecDeque<Level>,
}

impl Generator {
    /// `aim` is that of any of the levels to come.
    pub fn new(order: Order, aim: Aim, limits: Limits, seed: u64) -> Result<Self, OrderError> {
        order.check(&limits)?;
        if aim == Aim::Hardest && limits.time == Duration::MAX {
            return Err(OrderError::NoEnd);
        }
        Ok(Self { order, limits, rng: Rng::with_seed(seed), recent: VecDeque::new() })
    }

    /// The level that comes nearest to the aim within the time limit, of those that `is_new` accepts.
    pub fn next(&mut self, aim: Aim, is_new: &(dyn Fn(&Board) -> bool + Sync)) -> Option<Level> {
        let seed = self.rng.u64(..);
        let mut found = self.attempts(aim, seed, is_new);
        found.sort_by_key(|&(number, _)| number);
        let first_hit = found.iter().position(|(_, level)| is_hit(aim, level));
        found.truncate(first_hit.map_or(usize::MAX, |index| index + 1));
        let better =
            |best: Level, next: Level| if aim.rank(&next) > aim.rank(&best) { next } else { best };
        let level = found.into_iter().map(|(_, level)| level).reduce(better)?;
        self.recent.push_front(level.clone());
        self.recent.truncate(RECENT_LEVELS);
        Some(level.with_fewer_moves())
    }

    /// Runs numbered attempts on all threads. For a figure to reach, they go on until the lowest number
    /// that reaches it is known, so the threads have no say in the result.
    fn attempts(
        &self,
        aim: Aim,
        seed: u64,
        is_new: &(dyn Fn(&Board) -> bool + Sync),
    ) -> Vec<(u32, Level)> {
        let Self { order, limits, recent, .. } = self;
        let began = Instant::now();
        let next = AtomicU32::new(0);
        let first_hit = AtomicU32::new(u32::MAX);
        let is_over = |number| number > first_hit.load(Relaxed) || began.elapsed() >= limits.time;
        let attempt = |number: u32| {
            let length = match aim {
                Aim::Hardest => Length::Time(began, limits.time),
                _ => Length::Work(FIRST_WORK << number.min(MOST_DOUBLINGS)),
            };
            let attempt = Attempt {
                order,
                aim,
                length,
                memory: limits.memory / limits.threads,
                recent,
                is_new,
                is_over: &|| is_over(number),
            };
            let level = anneal(&attempt, Rng::with_seed(seed.wrapping_add(number.into())))?;
            if is_hit(aim, &level) {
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

/// Whether a level ends the search. One that is to be the hardest never does.
fn is_hit(aim: Aim, level: &Level) -> bool {
    aim != Aim::Hardest && aim.is_met_by(level)
}
