//! Looks for a solution that meets the split bound, along the ways through of the split's two games.
//!
//! The far game's way, played in reverse, is the packing order, and says what penalty is still owed.
//! The near game prunes, and its own way is one more advisor. Success is erratic, so it makes many short
//! attempts with different choices. It raises no bound, but the conflicts that its prover learns
//! hold whichever question found them, and so go to the split.

mod planner;
mod tracer;

use std::sync::Arc;

use self::planner::{Plan, Planner};
use super::guide::{Fit, Guide};
use super::packing_order::PackingOrder;
use super::pruner::Guesses;
use super::search::FeatureSearch;
use super::{Context, Strategy};
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{Lead, PUSH, Tables, Total};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::engines::Engine;
use crate::solver::many_boxes::random::{Random, ruler};
use crate::solver::many_boxes::state_space::SearchDirection::{self, Backward, Forward};
use crate::solver::many_boxes::ticks::Ticks;

const SHORTEST_ATTEMPT: Ticks = 20_000_000;
/// What it charges for a turn in which no split has a way through to follow.
const IDLE: Ticks = 400_000;

pub struct Guided<const N: usize> {
    tables: Arc<Tables<N>>,
    stage: Stage<N>,
    attempts: usize,
    random: Random,
    nodes: u64,
}

enum Stage<const N: usize> {
    Choosing,
    Planning(Box<Planner<N>>),
    Searching(Box<Attempt<N>>),
}

struct Attempt<const N: usize> {
    direction: SearchDirection,
    order: PackingOrder<N>,
    search: FeatureSearch<N>,
    /// The lower bound that it set out to meet.
    lower_bound: usize,
    /// Until the search starts: the time left to find out what length the start needs.
    aiming: Option<Ticks>,
    ticks_left: Ticks,
}

impl<const N: usize> Guided<N> {
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        Self { tables, stage: Stage::Choosing, attempts: 0, random: Random::new(11), nodes: 0 }
    }

    /// One of the leads that give the best split bound, and one that is through at both ends if any is.
    fn choose_lead(&mut self, bounds: &Bounds) -> Option<Lead<N>> {
        let leads = self.tables.leads.lock();
        let best = leads.first()?.total().min(PUSH * bounds.lower() as Total);
        let mut top: Vec<_> = leads.iter().filter(|lead| lead.total() > best - 2 * PUSH).collect();
        if top.iter().any(|lead| !lead.is_open()) {
            top.retain(|lead| !lead.is_open());
        }
        Some(top[self.random.below(top.len())].clone())
    }

    fn new_planner(&mut self, bounds: &Bounds) -> Option<Planner<N>> {
        let lead = self.choose_lead(bounds)?;
        let direction = match lead.games.each_ref().map(|game| game.way_through.is_some()) {
            [true, true] if self.random.one_in(3) => Backward,
            [_, true] => Forward,
            [true, false] => Backward,
            [false, false] => return None,
        };
        Some(Planner::new(&self.tables, lead, direction, &mut self.random))
    }

    fn new_attempt(&mut self, plan: Plan<N>, bounds: &Bounds) -> Option<Attempt<N>> {
        let Plan { lead, direction, order, far_end } = plan;
        let random = &mut self.random;
        let mut guide = Guide::new(&self.tables, lead.split, direction, &far_end)?;
        guide.prover.salt = random.below(1 << 20);
        let near = &lead.games[direction as usize];
        if let Some(way) = near.way_through.as_ref().filter(|_| near.was_hard || random.one_in(2)) {
            guide.prover.adopt(way);
        }
        let mut search = FeatureSearch::new(&self.tables, direction, Strategy::FewestPushes);
        search.noise = if random.one_in(2) { 1 + random.below(1 << 24) as u32 } else { 0 };
        search.pruner.guide = Some(guide);
        search.pruner.guesses = Guesses {
            packed_boxes_stay: random.one_in(2),
            conflicts_add_to_detours: random.one_in(2),
        };
        search.length = bounds.lower() as u32;
        self.attempts += 1;
        let ticks_left = SHORTEST_ATTEMPT * ruler(self.attempts);
        let lower_bound = bounds.lower();
        let aiming = Some(ticks_left / 2);
        Some(Attempt { direction, order, search, lower_bound, aiming, ticks_left })
    }
}

impl<const N: usize> Attempt<N> {
    fn step(&mut self, tables: &Tables<N>, bounds: &mut Bounds) -> Ticks {
        let context = Context::new(tables, self.direction, &self.order);
        if self.aiming.is_some()
            && let Some(guide) = &mut self.search.pruner.guide
        {
            match guide.look_at_start(context, self.search.length) {
                Fit::Unknown => {}
                Fit::Needs(length) => self.search.length = length,
                Fit::Fits | Fit::Never => self.aiming = None,
            }
        } else {
            self.search.take_turn(context, bounds);
        }
        let ticks = self.search.ticks() + self.order.ticks();
        self.aiming = self.aiming.and_then(|left| left.checked_sub(ticks));
        self.ticks_left = self.ticks_left.saturating_sub(ticks);
        ticks
    }

    /// A higher bound comes from a better split, which is the one to follow. But a first solution is
    /// worth having from any.
    fn is_over(&self, bounds: &Bounds) -> bool {
        let is_outdated = bounds.lower() > self.lower_bound && bounds.solution().is_some();
        let is_too_long = self.search.length as usize >= bounds.upper();
        self.ticks_left == 0 || is_outdated || is_too_long || self.search.is_exhausted()
    }
}

impl<const N: usize> Engine for Guided<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        self.nodes += 1;
        match &mut self.stage {
            Stage::Choosing => match self.new_planner(bounds) {
                Some(planner) => {
                    self.stage = Stage::Planning(planner.into());
                    1000
                }
                None => IDLE,
            },
            Stage::Planning(planner) => {
                let ticks = planner.step(&self.tables, &mut self.random);
                if let Some(plan) = planner.outcome.take() {
                    let attempt = plan.and_then(|plan| self.new_attempt(plan, bounds));
                    self.stage =
                        attempt.map_or(Stage::Choosing, |search| Stage::Searching(search.into()));
                }
                ticks
            }
            Stage::Searching(attempt) => {
                let ticks = attempt.step(&self.tables, bounds);
                if attempt.is_over(bounds) {
                    self.stage = Stage::Choosing;
                }
                ticks
            }
        }
    }

    fn effort(&self) -> Effort {
        let held = match &self.stage {
            Stage::Choosing => Effort::default(),
            Stage::Planning(planner) => Effort { bytes: planner.bytes(), ..Effort::default() },
            Stage::Searching(attempt) => {
                let order = Effort { bytes: attempt.order.bytes(), ..Effort::default() };
                [attempt.search.effort(), order].into_iter().sum()
            }
        };
        Effort { nodes: self.nodes, ..held }
    }

    fn shed_memory(&mut self) -> bool {
        self.stage = Stage::Choosing;
        true
    }
}
