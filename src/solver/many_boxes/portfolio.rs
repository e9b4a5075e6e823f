//! The engines of one board, which share a pair of bounds and take turns by the schedule.

use std::sync::Arc;

use super::bounds::Bounds;
use super::engines::{Engine, EngineKind, Factory, Ticks, factory_for};
use super::schedule::{Row, SCHEDULE, Situation, Start};
use crate::board::Board;
use crate::solver::Effort;

/// How long the first engine has the board to itself, on one thread.
const OPENING: Ticks = 1_500_000;

/// On one thread the order of the turns depends on counts alone, never on the clock.
pub struct Portfolio {
    pub bounds: Bounds,
    first_lower_bound: usize,
    factory: Box<dyn Factory>,
    log_placements: f64,
    not_started: Vec<Row>,
    started: Vec<Member>,
    shared_bytes: usize,
    work: Ticks,
}

/// An engine that has started.
struct Member {
    row: Row,
    state: MemberState,
    /// Its work, divided by its share. The least goes next.
    virtual_time: Ticks,
    effort: Effort,
    bytes_to_come: usize,
}

enum MemberState {
    Waiting(Box<dyn Engine>),
    Running,
    Retired,
}

/// An engine that a thread has taken out for a turn.
pub struct Turn {
    member: usize,
    pub engine: Box<dyn Engine>,
    /// A copy, which is merged back afterwards.
    pub bounds: Bounds,
    pub work: Ticks,
}

impl Member {
    fn waiting(row: Row, engine: Box<dyn Engine>, virtual_time: Ticks) -> Self {
        let (effort, bytes_to_come) = (engine.effort(), engine.bytes_to_come());
        Self { row, state: MemberState::Waiting(engine), virtual_time, effort, bytes_to_come }
    }

    /// Its memory is freed, but its nodes still count.
    fn retired(row: Row, engine: Box<dyn Engine>, virtual_time: Ticks) -> Self {
        let effort = Effort { nodes: engine.effort().nodes, ..Effort::default() };
        Self { row, state: MemberState::Retired, virtual_time, effort, bytes_to_come: 0 }
    }
}

impl Portfolio {
    /// For an unsolved board without decoration.
    pub fn new(board: &Arc<Board>, bounds: Bounds, left_out: Option<EngineKind>) -> Self {
        let factory = factory_for(board);
        let mut portfolio = Self {
            first_lower_bound: bounds.lower(),
            bounds,
            log_placements: factory.log_placements(),
            factory,
            not_started: SCHEDULE.into_iter().filter(|row| Some(row.kind) != left_out).collect(),
            started: Vec::new(),
            shared_bytes: 0,
            work: 0,
        };
        portfolio.start_engines_that_are_due(0);
        portfolio
    }

    pub fn effort(&self) -> Effort {
        let shared = Effort { bytes: self.shared_bytes, ..Effort::default() };
        self.started.iter().map(|member| member.effort).chain([shared]).sum()
    }

    /// The large allocations that the engines are about to make.
    pub fn bytes_to_come(&self) -> usize {
        self.started.iter().map(|member| member.bytes_to_come).sum()
    }

    /// The engines that have started and not retired.
    pub fn active(&self) -> impl Iterator<Item = EngineKind> {
        let is_active = |member: &&Member| !matches!(member.state, MemberState::Retired);
        self.started.iter().filter(is_active).map(|member| member.row.kind)
    }

    pub fn is_in_opening(&self) -> bool {
        self.work < OPENING
    }

    /// Takes out the waiting engine that is furthest behind its share.
    pub fn begin_turn(&mut self) -> Option<Turn> {
        let (index, member) = (self.started.iter_mut().enumerate())
            .filter(|(_, member)| matches!(member.state, MemberState::Waiting(_)))
            .min_by_key(|(_, member)| member.virtual_time)?;
        let MemberState::Waiting(engine) =
            std::mem::replace(&mut member.state, MemberState::Running)
        else {
            return None;
        };
        Some(Turn { member: index, engine, bounds: self.bounds.clone(), work: 0 })
    }

    pub fn end_turn(&mut self, Turn { member, engine, bounds, work }: Turn) {
        self.bounds.merge(bounds);
        self.work += work;
        self.shared_bytes = self.factory.shared_bytes();
        let Member { row, virtual_time, .. } = self.started[member];
        self.started[member] = match self.share(row, &*engine) {
            0 => Member::retired(row, engine, virtual_time),
            share => Member::waiting(row, engine, virtual_time + work / share),
        };
        self.start_engines_that_are_due(self.started[member].virtual_time);
    }

    fn share(&self, row: Row, engine: &dyn Engine) -> u64 {
        let situation = Situation {
            bounds: &self.bounds,
            own_lower_bound: engine.own_lower_bound(),
            first_lower_bound: self.first_lower_bound,
            log_placements: self.log_placements,
        };
        if engine.is_exhausted() { 0 } else { (row.share)(&situation) }
    }

    /// They join at the present virtual time, with no turns to catch up on.
    fn start_engines_that_are_due(&mut self, virtual_time: Ticks) {
        while let Some(index) = self.not_started.iter().position(|row| self.is_due(row.start)) {
            let row = self.not_started.remove(index);
            if let Some(engine) = self.factory.build(row.kind) {
                self.started.push(Member::waiting(row, engine, virtual_time));
            }
        }
    }

    fn is_due(&self, start: Start) -> bool {
        let is_over = |kind| {
            let not_started = self.not_started.iter().map(|row| row.kind);
            self.active().chain(not_started).all(|other| other != kind)
        };
        match start {
            Start::AtOnce => true,
            Start::AfterOpening => !self.is_in_opening() || self.active().next().is_none(),
            Start::After(kind) => is_over(kind),
            Start::WithSolutionAfter(kind) => {
                self.bounds.solution().is_some()
                    && self.is_due(Start::AfterOpening)
                    && is_over(kind)
            }
        }
    }
}
