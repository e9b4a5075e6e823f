//! Tries many boards within one budget, as repairs and the design aids do with their candidates.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Archive, BoardFacts, Budget, Interrupt, Known, Limits, ProofStore, Search, Task};
use crate::board::Board;

/// Squares times boxes over all first looks: every wall of a one-box board 100 squares a side.
const FIRST_LOOK_EFFORT: usize = 40_000_000;
/// Every candidate gets a small search before any gets a larger one.
const NODE_BUDGETS: [u64; 7] = [300, 3_000, 30_000, 200_000, 1_000_000, 5_000_000, 1 << 40];

/// What trials may spend.
#[derive(Clone, Default)]
pub struct Allowance {
    /// The time is for all the trials of one call.
    pub limits: Limits,
    /// Stops the trials that are under way, whose result is then incomplete.
    pub interrupt: Interrupt,
    /// Trials start from it. They add nothing, since thousands would crowd out the designer's own boards.
    pub proofs: Arc<ProofStore>,
    /// Hears how many candidates are still open.
    pub on_progress: Option<Arc<dyn Fn(usize) + Send + Sync>>,
}

/// One turn at a candidate.
pub struct Trial<'a> {
    proofs: &'a ProofStore,
    /// `None` in the first round, which takes only first looks.
    budget: Option<Budget>,
    effort: Cell<usize>,
}

impl Allowance {
    pub fn new(limits: Limits, proofs: Arc<ProofStore>) -> Self {
        Self { limits, proofs, ..Self::default() }
    }

    /// The same, with no more than this time and these bytes.
    pub fn at_most(&self, time: Duration, memory: usize) -> Self {
        let (time, memory) = (time.min(self.limits.time), memory.min(self.limits.memory));
        Self { limits: Limits { time, memory, ..self.limits }, ..self.clone() }
    }

    /// Goes through the candidates in rounds of growing searches, until `settle` has said of each that
    /// it needs no more. Gives those that were left open.
    pub fn try_all<C: Copy>(
        &self,
        mut open: Vec<C>,
        mut settle: impl FnMut(C, &Trial) -> bool,
    ) -> Vec<C> {
        let deadline = Instant::now().checked_add(self.limits.time);
        let budget = |nodes| Budget {
            deadline,
            nodes: Some(nodes),
            memory: self.limits.memory,
            threads: 1,
            interrupt: self.interrupt.clone(),
        };
        let mut left = open.len();
        for budget in [None].into_iter().chain(NODE_BUDGETS.map(budget).map(Some)) {
            let trial = Trial { proofs: &self.proofs, budget, effort: Cell::new(0) };
            open.retain(|&candidate| {
                if self.interrupt.is_set() || trial.is_spent() {
                    return true;
                }
                self.on_progress.iter().for_each(|tell| tell(left));
                let is_settled = settle(candidate, &trial);
                left -= usize::from(is_settled);
                !is_settled
            });
        }
        open
    }
}

impl Trial<'_> {
    pub fn is_first_look(&self) -> bool {
        self.budget.is_none()
    }

    /// What this round can prove of a board's pushes.
    pub fn run(&self, board: Board) -> Known {
        self.effort.update(|effort| effort + board.area() * board.boxes().len());
        let facts = BoardFacts::new(board);
        let mut search = Search::new(Task::unexplained(&facts));
        if !search.is_answered() {
            search.start_from(&self.proofs.recall(&facts, search.known().clone()));
        }
        if let Some(budget) = self.budget.clone() {
            search.run(budget);
        }
        search.into_known()
    }

    fn is_spent(&self) -> bool {
        self.budget.as_ref().map_or(self.effort.get() >= FIRST_LOOK_EFFORT, Budget::is_spent)
    }
}
