//! One game of a split, searched in rounds: a [`ConflictSearch`] that restarts, and [`Probes`] between.

use std::sync::Arc;

use super::probes::Probes;
use crate::board::Push;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{
    ConflictSearch, Game, GameFindings, Penalty, Split, Tables, Total, WayThrough,
};
use crate::solver::many_boxes::random::{Random, ruler};
use crate::solver::many_boxes::state_space::SearchDirection;
use crate::solver::many_boxes::ticks::Ticks;

/// A round is measured in steps of the prover.
const SHORTEST_ROUND: u64 = 1000;
/// A way through that took longer than this to find is worth handing on.
const HARD: Ticks = 3_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Its boxes have yet to get through, even with each taken away at a target.
    Open,
    /// They have, and it goes on in the strict game.
    Strict,
    /// Its total can rise no further.
    Finished,
}

pub struct GameSearch<const N: usize> {
    pub direction: SearchDirection,
    search: ConflictSearch<N>,
    /// Set up after the first round, which most games never finish.
    probes: Option<Box<Probes<N>>>,
    is_probing: bool,
    round: usize,
    steps_left: u64,
    random: Random,
    /// Once there is one, the search goes on in the strict game.
    way_through: Option<Arc<WayThrough<N>>>,
    was_hard: bool,
    pub spent: Ticks,
    /// What it had spent when its total last rose.
    pub time_to_total: Ticks,
}

impl<const N: usize> GameSearch<N> {
    pub fn new(tables: &Tables<N>, split: &Split<N>, direction: SearchDirection) -> Self {
        Self {
            direction,
            search: ConflictSearch::new(tables, split, direction),
            probes: None,
            is_probing: false,
            round: 1,
            steps_left: SHORTEST_ROUND,
            random: Random::new(1),
            way_through: None,
            was_hard: false,
            spent: 0,
            time_to_total: 0,
        }
    }

    pub fn total(&self) -> Total {
        self.search.total()
    }

    /// The part of the total that is from conflicts.
    pub fn penalty(&self) -> Penalty {
        self.search.cheapest_start().map_or(0, |start| start.penalty)
    }

    pub fn stage(&self) -> Stage {
        match self.way_through {
            _ if self.search.is_over() => Stage::Finished,
            Some(_) => Stage::Strict,
            None => Stage::Open,
        }
    }

    pub fn findings(&self) -> GameFindings<N> {
        GameFindings {
            total: self.total(),
            way_through: self.way_through.clone(),
            was_hard: self.was_hard,
            is_finished: self.stage() == Stage::Finished,
        }
    }

    /// The search must not be finished.
    pub fn step(&mut self, tables: &Tables<N>, split: &Split<N>) -> Ticks {
        let game = tables.game(split, self.direction);
        if self.steps_left == 0 {
            self.start_round(tables);
        }
        self.steps_left -= 1;
        let before = self.total();
        let ticks = match &mut self.probes {
            Some(probes) if self.is_probing => probes.step(game, &mut self.random),
            _ => self.step_search(game),
        };
        self.spent += ticks;
        if self.total() > before {
            self.time_to_total = self.spent;
        }
        ticks
    }

    /// Ask when the search has just finished. If no box has left the game, its way through is a solution.
    pub fn solution(&mut self, tables: &Tables<N>, split: &Split<N>) -> Option<Vec<Push>> {
        let game = tables.game(split, self.direction).strict_if(true);
        let mut position = self.search.cheapest_start()?.position;
        let mut pushes = Vec::new();
        if game.exits.meets(game.rules.live) {
            return None;
        }
        for step in self.search.prover.way_through(game, position).steps() {
            position = game.rules.after(&position, step);
            pushes.push(tables.space.push(self.direction, step));
        }
        if self.direction == SearchDirection::Backward {
            pushes.reverse();
        }
        game.rules.is_finished(&position).then_some(pushes)
    }

    fn step_search(&mut self, game: Game<N>) -> Ticks {
        let is_strict = self.way_through.is_some();
        self.search.step(game.strict_if(is_strict));
        if !is_strict
            && self.search.is_over()
            && let Some(start) = self.search.cheapest_start().map(|start| start.position)
        {
            self.way_through = Some(Arc::new(self.search.prover.way_through(game, start)));
            self.was_hard = self.spent > HARD;
            self.search.reopen();
        }
        self.search.prover.ticks()
    }

    /// Rounds of probes and of the search take turns, and each pair has one length.
    fn start_round(&mut self, tables: &Tables<N>) {
        let salt = self.random.below(1 << 20);
        self.is_probing = !self.is_probing;
        if self.is_probing {
            self.round += 1;
            let start = self.search.cheapest_start().expect("it is not finished").position;
            let probes = self.probes.get_or_insert_with(|| Probes::new(tables).into());
            probes.aim_at(start, self.search.prover.path(), salt);
        }
        self.search.prover.drop_question();
        self.search.prover.salt = salt;
        self.steps_left = SHORTEST_ROUND * ruler(self.round);
    }

    pub fn effort(&self) -> Effort {
        let way = self.way_through.as_ref().map_or(0, |way| way.bytes());
        let itself = Effort { bytes: size_of::<Self>() + way, ..Effort::default() };
        let probes = self.probes.iter().map(|probes| probes.effort());
        probes.chain([self.search.prover.effort(), itself]).sum()
    }
}
