//! Shares time and memory between engines, and bounds between them all.

use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};

use super::bounds::Bounds;
use super::engines::{Engine, Ticks};
use super::{Budget, Effort, Stop};

/// The longest that an engine runs between looks at the budget.
const LONGEST_TURN: Ticks = 500_000;
const SHORTEST_TURN: Ticks = 20_000;
/// Until this much work is done, a thread costs more to start than it would save.
const WORK_BEFORE_THREADS: Ticks = 2_000_000;
/// No engine allocates more in a turn.
const MOST_GROWTH_IN_A_TURN: usize = 4 << 20;

/// Engines that take turns. On one thread the order depends on counts alone, never on the clock.
pub struct Portfolio {
    seats: Vec<Seat>,
    pub bounds: Bounds,
    work: Ticks,
}

struct Seat {
    /// Absent while a thread runs it, and once it has retired.
    engine: Option<Box<dyn Engine>>,
    /// The work it has done over its share. The lowest goes next.
    served: Ticks,
    effort: Effort,
}

impl Portfolio {
    pub fn new(engines: Vec<Box<dyn Engine>>, bounds: Bounds) -> Self {
        let seat = |engine: Box<dyn Engine>| Seat {
            effort: engine.effort(),
            engine: Some(engine),
            served: 0,
        };
        Self { seats: engines.into_iter().map(seat).collect(), bounds, work: 0 }
    }

    pub fn effort(&self) -> Effort {
        self.seats.iter().fold(Effort::default(), |sum, Seat { effort, .. }| Effort {
            nodes: sum.nodes + effort.nodes,
            positions: sum.positions + effort.positions,
            bytes: sum.bytes + effort.bytes,
        })
    }

    pub fn advance(&mut self, budget: &Budget) -> Stop {
        let last_node = self.effort().nodes.saturating_add(budget.nodes.unwrap_or(u64::MAX));
        let threads = budget.threads.clamp(1, self.seats.len().max(1));
        let run = Run { portfolio: Mutex::new(self), budget, last_node, threads };
        while run.portfolio.lock().work < WORK_BEFORE_THREADS && run.take_turn() {}
        std::thread::scope(|scope| {
            for _ in 1..threads {
                if run.reason_to_stop(&run.portfolio.lock()).is_none() {
                    // If the system has no thread to give, this one does all the work.
                    _ = std::thread::Builder::new().spawn_scoped(scope, || run.take_turns());
                }
            }
            run.take_turns();
        });
        run.reason_to_stop(&run.portfolio.lock()).unwrap_or(Stop::OutOfMemory)
    }
}

/// One call of [`Portfolio::advance`].
struct Run<'a> {
    portfolio: Mutex<&'a mut Portfolio>,
    budget: &'a Budget<'a>,
    last_node: u64,
    threads: usize,
}

impl Run<'_> {
    fn take_turns(&self) {
        while self.take_turn() {}
    }

    /// Runs the engine whose turn it is, if there is one and the budget allows.
    fn take_turn(&self) -> bool {
        let mut portfolio = self.portfolio.lock();
        let waiting = portfolio.seats.iter().enumerate().filter(|(_, seat)| seat.engine.is_some());
        let next = waiting.min_by_key(|(_, seat)| seat.served).map(|(index, _)| index);
        let (Some(index), None) = (next, self.reason_to_stop(&portfolio)) else { return false };
        let mut engine = portfolio.seats[index].engine.take().expect("it was waiting");
        let mut bounds = portfolio.bounds.clone();
        let length = (portfolio.work / 8).clamp(SHORTEST_TURN, LONGEST_TURN);
        let steps = self.last_node - portfolio.effort().nodes;

        let mut work = 0;
        MutexGuard::unlocked(&mut portfolio, || {
            for _ in 0..steps {
                work += engine.step(&mut bounds);
                if work >= length || bounds.have_met() {
                    break;
                }
            }
        });

        portfolio.work += work;
        portfolio.bounds.merge(bounds);
        let share = engine.share(&portfolio.bounds);
        let seat = &mut portfolio.seats[index];
        seat.effort = engine.effort();
        if let Some(cost) = work.checked_div(share) {
            seat.served += cost;
            seat.engine = Some(engine);
        } else {
            seat.effort = Effort { nodes: seat.effort.nodes, ..Effort::default() };
        }
        true
    }

    fn reason_to_stop(&self, portfolio: &Portfolio) -> Option<Stop> {
        let Effort { nodes, bytes, .. } = portfolio.effort();
        let growth = (bytes + (64 << 10)).min(MOST_GROWTH_IN_A_TURN) * self.threads;
        if portfolio.bounds.have_met() {
            Some(Stop::Decided)
        } else if nodes >= self.last_node || self.budget.is_spent(Instant::now()) {
            Some(Stop::Paused)
        } else {
            (bytes + growth > self.budget.memory).then_some(Stop::OutOfMemory)
        }
    }
}
