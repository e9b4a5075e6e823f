//! Gives a portfolio's engines their turns, on several threads and within a budget.

use parking_lot::{Mutex, MutexGuard};

use super::portfolio::Portfolio;
use crate::solver::{Budget, Effort, Stop};

/// Runs the engines until the objective is met or the budget is spent.
pub fn take_turns(portfolio: &mut Portfolio, budget: &Budget) -> Stop {
    let last_node = portfolio.effort().nodes.saturating_add(budget.nodes.unwrap_or(u64::MAX));
    let portfolio = Mutex::new(portfolio);
    let mut turns = Turns { portfolio, budget, last_node, threads: 1 };
    while turns.portfolio.get_mut().is_in_opening() && turns.take_one() {}
    if turns.reason_to_stop(&turns.portfolio.lock()).is_none() {
        turns.threads = budget.threads.min(turns.portfolio.get_mut().active().count());
        turns.take_on_every_thread();
    }
    let portfolio = turns.portfolio.lock();
    let none_left = if portfolio.has_dropped { Stop::OutOfMemory } else { Stop::NoEngineLeft };
    turns.reason_to_stop(&portfolio).unwrap_or(none_left)
}

struct Turns<'a> {
    portfolio: Mutex<&'a mut Portfolio>,
    budget: &'a Budget,
    last_node: u64,
    threads: usize,
}

impl Turns<'_> {
    fn take_on_every_thread(&self) {
        let take_all = || while self.take_one() {};
        std::thread::scope(|scope| {
            for _ in 1..self.threads {
                // If the system has no thread to give, this one does all the work.
                _ = std::thread::Builder::new().spawn_scoped(scope, take_all);
            }
            take_all();
        });
    }

    /// Runs the engine whose turn it is, if there is one and the budget allows.
    fn take_one(&self) -> bool {
        let mut portfolio = self.portfolio.lock();
        if self.reason_to_stop(&portfolio).is_some() {
            return false;
        }
        let steps_left = self.last_node - portfolio.effort().nodes;
        let Some(mut turn) = portfolio.begin_turn() else { return false };
        MutexGuard::unlocked(&mut portfolio, || turn.run(steps_left));
        portfolio.end_turn(turn);
        true
    }

    fn reason_to_stop(&self, portfolio: &Portfolio) -> Option<Stop> {
        let (bounds, Effort { nodes, bytes, .. }) = (&portfolio.bounds, portfolio.effort());
        let growth = Budget::growth_in_a_turn(bytes) * self.threads;
        if bounds.have_crossed() {
            Some(Stop::Contradiction)
        } else if bounds.meet(portfolio.objective) {
            Some(Stop::Answered)
        } else if nodes >= self.last_node || self.budget.is_spent() {
            Some(Stop::Paused)
        } else if bytes + growth + portfolio.bytes_to_come() > self.budget.memory {
            Some(Stop::OutOfMemory)
        } else {
            None
        }
    }
}
