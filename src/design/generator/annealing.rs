//! One attempt at a level: simulated annealing over rooms.
//!
//! A room that is hard for one box or two is mostly hard for more, and each box less makes it several
//! times quicker to judge. So many rooms start with one target. As they cool, they gain the other
//! targets one by one, and the worst rooms drop out.

use std::cmp::Reverse;

use fastrand::Rng;

use super::Level;
use super::attempt::{Attempt, Length};
use super::frame::{Frame, cell_count};
use super::judge::Judge;
use super::room::Room;

const FIRST_ROOMS: f64 = 32.0;
/// The shares of an attempt after which the rooms have all their targets, and one room is left.
const ALL_TARGETS_AT: f64 = 0.6;
const ONE_ROOM_AT: f64 = 0.77;
/// The temperatures at the start and at the end. A change that loses this share of a room's merit is taken one time in e.
const TEMPERATURES: (f64, f64) = (0.02, 0.005);
const SQUARES_TRIED_FOR_A_TARGET: usize = 8;
/// What a change costs before any search, in positions.
const WORK_OF_A_CHANGE: u64 = 5;

/// The best new level that an attempt meets.
pub fn anneal(attempt: &Attempt, rng: Rng) -> Option<Level> {
    match cell_count(attempt.order).div_ceil(64) {
        ..=2 => anneal_in::<2>(attempt, rng),
        3..=4 => anneal_in::<4>(attempt, rng),
        5..=10 => anneal_in::<10>(attempt, rng),
        // Enough for the largest board that can be ordered.
        _ => anneal_in::<40>(attempt, rng),
    }
}

fn anneal_in<const N: usize>(attempt: &Attempt, rng: Rng) -> Option<Level> {
    let frame = &Frame::<N>::new(attempt.order);
    Annealer { attempt, frame, judge: Judge::new(attempt, frame), rng }.run()
}

/// One room as it changes.
#[derive(Clone, Copy)]
struct Chain<const N: usize> {
    room: Room<N>,
    fitness: f64,
    /// The chains get equal shares of the work.
    work: u64,
}

struct Annealer<'a, const N: usize> {
    attempt: &'a Attempt<'a>,
    frame: &'a Frame<N>,
    judge: Judge<'a, N>,
    rng: Rng,
}

impl<const N: usize> Annealer<'_, N> {
    fn run(mut self) -> Option<Level> {
        let boxes = self.attempt.order.boxes;
        let first_chain = |_| {
            let room = Room::first(self.attempt.order, self.frame, &mut self.rng);
            Chain { room, fitness: self.judge.fitness(room), work: 0 }
        };
        let mut chains: Vec<Chain<N>> = (0..FIRST_ROOMS as usize).map(first_chain).collect();
        while let Some(done) = self.share_done() {
            let rooms = FIRST_ROOMS.powf(1.0 - done / ONE_ROOM_AT).ceil() as usize;
            if chains.len() > rooms {
                chains.sort_by(|one, other| other.fitness.total_cmp(&one.fitness));
                chains.truncate(rooms);
            }
            // Each further target makes a search dearer, so the later ones are given longer.
            let added = (boxes - 1) as f64 * (done / ALL_TARGETS_AT).min(1.0).powf(0.4);
            let is_short = |chain: &&mut Chain<N>| chain.room.targets.len() <= added as usize;
            if let Some(chain) = chains.iter_mut().find(is_short) {
                self.add_target(chain)?;
            } else {
                let chain = chains.iter_mut().min_by_key(|chain| chain.work)?;
                self.step(chain, TEMPERATURES.0 * (TEMPERATURES.1 / TEMPERATURES.0).powf(done));
            }
        }
        self.judge.best
    }

    /// The share of the attempt that is done, or `None` once it is over.
    fn share_done(&self) -> Option<f64> {
        let done = match self.attempt.length {
            Length::Work(work) => self.judge.work as f64 / work as f64,
            Length::Time(began, time) => began.elapsed().div_duration_f64(time),
        };
        (done < 1.0 && !(self.attempt.is_over)()).then_some(done)
    }

    fn step(&mut self, chain: &mut Chain<N>, temperature: f64) {
        let order = self.attempt.order;
        let room = chain.room.changed(order, self.frame, &mut self.rng);
        let before = self.judge.work;
        self.judge.work += WORK_OF_A_CHANGE;
        if let Some(joined) = room.joined(self.frame) {
            // A room that cannot change has its next best start judged.
            let is_same =
                chain.room.joined(self.frame) == Some(joined) && !order.has_given_targets();
            let fitness = if is_same { chain.fitness } else { self.judge.fitness(joined) };
            if fitness - chain.fitness > temperature * self.rng.f64().ln() {
                chain.room = room;
                chain.fitness = fitness;
            }
        }
        chain.work += self.judge.work - before;
    }

    /// Puts a target, with its image, on the best of the squares that are nearest to the other
    /// targets. `None` if there is no square for it.
    fn add_target(&mut self, chain: &mut Chain<N>) -> Option<()> {
        let frame = self.frame;
        let Room { floor, targets } = chain.room.joined(frame).unwrap_or(chain.room);
        let lacking = self.attempt.order.boxes - targets.len();
        let free = ((floor | frame.beside(floor)) - targets).into_iter();
        let mut cells: Vec<_> = free.filter(|&cell| frame.twins(cell).len() <= lacking).collect();
        let distance = |one, other| frame.square(one).distance(frame.square(other));
        cells.sort_by_cached_key(|&cell| {
            let total: usize = targets.into_iter().map(|target| distance(cell, target)).sum();
            (Reverse(frame.twins(cell).len()), !floor.contains(cell), total)
        });
        let with_target =
            |cell| Room { floor: floor | frame.twins(cell), targets: targets | frame.twins(cell) };
        let rooms = cells.into_iter().take(SQUARES_TRIED_FOR_A_TARGET).map(with_target);
        let judged = rooms.map(|room| (room, self.judge.fitness(room)));
        (chain.room, chain.fitness) = judged.max_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(())
    }
}
