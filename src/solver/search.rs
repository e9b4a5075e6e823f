//! The one driver of every search, on the command line, in the editor and behind a repair.

use std::sync::Arc;

use super::many_boxes::{Bounds, EngineKind, Portfolio, take_turns};
use super::{Budget, Effort, Objective, Stop, Task, Verdict, first_look};
use crate::board::Board;

/// Hands a search its budget, a slice at a time.
pub trait Supervisor {
    /// The budget for the next slice, given why the last one stopped. `None` ends the run.
    fn next_slice(&mut self, last: Option<Stop>) -> Option<Budget>;
}

/// A single slice.
impl Supervisor for Budget {
    fn next_slice(&mut self, last: Option<Stop>) -> Option<Budget> {
        last.is_none().then(|| self.clone())
    }
}

/// A search that can be paused and resumed. Short of a [`Stop::Contradiction`], its verdict only
/// ever tightens.
pub struct Search {
    objective: Objective,
    verdict: Verdict,
    /// The first look's bound, which owes nothing to the engines.
    certain_bound: usize,
    /// The board without its decoration, if the first look left it to the engines.
    board: Option<Arc<Board>>,
    left_out: Option<EngineKind>,
    /// Set up by the first slice.
    portfolio: Option<Portfolio>,
    peak_effort: Effort,
    /// Why it stopped, if no later slice could change that.
    final_stop: Option<Stop>,
}

impl Search {
    /// Takes the first look, and leaves all slower work to [`Self::run`].
    pub fn new(task: Task) -> Self {
        let look = first_look(task);
        Self {
            objective: task.objective,
            certain_bound: look.lower_bound().unwrap_or(0),
            board: if look.is_final() { None } else { task.facts.without_decoration().cloned() },
            verdict: match task.known {
                Some(known) => look.tightened(known),
                None => look,
            },
            left_out: task.left_out,
            portfolio: None,
            peak_effort: Effort::default(),
            final_stop: None,
        }
    }

    /// Searches until the objective is met or the supervisor ends the run.
    pub fn run(&mut self, mut supervisor: impl Supervisor) -> Stop {
        let mut last = None;
        loop {
            if let Some(stop) = self.final_stop {
                return stop;
            }
            if self.is_answered() {
                return Stop::Answered;
            }
            match supervisor.next_slice(last) {
                Some(budget) => last = Some(self.run_slice(&budget)),
                None => return last.unwrap_or(Stop::Paused),
            }
        }
    }

    pub fn is_answered(&self) -> bool {
        match self.objective {
            Objective::AnySolution if self.verdict.solution().is_some() => true,
            _ => self.verdict.is_final(),
        }
    }

    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    pub fn into_verdict(self) -> Verdict {
        self.verdict
    }

    /// The bytes that it holds now.
    pub fn bytes(&self) -> usize {
        self.portfolio.as_ref().map_or(0, |portfolio| portfolio.effort().bytes)
    }

    /// The nodes so far, and what it held after the slice that left it largest.
    pub fn peak_effort(&self) -> Effort {
        self.peak_effort
    }

    fn run_slice(&mut self, budget: &Budget) -> Stop {
        let board = self.board.as_ref().expect("the first look has decided any other board");
        let portfolio = self.portfolio.get_or_insert_with(|| {
            Portfolio::new(board, Bounds::new(board, &self.verdict), self.left_out)
        });
        let stop = take_turns(portfolio, self.objective, budget);
        let effort = portfolio.effort();
        if effort.bytes >= self.peak_effort.bytes {
            self.peak_effort = effort;
        }
        self.peak_effort.nodes = effort.nodes;
        self.final_stop = matches!(stop, Stop::Contradiction | Stop::NoEngineLeft).then_some(stop);
        self.verdict = if stop == Stop::Contradiction {
            fall_back(board, &portfolio.bounds, self.certain_bound)
        } else {
            portfolio.bounds.verdict()
        };
        stop
    }
}

/// What is still certain when the engines' bounds have crossed: the solution if it replays, and the
/// first look's bound.
fn fall_back(board: &Board, crossed: &Bounds, certain_bound: usize) -> Verdict {
    let solution = crossed.solution().filter(|pushes| board.is_solved_by(pushes));
    tracing::error!(
        lower_bound = crossed.lower(),
        pushes = crossed.upper(),
        replays = solution.is_some(),
        "a solution is shorter than the lower bound, which is a fault in soko; please report the level"
    );
    Verdict::bounded(solution.map(|pushes| pushes.to_vec()), certain_bound)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::naive::board;
    use crate::board::{Direction, Push, Square};

    #[test]
    fn when_the_bounds_cross_a_solution_stays_only_if_it_replays() {
        let right = |column| Push { from: Square::new(0, column), direction: Direction::Right };
        let what_stays = |pushes: &[Push]| {
            let mut bounds = Bounds::to_beat(pushes);
            bounds.raise(9);
            fall_back(&board("SB..T"), &bounds, 1).to_string()
        };
        assert_eq!(what_stays(&[right(1), right(2), right(3)]), "1–3 pushes");
        assert_eq!(what_stays(&[right(1)]), "≥ 1 push");
    }
}
