//! The attempt to show that one position needs more waste than its budget, and to say why.

use super::{Outcome, Rules};
use crate::solver::many_boxes::insight::{HOPELESS, Tangle, Waste, corral_fence};
use crate::solver::many_boxes::puzzle::{Bits, Cell, Course, Position, Step};

/// Grows a set of suspects until every push that they would have on their own is over budget.
///
/// The other boxes' pushes are never tried. A box joins the suspects only when it is in the way of
/// one of their pushes, or is part of the reason why that push failed.
pub struct Trial<const N: usize> {
    pub position: Position<N>,
    pub budget: Waste,
    suspects: Bits<N>,
    /// The least waste that any push settled so far leads to.
    least: Waste,
    /// For each direction, the boxes whose push is settled.
    settled: [Bits<N>; 4],
    /// If the position has a corral, the only boxes that need be pushed.
    fence: Option<Bits<N>>,
    last_moved: Option<Cell>,
    awaited: Awaited<N>,
}

/// What the next outcome is about.
#[derive(Clone, Copy)]
enum Awaited<const N: usize> {
    /// The position without these known tangles, on the budget that they leave.
    RestAfter(Tangle<N>),
    Push {
        to: Cell,
        waste: Waste,
    },
    Nothing,
}

pub enum Next<const N: usize> {
    /// The trial needs the outcome of this position.
    Try { position: Position<N>, budget: Waste, moved: Option<Cell> },
    /// The outcome that the trial needs is plain.
    Known(Tangle<N>),
    /// The trial is over, and this is what it shows.
    Exhausted(Tangle<N>),
}

impl<const N: usize> Trial<N> {
    /// For a position with a box off the targets, in which `known` is within the budget.
    pub fn new(
        course: &Course<N>,
        position: Position<N>,
        budget: Waste,
        known: Tangle<N>,
        last_moved: Option<Cell>,
    ) -> Self {
        let fence = corral_fence(course, &position, Bits::EMPTY);
        let mut suspects = fence.unwrap_or(known.boxes & position.boxes);
        if suspects.is_within(course.goals) {
            let loose = position.boxes - course.goals;
            let movable =
                loose & course.movable_any_way(course.grid.floor - position.boxes, position.region);
            let first = last_moved.filter(|&cell| loose.contains(cell)).or(movable.first());
            suspects = suspects.with(first.or(loose.first()).expect("a box is off the targets"));
        }
        Self {
            position,
            budget,
            suspects,
            least: HOPELESS,
            settled: [Bits::EMPTY; 4],
            fence,
            last_moved,
            awaited: if known.waste > 0 { Awaited::RestAfter(known) } else { Awaited::Nothing },
        }
    }

    pub fn next(&mut self, rules: Rules<N>, steps: &mut Vec<Step>, work: &mut u64) -> Next<N> {
        let (course, grid) = (rules.course, &*rules.course.grid);
        if let Awaited::RestAfter(known) = self.awaited {
            let position = self.position.keeping(grid, self.position.boxes - known.boxes);
            return Next::Try { position, budget: self.budget - known.waste, moved: None };
        }
        loop {
            let alone = self.position.keeping(grid, self.suspects);
            course.list_steps(&alone, self.fence.unwrap_or(alone.boxes), steps);
            *work += 30 + 4 * steps.len() as u64;
            let (step, waste) = match self.choose(rules, steps) {
                Ok(choice) => choice,
                Err(least) => {
                    return Next::Exhausted(Tangle { boxes: self.suspects, waste: least });
                }
            };
            let budget = self.budget - waste;
            if self.is_legal(course, step) {
                self.settle(step, HOPELESS);
                self.awaited = Awaited::Push { to: step.to, waste };
                let position = course.after(&self.position, step);
                if course.is_frozen_dead(position.boxes, step.to) {
                    let boxes = self.fewest_frozen(course, position.boxes, step.to);
                    return Next::Known(Tangle { boxes, waste: HOPELESS });
                }
                return Next::Try { position, budget, moved: Some(step.to) };
            }
            let known =
                rules.knowledge.tangles.lock().within(&course.after(&alone, step), budget, work);
            if known.waste > budget {
                self.settle(step, known.waste.saturating_add(waste));
            } else {
                self.suspects |= self.obstacles(course, step);
            }
        }
    }

    /// Takes in the outcome that the trial asked for, and returns its own if that decides it.
    pub fn absorb(&mut self, outcome: Outcome<N>) -> Option<Outcome<N>> {
        match (std::mem::replace(&mut self.awaited, Awaited::Nothing), outcome) {
            (Awaited::RestAfter(_), Outcome::Freed) => None,
            (Awaited::RestAfter(known), Outcome::OverBudget(rest)) => {
                Some(Outcome::OverBudget(known.plus(rest)))
            }
            (Awaited::Push { to, waste }, Outcome::OverBudget(tangle))
                if tangle.boxes.contains(to) || tangle.waste <= self.budget =>
            {
                self.suspects |= tangle.boxes.without(to);
                self.least = self.least.min(tangle.waste.saturating_add(waste));
                None
            }
            // Either the push worked, or it had nothing to do with the failure.
            _ => Some(outcome),
        }
    }

    /// The most promising of the suspects' pushes that is left, or else their least waste.
    fn choose(&mut self, rules: Rules<N>, steps: &[Step]) -> Result<(Step, Waste), Waste> {
        let (mut best, mut over_budget) = (None, HOPELESS);
        for &step in steps {
            let is_settled = self.settled[step.direction as usize].contains(step.from);
            let Some(waste) = rules.tolls.waste(step).filter(|_| !is_settled) else { continue };
            if rules.course.freezes(self.suspects, step) {
                self.settle(step, HOPELESS);
            } else if waste > self.budget {
                over_budget = over_budget.min(waste);
            } else {
                let rank =
                    (!self.is_legal(rules.course, step), waste, Some(step.from) != self.last_moved);
                if best.is_none_or(|(best, _)| rank < best) {
                    best = Some((rank, (step, waste)));
                }
            }
        }
        best.map(|(_, choice)| choice).ok_or(self.least.min(over_budget))
    }

    fn settle(&mut self, step: Step, waste: Waste) {
        self.settled[step.direction as usize] |= Bits::only(step.from);
        self.least = self.least.min(waste);
    }

    fn is_legal(&self, course: &Course<N>, step: Step) -> bool {
        let Position { boxes, region } = &self.position;
        region.contains(course.player_before(step)) && !boxes.contains(step.to)
    }

    /// A few boxes that, with the suspects, prevent a push.
    fn obstacles(&self, course: &Course<N>, step: Step) -> Bits<N> {
        let (grid, Position { boxes, region }) = (&*course.grid, self.position);
        let stand = course.player_before(step);
        if let Some(cell) = [step.to, stand].into_iter().find(|&cell| boxes.contains(cell)) {
            return Bits::only(cell);
        }
        let mut inside = grid.region(stand, boxes);
        let mut fence = self.suspects | (grid.around(inside) & boxes);
        for cell in fence - self.suspects {
            let wider = grid.flood(inside.with(cell), grid.floor - fence.without(cell));
            if !wider.meets(region) {
                (inside, fence) = (wider, fence.without(cell));
            }
        }
        fence
    }

    /// Boxes that are frozen off the targets, with as few new suspects among them as will do.
    fn fewest_frozen(&self, course: &Course<N>, boxes: Bits<N>, moved: Cell) -> Bits<N> {
        let mut frozen = course.frozen(boxes);
        for cell in frozen - self.suspects.with(moved) {
            let fewer = course.frozen(frozen.without(cell));
            if !fewer.is_within(course.goals) {
                frozen = fewer;
            }
        }
        frozen
    }
}
