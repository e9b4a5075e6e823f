//! A lower bound from conflicts: the extra pushes that boxes need to get out of each other's way.
//!
//! The penalty of a position is how far its solution exceeds the matching bound, and taking a box
//! off the board never raises it. So this engine takes away every box that has a clear run to a
//! target, and asks whether the rest can get there within a budget of penalty. Each failure is traced
//! to a few boxes and remembered as a [`Conflict`], which answers at once for every other position
//! that has those boxes. When the start fails, the bound and the budget go up.

mod proof_attempt;

use std::sync::Arc;

use self::proof_attempt::{Next, ProofAttempt};
use super::{Engine, Ticks, flood_ticks};
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{
    Conflict, CorralDeadlocks, DEADLOCK, Penalty, ReducedCosts, Tables,
};
use crate::solver::many_boxes::bounds::{Bounds, INFINITE};
use crate::solver::many_boxes::state_space::{
    Cell, Key, MacroMoves, Position, Rules, SearchDirection, Step,
};
use crate::solver::many_boxes::store::TranspositionTable;

pub struct ConflictSearch<const N: usize> {
    tables: Arc<Tables<N>>,
    /// The penalty that the start is known to have. `None` once no more can be proved.
    budget: Option<Penalty>,
    /// A depth-first search. It cannot loop: each step spends budget or brings a box nearer.
    stack: Vec<ProofAttempt<N>>,
    /// For some positions, the least budget that is known to be enough.
    within_budget: TranspositionTable<N, Penalty>,
    macro_moves: MacroMoves<N>,
    deadlocks: CorralDeadlocks<N>,
    steps: Vec<Step>,
    nodes: u64,
    branches: u64,
}

/// What a proof attempt consults.
#[derive(Clone, Copy)]
struct Context<'a, const N: usize> {
    tables: &'a Tables<N>,
    rules: &'a Rules<N>,
    reduced_costs: &'a ReducedCosts<N>,
}

/// Whether a position's boxes can all get away within a budget.
#[derive(Clone, Copy)]
enum Answer<const N: usize> {
    WithinBudget,
    OverBudget(Conflict<N>),
}

impl<const N: usize> ConflictSearch<N> {
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        Self {
            macro_moves: MacroMoves::new(&tables.space.grid),
            tables,
            budget: Some(0),
            stack: Vec::new(),
            within_budget: TranspositionTable::new(),
            deadlocks: CorralDeadlocks::new(),
            steps: Vec::new(),
            nodes: 0,
            branches: 0,
        }
    }

    /// Takes the search one position further, and returns the start's answer once it has one.
    fn advance(&mut self, context: Context<N>, budget: Penalty) -> Option<Answer<N>> {
        let next = match self.stack.last_mut() {
            Some(attempt) => attempt.next(context, &mut self.steps, &mut self.branches),
            None => Next::Try { position: context.rules.starts[0], budget, moved: None },
        };
        let answer = match next {
            Next::Try { position, budget, moved } => {
                self.open(context, &position, budget, moved)?
            }
            Next::Known(conflict) => Answer::OverBudget(conflict),
            Next::Exhausted(conflict) => {
                let position = self.stack.pop()?.position;
                learn(context, &position, conflict)
            }
        };
        self.pass_up(answer)
    }

    /// Gives an answer to the attempt that asked for it, and so on for each attempt that it decides.
    fn pass_up(&mut self, mut answer: Answer<N>) -> Option<Answer<N>> {
        while let Some(attempt) = self.stack.last_mut() {
            answer = attempt.absorb(answer)?;
            if let Answer::WithinBudget = answer {
                let (table, key) = (&mut self.within_budget, Key::of(&attempt.position));
                let id = table.find(&key).unwrap_or_else(|| table.add(&key, None, 0));
                table[id] = attempt.budget;
            }
            self.stack.pop();
        }
        Some(answer)
    }

    fn is_known_to_be_within(&self, position: &Position<N>, budget: Penalty) -> bool {
        let known = self.within_budget.find(&Key::of(position));
        known.is_some_and(|id| self.within_budget[id] <= budget)
    }

    /// Answers for a position at once, or else starts a proof attempt.
    fn open(
        &mut self,
        context: Context<N>,
        position: &Position<N>,
        budget: Penalty,
        moved: Option<Cell>,
    ) -> Option<Answer<N>> {
        let known = context.tables.conflicts.lock().within(position, budget, &mut self.branches);
        if known.penalty > budget {
            return Some(Answer::OverBudget(known));
        }
        self.nodes += 1;
        let position = self.without_free_boxes(context, *position);
        if position.boxes.is_within(context.rules.targets)
            || self.is_known_to_be_within(&position, budget)
        {
            return Some(Answer::WithinBudget);
        }
        let moved = moved.filter(|&cell| position.boxes.contains(cell));
        if let Some(boxes) =
            moved.and_then(|cell| self.deadlocks.deadlocked_boxes(context.rules, &position, cell))
        {
            return Some(learn(context, &position, Conflict { boxes, penalty: DEADLOCK }));
        }
        self.stack.push(ProofAttempt::new(context.rules, position, budget, known, moved));
        None
    }

    /// Takes away, one after another, the boxes that can get to a target without penalty.
    fn without_free_boxes(
        &mut self,
        context: Context<N>,
        mut position: Position<N>,
    ) -> Position<N> {
        let Context { rules, reduced_costs, .. } = context;
        loop {
            let before = position.boxes;
            for cell in reduced_costs.unhindered(rules, &position) {
                let mut is_free = reduced_costs.ends.contains(cell);
                self.macro_moves.explore(rules, &position, cell, |step| {
                    let goes_on = !is_free && reduced_costs.penalty(step) == Some(0);
                    is_free |= goes_on && reduced_costs.ends.contains(step.to);
                    goes_on
                });
                if is_free {
                    position = position.keeping(&rules.grid, position.boxes.without(cell));
                }
            }
            if position.boxes == before {
                return position;
            }
        }
    }

    /// Takes one step, and gives the lower bound that holds after it.
    fn next_bound(&mut self, budget: Penalty) -> usize {
        let tables = Arc::clone(&self.tables);
        let Some(reduced_costs) = tables.reduced_costs() else { return INFINITE };
        let rules = tables.space.rules(SearchDirection::Forward);
        let penalty = match self.advance(Context { tables: &tables, rules, reduced_costs }, budget)
        {
            Some(Answer::OverBudget(Conflict { penalty: DEADLOCK, .. })) => return INFINITE,
            Some(Answer::OverBudget(Conflict { penalty, .. })) => *self.budget.insert(penalty),
            Some(Answer::WithinBudget) => {
                self.budget = None;
                budget
            }
            None => budget,
        };
        reduced_costs.shortest + penalty as usize
    }

    fn ticks_so_far(&self) -> Ticks {
        let floods = 12 * self.nodes + self.deadlocks.work;
        floods * flood_ticks::<N>() + 25 * self.macro_moves.work + 6 * self.branches
    }
}

/// Remembers a conflict, for wherever its boxes alone let the player walk from this position.
fn learn<const N: usize>(
    context: Context<N>,
    position: &Position<N>,
    conflict: Conflict<N>,
) -> Answer<N> {
    let region = position.keeping(&context.rules.grid, conflict.boxes).region;
    context.tables.conflicts.lock().add(conflict, region);
    Answer::OverBudget(conflict)
}

impl<const N: usize> Engine for ConflictSearch<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let before = self.ticks_so_far();
        if let Some(budget) = self.budget {
            bounds.raise(self.next_bound(budget));
        }
        self.ticks_so_far() - before + 100 * N as u64 + 300
    }

    fn is_exhausted(&self) -> bool {
        self.budget.is_none()
    }

    fn effort(&self) -> Effort {
        // A vector that doubles holds three times its size for a moment.
        let stack = 3 * self.stack.capacity() * size_of::<ProofAttempt<N>>();
        let bytes = stack + self.within_budget.bytes() + self.deadlocks.bytes();
        Effort { nodes: self.nodes, positions: self.within_budget.len(), bytes }
    }
}
