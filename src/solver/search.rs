//! The one driver of every search, on the command line, in the editor and behind a repair.

use std::sync::Arc;

use super::many_boxes::{Bounds, EngineKind, Portfolio, take_turns};
use super::one_box::{self, FewestMoves};
use super::proof::{NoProof, Proof};
use super::{
    BoardFacts, Budget, Effort, GaveUp, Known, Objective, Stop, Task, Verdict, first_look,
};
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

/// A search that can be paused and resumed. Short of a [`Stop::Contradiction`], what it knows only
/// ever tightens.
pub struct Search {
    objective: Objective,
    known: Known,
    /// The first look's bound, which owes nothing to the engines.
    certain_bound: usize,
    /// The board without its decoration, if the first look left work for the engines.
    board: Option<Arc<Board>>,
    left_out: Option<EngineKind>,
    /// The first slice sets them up.
    engines: Option<Engines>,
    peak_effort: Effort,
    /// Why it stopped, if no later slice could change that.
    final_stop: Option<Stop>,
}

enum Engines {
    /// The first look has proved the pushes, so only the moves are left.
    OneBox(Box<FewestMoves>),
    ManyBoxes(Box<Portfolio>),
}

impl Search {
    /// Takes the first look, and leaves all slower work to [`Self::run`].
    pub fn new(task: Task) -> Self {
        let mut search = Self {
            objective: task.objective,
            known: first_look(task).into(),
            certain_bound: 0,
            board: None,
            left_out: task.left_out,
            engines: None,
            peak_effort: Effort::default(),
            final_stop: None,
        };
        if !search.is_answered() {
            search.certain_bound = search.verdict().lower_bound().unwrap_or(0);
            search.board = task.facts.without_decoration().cloned();
            search.start_from(task.known.unwrap_or(&Known::default()));
        }
        search
    }

    /// Adds to what it knows, before its first slice.
    pub fn start_from(&mut self, known: &Known) {
        self.known.add(known);
        if let Some((board, ranking)) = self.board.as_ref().zip(self.objective.ranking()) {
            self.known.count_moves(board, ranking);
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
            let Some(budget) = supervisor.next_slice(last) else {
                return last.unwrap_or(Stop::Paused);
            };
            let stop = self.run_slice(&budget);
            self.final_stop =
                matches!(stop, Stop::Contradiction | Stop::NoEngineLeft).then_some(stop);
            self.known.gave_up = match stop {
                Stop::OutOfMemory => Some(GaveUp::OutOfMemory),
                Stop::NoEngineLeft => Some(GaveUp::TooLarge),
                Stop::Paused if self.has_dropped_an_engine() => Some(GaveUp::OutOfMemory),
                Stop::Answered | Stop::Paused | Stop::Contradiction => None,
            };
            self.note_effort();
            last = Some(stop);
        }
    }

    /// Frees memory when no more is to be had. Tells whether the search can go on without the
    /// engine that held most.
    pub fn drop_largest_engine(&mut self) -> bool {
        match &mut self.engines {
            Some(Engines::ManyBoxes(portfolio)) => portfolio.drop_largest_engine(),
            _ => false,
        }
    }

    /// A proof that the board's count is the fewest, which a stranger can check. It frees the engines.
    pub fn certify(
        &mut self,
        facts: &BoardFacts,
        mut supervisor: impl Supervisor,
    ) -> Result<Proof, NoProof> {
        let pushes = match self.verdict() {
            Verdict::Unsolvable(_) => return Err(NoProof::Unsolvable),
            verdict if !verdict.is_final() => return Err(NoProof::NotProved),
            verdict => verdict.solution().map_or(0, <[_]>::len),
        };
        let board = facts.without_decoration().expect("it has a solution");
        if pushes < 2 {
            return Ok(Proof::default());
        } else if board.boxes().len() == 1 {
            return Ok(one_box::proof(board));
        }
        let portfolio = match self.engines.take() {
            Some(Engines::ManyBoxes(portfolio)) => *portfolio,
            _ => Portfolio::new(board, &self.known, Objective::FewestPushes, None),
        };
        let mut certifier = portfolio.into_certifier(pushes).ok_or(NoProof::TooLarge)?;
        let mut last = None;
        while let Some(budget) = supervisor.next_slice(last) {
            match certifier.run(&budget) {
                Ok(outcome) => return outcome,
                Err(stop) => last = Some(stop),
            }
        }
        Err(if last == Some(Stop::OutOfMemory) { NoProof::OutOfMemory } else { NoProof::OutOfTime })
    }

    pub fn is_answered(&self) -> bool {
        self.known.meets(self.objective)
    }

    pub fn verdict(&self) -> &Verdict {
        &self.known.verdict
    }

    pub fn known(&self) -> &Known {
        &self.known
    }

    pub fn into_known(self) -> Known {
        self.known
    }

    /// The bytes that it holds now.
    pub fn bytes(&self) -> usize {
        self.effort().bytes
    }

    /// The nodes so far, and what it held after the slice that left it largest.
    pub fn peak_effort(&self) -> Effort {
        self.peak_effort
    }

    fn effort(&self) -> Effort {
        match &self.engines {
            Some(Engines::OneBox(search)) => search.effort(),
            Some(Engines::ManyBoxes(portfolio)) => portfolio.effort(),
            None => Effort::default(),
        }
    }

    fn has_dropped_an_engine(&self) -> bool {
        matches!(&self.engines, Some(Engines::ManyBoxes(portfolio)) if portfolio.has_dropped)
    }

    fn note_effort(&mut self) {
        let effort = self.effort();
        if effort.bytes >= self.peak_effort.bytes {
            self.peak_effort = effort;
        }
        self.peak_effort.nodes = effort.nodes;
    }

    fn run_slice(&mut self, budget: &Budget) -> Stop {
        let board = self.board.as_ref().expect("the first look has decided any other board");
        let engines = match &mut self.engines {
            Some(engines) => engines,
            None => match self.set_up_engines(board, budget) {
                Ok(engines) => self.engines.insert(engines),
                Err(stop) => return stop,
            },
        };
        match engines {
            Engines::OneBox(search) => {
                let stop = search.run(budget);
                self.known.add_moves(search.bounds().clone());
                stop
            }
            Engines::ManyBoxes(portfolio) => {
                let stop = take_turns(portfolio, budget);
                if stop == Stop::Contradiction {
                    self.known = fall_back(board, &portfolio.bounds, self.certain_bound).into();
                } else {
                    portfolio.bounds.add_to(&mut self.known);
                }
                stop
            }
        }
    }

    fn set_up_engines(&self, board: &Arc<Board>, budget: &Budget) -> Result<Engines, Stop> {
        let Some(ranking) = self.objective.ranking().filter(|_| board.boxes().len() == 1) else {
            let portfolio = Portfolio::new(board, &self.known, self.objective, self.left_out);
            return Ok(Engines::ManyBoxes(portfolio.into()));
        };
        if FewestMoves::first_bytes(board) > budget.memory {
            return Err(Stop::OutOfMemory);
        }
        let bounds = self.known.moves(ranking).ok_or(Stop::NoEngineLeft)?;
        Ok(Engines::OneBox(FewestMoves::new(board, bounds.clone()).into()))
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
