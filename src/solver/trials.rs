//! Tries many boards within one small budget, as a repair does with its candidates.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{
    Archive, BoardFacts, Budget, Interrupt, Limits, MIB, Memory, Search, Stop, Task, Verdict,
};
use crate::board::Board;

/// Squares looked at over all first looks: every wall of a board 100 squares a side.
const FIRST_LOOK_SQUARES: usize = 40_000_000;
/// Every candidate gets a small search before any gets a larger one.
const NODE_BUDGETS: [u64; 4] = [300, 3_000, 30_000, 300_000];
const SEARCH_TIME: Duration = Duration::from_millis(300);
const SEARCH_MEMORY: usize = 16 * MIB;

/// What trials may spend, within their own small limits.
#[derive(Clone, Default)]
pub struct Allowance {
    pub limits: Limits,
    /// Stops the trials that are under way, whose result is then incomplete.
    pub interrupt: Interrupt,
    /// Trials start from it, and add what they prove.
    pub memory: Arc<Memory>,
}

impl Allowance {
    pub fn new(limits: Limits, memory: Arc<Memory>) -> Self {
        Self { limits, interrupt: Interrupt::default(), memory }
    }
}

/// The candidates whose boards get a proved push count, each with that count.
///
/// They are tried in order. The searches stop growing once `enough` are proved.
pub fn prove_solvable<C: Copy>(
    candidates: Vec<C>,
    board_of: impl Fn(C) -> Board,
    enough: usize,
    allowance: &Allowance,
) -> Vec<(C, usize)> {
    let Some(&first) = candidates.first() else { return Vec::new() };
    let affordable = FIRST_LOOK_SQUARES / board_of(first).area();
    let open = candidates.into_iter().take(affordable).collect();
    let mut trials = Trials { open, proved: Vec::new(), board_of, allowance };
    trials.try_open(None);
    let deadline = Instant::now() + allowance.limits.time.min(SEARCH_TIME);
    for nodes in NODE_BUDGETS {
        if trials.proved.len() < enough {
            trials.try_open(Some(Budget {
                deadline: Some(deadline),
                nodes: Some(nodes),
                memory: allowance.limits.memory.min(SEARCH_MEMORY),
                threads: 1,
                interrupt: allowance.interrupt.clone(),
            }));
        }
    }
    trials.proved
}

struct Trials<'a, C, F> {
    /// The candidates that are not decided yet.
    open: Vec<C>,
    proved: Vec<(C, usize)>,
    board_of: F,
    allowance: &'a Allowance,
}

impl<C: Copy, F: Fn(C) -> Board> Trials<'_, C, F> {
    /// Gives each open candidate a first look, and then a search if there is a budget.
    fn try_open(&mut self, budget: Option<Budget>) {
        self.open.retain(|&candidate| {
            if self.allowance.interrupt.is_set() || budget.as_ref().is_some_and(Budget::is_spent) {
                return false;
            }
            let facts = BoardFacts::new((self.board_of)(candidate));
            let mut search = Search::new(Task::unexplained(&facts));
            if !search.is_answered() {
                search.start_from(&self.allowance.memory.recall(&facts, search.known().clone()));
            }
            if let Some(budget) = budget.clone().filter(|_| !search.is_answered())
                && search.run(budget) == Stop::Answered
            {
                self.allowance.memory.remember(&facts, Arc::new(search.known().clone()));
            }
            if let Verdict::Optimal(solution) = search.verdict() {
                self.proved.push((candidate, solution.len()));
            }
            !search.is_answered()
        });
    }
}
