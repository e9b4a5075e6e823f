//! Shares time and memory between engines, and bounds between them all.

use parking_lot::{Mutex, MutexGuard};

use super::bounds::Bounds;
use super::engines::{Engine, Lineup, Reserves, Ticks};
use super::{Budget, Effort, Stop};

/// How long an engine runs between looks at the budget.
const TURN: Ticks = 400_000;
/// How long the first engine has the board to itself. Then the reserves and other threads join.
const OPENING: Ticks = 1_500_000;
/// An engine grows in a turn by no more than it holds, within these limits.
const GROWTH_IN_A_TURN: (usize, usize) = (512 << 10, 4 << 20);

/// Engines that take turns. On one thread the order depends on counts alone, never on the clock.
pub struct Portfolio {
    pub bounds: Bounds,
    seats: Vec<Seat>,
    reserves: Option<Reserves>,
    shared_bytes: usize,
    work: Ticks,
}

struct Seat {
    /// Absent while a thread runs it, and once it has retired.
    engine: Option<Box<dyn Engine>>,
    /// The work it has done over its share. The lowest goes next.
    served: Ticks,
    effort: Effort,
    bytes_to_come: usize,
}

impl Seat {
    fn new(engine: Box<dyn Engine>, served: Ticks) -> Self {
        Self {
            served,
            effort: engine.effort(),
            bytes_to_come: engine.bytes_to_come(),
            engine: Some(engine),
        }
    }
}

impl Portfolio {
    pub fn new(bounds: Bounds) -> Self {
        Self { bounds, seats: Vec::new(), reserves: None, shared_bytes: 0, work: 0 }
    }

    pub fn seat(&mut self, lineup: Lineup) {
        self.seats.push(Seat::new(lineup.opener, 0));
        self.reserves = Some(lineup.reserves);
    }

    pub fn effort(&self) -> Effort {
        let shared = Effort { bytes: self.shared_bytes, ..Effort::default() };
        self.seats.iter().map(|seat| seat.effort).chain([shared]).sum()
    }

    pub fn advance(&mut self, budget: &Budget) -> Stop {
        let last_node = self.effort().nodes.saturating_add(budget.nodes.unwrap_or(u64::MAX));
        let mut run = Run { portfolio: Mutex::new(self), budget, last_node, threads: 1 };
        while run.portfolio.get_mut().reserves.is_some() && run.take_turn() {}
        if run.reason_to_stop(&run.portfolio.lock()).is_none() {
            let seats = &run.portfolio.get_mut().seats;
            let engines = seats.iter().filter(|seat| seat.engine.is_some()).count();
            run.threads = budget.threads.min(engines);
            run.take_turns_on_every_thread();
        }
        // With no engine left, the board is beyond any memory that could be had.
        run.reason_to_stop(&run.portfolio.lock()).unwrap_or(Stop::OutOfMemory)
    }

    /// Takes an engine back after its turn.
    fn reseat(&mut self, index: usize, engine: Box<dyn Engine>, work: Ticks) {
        self.work += work;
        self.shared_bytes = self.shared_bytes.max(engine.shared_bytes());
        let (seat, mut newcomers) = (&mut self.seats[index], Vec::new());
        *seat = match work.checked_div(engine.share(&self.bounds)) {
            Some(cost) => Seat::new(engine, seat.served + cost),
            None => {
                newcomers.extend(engine.successor());
                let effort = Effort { nodes: engine.effort().nodes, ..Effort::default() };
                Seat { engine: None, effort, bytes_to_come: 0, ..*seat }
            }
        };
        let served = seat.served;
        if let Some(reserves) = self.reserves.take_if(|_| self.work >= OPENING) {
            newcomers.extend(reserves());
        }
        self.seats.extend(newcomers.into_iter().map(|engine| Seat::new(engine, served)));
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
    fn take_turns_on_every_thread(&self) {
        let take_turns = || while self.take_turn() {};
        std::thread::scope(|scope| {
            for _ in 1..self.threads {
                // If the system has no thread to give, this one does all the work.
                _ = std::thread::Builder::new().spawn_scoped(scope, take_turns);
            }
            take_turns();
        });
    }

    /// Runs the engine whose turn it is, if there is one and the budget allows.
    fn take_turn(&self) -> bool {
        let mut portfolio = self.portfolio.lock();
        let waiting = portfolio.seats.iter().enumerate().filter(|(_, seat)| seat.engine.is_some());
        let next = waiting.min_by_key(|(_, seat)| seat.served).map(|(index, _)| index);
        let (Some(index), None) = (next, self.reason_to_stop(&portfolio)) else { return false };
        let mut engine = portfolio.seats[index].engine.take().expect("it was waiting");
        let mut bounds = portfolio.bounds.clone();
        let mut steps = 0..self.last_node - portfolio.effort().nodes;
        let mut work = 0;
        MutexGuard::unlocked(&mut portfolio, || {
            while work < TURN && !bounds.have_met() && steps.next().is_some() {
                work += engine.step(&mut bounds);
            }
        });
        portfolio.bounds.merge(bounds);
        portfolio.reseat(index, engine, work);
        true
    }

    fn reason_to_stop(&self, portfolio: &Portfolio) -> Option<Stop> {
        let Effort { nodes, bytes, .. } = portfolio.effort();
        let growth = bytes.clamp(GROWTH_IN_A_TURN.0, GROWTH_IN_A_TURN.1) * self.threads;
        let bytes_to_come: usize = portfolio.seats.iter().map(|seat| seat.bytes_to_come).sum();
        if portfolio.bounds.have_met() {
            Some(Stop::Decided)
        } else if nodes >= self.last_node || self.budget.is_spent() {
            Some(Stop::Paused)
        } else {
            (bytes + growth + bytes_to_come > self.budget.memory).then_some(Stop::OutOfMemory)
        }
    }
}
