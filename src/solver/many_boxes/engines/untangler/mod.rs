//! A lower bound from the pushes that boxes waste in getting out of each other's way.
//!
//! Taking a box off the board never makes the rest waste more. So this engine takes away every box
//! that has a clear run to a target, and asks whether those left can be freed within a budget of
//! waste. Each failure is put down to a few boxes and remembered as a [`Tangle`], which spares the
//! search every other arrangement of the rest. When the start fails, the budget goes up.

mod trial;

use std::sync::Arc;

use self::trial::{Next, Trial};
use super::{Engine, Ticks, flood_ticks};
use crate::solver::many_boxes::Effort;
use crate::solver::many_boxes::bounds::{Bounds, ENDLESS};
use crate::solver::many_boxes::insight::{Deadlocks, HOPELESS, Knowledge, Tangle, Tolls, Waste};
use crate::solver::many_boxes::puzzle::{Cell, Course, Journeys, Position, Step, Way};
use crate::solver::many_boxes::store::{Key, Tree};

pub struct Untangler<const N: usize> {
    knowledge: Arc<Knowledge<N>>,
    /// The waste that the start is known to need. `None` once that is enough.
    budget: Option<Waste>,
    /// A depth-first search. It cannot loop: each step spends waste or brings a box nearer.
    stack: Vec<Trial<N>>,
    /// The least budget that positions are known to be freed within.
    freed: Tree<N, Waste>,
    journeys: Journeys<N>,
    deadlocks: Deadlocks<N>,
    steps: Vec<Step>,
    nodes: u64,
    branches: u64,
}

/// What a trial consults.
#[derive(Clone, Copy)]
struct Rules<'a, const N: usize> {
    knowledge: &'a Knowledge<N>,
    course: &'a Course<N>,
    tolls: &'a Tolls<N>,
}

#[derive(Clone, Copy)]
enum Outcome<const N: usize> {
    Freed,
    OverBudget(Tangle<N>),
}

impl<const N: usize> Untangler<N> {
    pub fn new(knowledge: Arc<Knowledge<N>>) -> Self {
        Self {
            journeys: Journeys::new(&knowledge.puzzle.grid),
            knowledge,
            budget: Some(0),
            stack: Vec::new(),
            freed: Tree::new(),
            deadlocks: Deadlocks::new(),
            steps: Vec::new(),
            nodes: 0,
            branches: 0,
        }
    }

    /// Takes the search one position further, and returns the start's outcome once it has one.
    fn advance(&mut self, rules: Rules<N>, budget: Waste) -> Option<Outcome<N>> {
        let next = match self.stack.last_mut() {
            Some(trial) => trial.next(rules, &mut self.steps, &mut self.branches),
            None => Next::Try { position: rules.course.starts[0], budget, moved: None },
        };
        let mut outcome = match next {
            Next::Try { position, budget, moved } => self.open(rules, &position, budget, moved)?,
            Next::Known(tangle) => Outcome::OverBudget(tangle),
            Next::Exhausted(tangle) => {
                let position = self.stack.pop()?.position;
                learn(rules, &position, tangle)
            }
        };
        while let Some(trial) = self.stack.last_mut() {
            outcome = trial.absorb(outcome)?;
            if let Outcome::Freed = outcome {
                let key = Key::of(&trial.position);
                let id = self.freed.find(&key).unwrap_or_else(|| self.freed.add(&key, None, 0));
                self.freed[id] = trial.budget;
            }
            self.stack.pop();
        }
        Some(outcome)
    }

    /// Answers for a position at once, or else starts its trial.
    fn open(
        &mut self,
        rules: Rules<N>,
        position: &Position<N>,
        budget: Waste,
        moved: Option<Cell>,
    ) -> Option<Outcome<N>> {
        let known = rules.knowledge.tangles.lock().within(position, budget, &mut self.branches);
        if known.waste > budget {
            return Some(Outcome::OverBudget(known));
        }
        self.nodes += 1;
        let position = self.without_free_boxes(rules, *position);
        let was_freed =
            || self.freed.find(&Key::of(&position)).is_some_and(|id| self.freed[id] <= budget);
        if position.boxes.is_within(rules.course.goals) || was_freed() {
            return Some(Outcome::Freed);
        }
        let moved = moved.filter(|&cell| position.boxes.contains(cell));
        if let Some(boxes) =
            moved.and_then(|cell| self.deadlocks.hopeless(rules.course, &position, cell))
        {
            return Some(learn(rules, &position, Tangle { boxes, waste: HOPELESS }));
        }
        self.stack.push(Trial::new(rules.course, position, budget, known, moved));
        None
    }

    /// Takes away, one after another, the boxes that can get to a target without waste.
    fn without_free_boxes(&mut self, rules: Rules<N>, mut position: Position<N>) -> Position<N> {
        let Rules { course, tolls, .. } = rules;
        loop {
            let before = position.boxes;
            for cell in tolls.unhindered(course, &position) {
                let mut is_free = tolls.ends.contains(cell);
                self.journeys.explore(course, &position, cell, |step| {
                    let goes_on = !is_free && tolls.waste(step) == Some(0);
                    is_free |= goes_on && tolls.ends.contains(step.to);
                    goes_on
                });
                if is_free {
                    position = position.keeping(&course.grid, position.boxes.without(cell));
                }
            }
            if position.boxes == before {
                return position;
            }
        }
    }

    fn ticks_so_far(&self) -> Ticks {
        let floods = 12 * self.nodes + self.deadlocks.work;
        floods * flood_ticks::<N>() + 25 * self.journeys.work + 6 * self.branches
    }
}

fn learn<const N: usize>(rules: Rules<N>, position: &Position<N>, tangle: Tangle<N>) -> Outcome<N> {
    let region = position.keeping(&rules.course.grid, tangle.boxes).region;
    rules.knowledge.tangles.lock().add(tangle, region);
    Outcome::OverBudget(tangle)
}

impl<const N: usize> Engine for Untangler<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let (knowledge, before) = (Arc::clone(&self.knowledge), self.ticks_so_far());
        let course = knowledge.puzzle.course(Way::Forward);
        match (knowledge.tolls(), self.budget) {
            (Some(tolls), Some(budget)) => {
                match self.advance(Rules { knowledge: &knowledge, course, tolls }, budget) {
                    Some(Outcome::OverBudget(Tangle { waste: HOPELESS, .. })) => {
                        bounds.raise(ENDLESS)
                    }
                    Some(Outcome::OverBudget(Tangle { waste, .. })) => {
                        self.budget = Some(waste);
                        bounds.raise(tolls.shortest + waste as usize);
                    }
                    Some(Outcome::Freed) => self.budget = None,
                    None => bounds.raise(tolls.shortest),
                }
            }
            (None, _) => bounds.raise(ENDLESS),
            (_, None) => {}
        }
        self.ticks_so_far() - before + 100 * N as u64 + 300
    }

    fn share(&self, _: &Bounds) -> u64 {
        if self.budget.is_some() { 4 } else { 0 }
    }

    fn effort(&self) -> Effort {
        // A vector that doubles holds three times its size for a moment.
        let stack = 3 * self.stack.capacity() * size_of::<Trial<N>>();
        let bytes = stack + self.freed.bytes() + self.deadlocks.bytes();
        Effort { nodes: self.nodes, positions: self.freed.len(), bytes }
    }

    fn shared_bytes(&self) -> usize {
        self.knowledge.bytes()
    }
}
