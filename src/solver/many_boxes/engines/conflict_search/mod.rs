//! A lower bound from the pushes that boxes waste in getting out of each other's way.
//!
//! Taking a box off the board never makes the rest waste more. So this engine takes away every box
//! that has a clear run to a target, and asks whether those left can be freed within a budget of
//! waste. Each failure is put down to a few boxes and remembered as a [`Conflict`], which spares the
//! search every other arrangement of the rest. When the start fails, the budget goes up.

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
    /// The waste that the start is known to need. `None` once that is enough.
    budget: Option<Penalty>,
    /// A depth-first search. It cannot loop: each step spends waste or brings a box nearer.
    stack: Vec<ProofAttempt<N>>,
    /// The least budget that positions are known to be freed within.
    within_budget: TranspositionTable<N, Penalty>,
    macro_moves: MacroMoves<N>,
    deadlocks: CorralDeadlocks<N>,
    steps: Vec<Step>,
    nodes: u64,
    branches: u64,
}

/// What a trial consults.
#[derive(Clone, Copy)]
struct Context<'a, const N: usize> {
    tables: &'a Tables<N>,
    rules: &'a Rules<N>,
    reduced_costs: &'a ReducedCosts<N>,
}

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

    /// Takes the search one position further, and returns the start's outcome once it has one.
    fn advance(&mut self, context: Context<N>, budget: Penalty) -> Option<Answer<N>> {
        let next = match self.stack.last_mut() {
            Some(attempt) => attempt.next(context, &mut self.steps, &mut self.branches),
            None => Next::Try { position: context.rules.starts[0], budget, moved: None },
        };
        let mut answer = match next {
            Next::Try { position, budget, moved } => {
                self.open(context, &position, budget, moved)?
            }
            Next::Known(conflict) => Answer::OverBudget(conflict),
            Next::Exhausted(conflict) => {
                let position = self.stack.pop()?.position;
                learn(context, &position, conflict)
            }
        };
        while let Some(attempt) = self.stack.last_mut() {
            answer = attempt.absorb(answer)?;
            if let Answer::WithinBudget = answer {
                let key = Key::of(&attempt.position);
                let id = self
                    .within_budget
                    .find(&key)
                    .unwrap_or_else(|| self.within_budget.add(&key, None, 0));
                self.within_budget[id] = attempt.budget;
            }
            self.stack.pop();
        }
        Some(answer)
    }

    /// Answers for a position at once, or else starts its trial.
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
        let is_known_within_budget = || {
            self.within_budget
                .find(&Key::of(&position))
                .is_some_and(|id| self.within_budget[id] <= budget)
        };
        if position.boxes.is_within(context.rules.targets) || is_known_within_budget() {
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

    /// Takes away, one after another, the boxes that can get to a target without waste.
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

    fn ticks_so_far(&self) -> Ticks {
        let floods = 12 * self.nodes + self.deadlocks.work;
        floods * flood_ticks::<N>() + 25 * self.macro_moves.work + 6 * self.branches
    }
}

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
        let (tables, before) = (Arc::clone(&self.tables), self.ticks_so_far());
        let rules = tables.space.rules(SearchDirection::Forward);
        match (tables.reduced_costs(), self.budget) {
            (Some(reduced_costs), Some(budget)) => {
                match self.advance(Context { tables: &tables, rules, reduced_costs }, budget) {
                    Some(Answer::OverBudget(Conflict { penalty: DEADLOCK, .. })) => {
                        bounds.raise(INFINITE)
                    }
                    Some(Answer::OverBudget(Conflict { penalty, .. })) => {
                        self.budget = Some(penalty);
                        bounds.raise(reduced_costs.shortest + penalty as usize);
                    }
                    Some(Answer::WithinBudget) => self.budget = None,
                    None => bounds.raise(reduced_costs.shortest),
                }
            }
            (None, _) => bounds.raise(INFINITE),
            (_, None) => {}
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
