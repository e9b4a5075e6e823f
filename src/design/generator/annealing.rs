//! One attempt at a level: simulated annealing over rooms.
//!
//! A room that is hard for one box or two is mostly hard for more, and each box less makes it several
//! times quicker to judge. So many rooms start with one target. As they cool, they gain the other
//! targets one by one, and the worst rooms drop out.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::pulls::{Pulls, Start};
use super::room::{Frame, Room};
use super::variety::Tracks;
use super::{Level, Order};
use crate::board::Board;

const FIRST_ROOMS: f64 = 32.0;
/// The shares of an attempt after which the rooms have all their targets, and one room is left.
const ALL_TARGETS_AT: f64 = 0.6;
const ONE_ROOM_AT: f64 = 0.77;
/// The temperatures at the start and at the end. A change that loses this share of a room's merit is taken one time in e.
const TEMPERATURES: (f64, f64) = (0.02, 0.005);
/// Of two rooms with equal merit, that with fewer positions leaves more time for changes.
const COST_OF_POSITIONS: f64 = 0.07;
const SQUARES_TRIED_FOR_A_TARGET: usize = 8;
/// What a change costs before any search, in positions.
const WORK_OF_A_CHANGE: u64 = 5;

/// How long an attempt runs.
#[derive(Clone, Copy)]
pub enum Length {
    /// So many positions, which makes the attempt repeatable.
    Work(u64),
    /// From an instant, for so long.
    Time(Instant, Duration),
}

pub struct Attempt<'a> {
    pub order: &'a Order,
    pub length: Length,
    pub memory: usize,
    /// Levels to be unlike.
    pub recent: &'a VecDeque<Level>,
    pub is_new: &'a dyn Fn(&Board) -> bool,
    /// Ends it before its length.
    pub is_over: &'a dyn Fn() -> bool,
}

impl Attempt<'_> {
    /// The best new level that it meets. One with the ordered pushes comes before any other.
    pub fn run(&self, rng: Rng) -> Option<Level> {
        let cells = (self.order.width - 1) * (self.order.height - 2);
        match cells.div_ceil(64) {
            ..=2 => Annealer::<2>::new(self, rng).run(),
            3..=4 => Annealer::<4>::new(self, rng).run(),
            5..=10 => Annealer::<10>::new(self, rng).run(),
            // Enough for the largest board that can be ordered.
            _ => Annealer::<37>::new(self, rng).run(),
        }
    }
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
    frame: Frame<N>,
    pulls: Pulls<N>,
    recent: Tracks<N>,
    rng: Rng,
    work: u64,
    best: Option<Level>,
}

impl<'a, const N: usize> Annealer<'a, N> {
    fn new(attempt: &'a Attempt, rng: Rng) -> Self {
        let frame = Frame::new(attempt.order.width, attempt.order.height);
        let pulls = Pulls::new(attempt.memory);
        let recent = Tracks::of(attempt.recent, &frame);
        Self { attempt, frame, pulls, recent, rng, work: 0, best: None }
    }

    fn run(mut self) -> Option<Level> {
        let boxes = self.attempt.order.boxes;
        let first_chain = |_| {
            let room = self.frame.first_room(boxes, &mut self.rng);
            Chain { room, fitness: self.judge(room), work: 0 }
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
                self.add_target(chain);
            } else {
                let chain = chains.iter_mut().min_by_key(|chain| chain.work)?;
                self.step(chain, TEMPERATURES.0 * (TEMPERATURES.1 / TEMPERATURES.0).powf(done));
            }
        }
        self.best
    }

    /// `None` at the end, or once a level has the ordered pushes and as many loose boxes as they allow.
    fn share_done(&self) -> Option<f64> {
        let order = self.attempt.order;
        let is_perfect = |level: &Level| {
            let loose = level.board.loose_boxes().count();
            order.allows(level.solution.len()) && loose == order.boxes.min(order.most_pushes())
        };
        let done = match self.attempt.length {
            Length::Work(_) if self.best.as_ref().is_some_and(is_perfect) => return None,
            Length::Work(work) => self.work as f64 / work as f64,
            Length::Time(began, time) => began.elapsed().div_duration_f64(time),
        };
        (done < 1.0 && !(self.attempt.is_over)()).then_some(done)
    }

    fn step(&mut self, chain: &mut Chain<N>, temperature: f64) {
        let room = self.frame.changed(chain.room, &mut self.rng);
        let before = self.work;
        self.work += WORK_OF_A_CHANGE;
        if let Some(joined) = self.frame.joined(room) {
            let is_same = self.frame.joined(chain.room) == Some(joined);
            let fitness = if is_same { chain.fitness } else { self.judge(joined) };
            if fitness - chain.fitness > temperature * self.rng.f64().ln() {
                (chain.room, chain.fitness) = (room, fitness);
            }
        }
        chain.work += self.work - before;
    }

    /// Puts a target on the best of the squares that are nearest to the other targets.
    fn add_target(&mut self, chain: &mut Chain<N>) {
        let Room { floor, targets } = self.frame.joined(chain.room).unwrap_or(chain.room);
        let mut cells: Vec<_> =
            ((floor | self.frame.beside(floor)) - targets).into_iter().collect();
        let distance = |one, other| self.frame.square(one).distance(self.frame.square(other));
        cells.sort_by_cached_key(|&cell| {
            let total: usize = targets.into_iter().map(|target| distance(cell, target)).sum();
            (!floor.contains(cell), total)
        });
        chain.fitness = f64::NEG_INFINITY;
        for cell in cells.into_iter().take(SQUARES_TRIED_FOR_A_TARGET) {
            let room = Room { floor: floor.with(cell), targets: targets.with(cell) };
            let fitness = self.judge(room);
            if fitness > chain.fitness {
                (chain.room, chain.fitness) = (room, fitness);
            }
        }
    }

    /// The logarithm of a room's merit, less that of its cost. It keeps the best level on the way.
    fn judge(&mut self, room: Room<N>) -> f64 {
        let order = self.attempt.order;
        let mut start = self.pulls.best_start(&self.frame, room, order.most_pushes());
        start.merit *= self.recent.novelty(self.pulls.track_from(start));
        self.work += self.pulls.len() as u64;
        if room.targets.len() == order.boxes && self.is_best(start) {
            let way = Vec::from_iter(self.pulls.way_from(start));
            let level = Level::new(order, &self.frame, room, &way, start.merit);
            if (self.attempt.is_new)(&level.board) {
                self.best = Some(level);
            }
        }
        // The added pushes keep a room that has few from being frozen in place.
        (start.merit + 3.0).ln() - COST_OF_POSITIONS * (self.pulls.len() as f64).ln_1p()
    }

    fn is_best(&self, start: Start) -> bool {
        let rank = |pushes, merit| (self.attempt.order.allows(pushes), merit);
        let beats =
            |best: &Level| rank(start.pushes, start.merit) > rank(best.solution.len(), best.merit);
        start.pushes > 0 && self.best.as_ref().is_none_or(beats)
    }
}
