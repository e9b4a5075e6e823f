//! Tries many changes to a board, a slice at a time. Repairs, trimming, hardening and the what-if map
//! all do that.

use std::collections::VecDeque;
use std::mem;

use super::{Findings, Proposal, Variation};
use crate::board::Board;
use crate::solver::{
    Archive, BoardFacts, Budget, Interrupt, Known, ProofStore, Search, Stop, Task,
};

/// Squares times boxes over all first looks: every wall of a one-box board 100 squares a side.
const FIRST_LOOK_EFFORT: usize = 42_000_000;
/// The nodes of each round. Every change gets a small search before any gets a larger one.
const ROUNDS: [u64; 8] = [0, 300, 3_000, 30_000, 200_000, 1_000_000, 5_000_000, 1 << 40];

/// What trials are for.
pub(super) trait Experiment: Send {
    /// The board with a variation made, or `None` if that no longer matters.
    fn board_after(&self, variation: Variation, is_first_look: bool) -> Option<Board>;

    /// Takes what is known so far of that board, and tells whether it is enough.
    fn learn(&mut self, variation: Variation, changed: &Board, known: &Known) -> bool;

    /// Takes one step, after each slice, in work on the findings that is too slow to do for every
    /// trial. Tells whether none is left.
    fn refine(&mut self, _: &Interrupt) -> bool {
        true
    }

    /// The changes to offer so far, the best first.
    fn proposals(&self) -> Vec<Proposal> {
        Vec::new()
    }

    fn findings(&self, undecided: &[Variation]) -> Findings {
        Findings { proposals: self.proposals(), undecided: undecided.len(), ..Findings::default() }
    }
}

/// Trials that can be paused and resumed.
pub struct Trials {
    experiment: Box<dyn Experiment>,
    /// An index into [`ROUNDS`].
    round: usize,
    this_round: VecDeque<Variation>,
    next_round: Vec<Variation>,
    first_look_effort: usize,
    /// The search of the round's next variation, if a slice ended in the middle of it.
    paused: Option<Search>,
}

impl Trials {
    pub(super) fn new(experiment: impl Experiment + 'static, variations: Vec<Variation>) -> Self {
        Self {
            experiment: Box::new(experiment),
            round: 0,
            this_round: variations.into(),
            next_round: Vec::new(),
            first_look_effort: 0,
            paused: None,
        }
    }

    /// Goes on until the rounds are over, which it tells, or the budget is spent. It also
    /// pauses after the first looks, which are all that a time limit of zero allows.
    ///
    /// Trials start from the proofs. They add none, since thousands would crowd out the designer's own boards.
    pub fn run(&mut self, proofs: &ProofStore, budget: &Budget) -> bool {
        let mut budget = Budget { threads: 1, ..budget.clone() };
        let began_with_first_looks = self.is_taking_first_looks();
        while let Some(variation) = self.next_variation()
            && self.is_taking_first_looks() == began_with_first_looks
        {
            self.try_variation(variation, proofs, &mut budget);
            if budget.is_spent() || budget.nodes == Some(0) {
                break;
            }
        }
        self.experiment.refine(&budget.interrupt) && self.next_variation().is_none()
    }

    /// Whether it is still in the round that searches nothing, which is bounded by its own effort.
    pub fn is_taking_first_looks(&self) -> bool {
        self.round == 0
    }

    /// The proposals among [`Self::findings`], without the cost of copying the rest.
    pub fn proposals(&self) -> Vec<Proposal> {
        self.experiment.proposals()
    }

    pub fn findings(&self) -> Findings {
        let undecided: Vec<Variation> =
            self.this_round.iter().chain(&self.next_round).copied().collect();
        self.experiment.findings(&undecided)
    }

    pub fn bytes(&self) -> usize {
        self.paused.as_ref().map_or(0, Search::bytes)
    }

    /// Starts the next round if this one is over.
    fn next_variation(&mut self) -> Option<Variation> {
        if self.is_taking_first_looks() && self.first_look_effort >= FIRST_LOOK_EFFORT {
            self.next_round.extend(self.this_round.drain(..));
        }
        if self.this_round.is_empty() && self.round + 1 < ROUNDS.len() {
            self.round += 1;
            self.this_round = mem::take(&mut self.next_round).into();
        }
        self.this_round.front().copied()
    }

    /// Takes the variation out of this round, unless the budget ends its search early.
    fn try_variation(&mut self, variation: Variation, proofs: &ProofStore, budget: &mut Budget) {
        let paused = self.paused.take();
        let Some(board) = self.experiment.board_after(variation, self.is_taking_first_looks())
        else {
            self.this_round.pop_front();
            return;
        };
        let effort = board.area().saturating_mul(board.boxes().len());
        self.first_look_effort = self.first_look_effort.saturating_add(effort);
        let facts = BoardFacts::new(board);
        let mut search = paused.unwrap_or_else(|| start_search(&facts, proofs));
        let is_cut_short = search_within(&mut search, ROUNDS[self.round], budget);
        if self.experiment.learn(variation, facts.board(), search.known()) {
            self.this_round.pop_front();
        } else if is_cut_short {
            self.paused = Some(search);
        } else {
            self.next_round.extend(self.this_round.pop_front());
        }
    }
}

fn start_search(facts: &BoardFacts, proofs: &ProofStore) -> Search {
    let mut search = Search::new(Task::unexplained(facts));
    if !search.is_answered() {
        search.start_from(&proofs.recall(facts, search.known().clone()));
    }
    search
}

/// Lets a search have its round's nodes, and takes them from the budget. Tells whether the budget
/// stopped it before that.
fn search_within(search: &mut Search, round_nodes: u64, budget: &mut Budget) -> bool {
    let nodes_before = search.peak_effort().nodes;
    let due = round_nodes.saturating_sub(nodes_before);
    let granted = budget.nodes.map_or(due, |left| left.min(due));
    let is_paused =
        due > 0 && search.run(Budget { nodes: Some(granted), ..budget.clone() }) == Stop::Paused;
    let spent = search.peak_effort().nodes.saturating_sub(nodes_before).max(1);
    budget.nodes = budget.nodes.map(|left| left.saturating_sub(spent));
    is_paused && (granted < due || budget.is_spent())
}
