//! Probes: easier questions, whose conflicts hold in the full game.
//!
//! ```text
//! .....|.....|..TT    A box that leaves the window between the bars is taken away, so the prover sees
//! .B.B.|.BB..|..TT    only the jam inside it. What it learns there has few boxes, and so applies in
//! S....|.....|....    many positions.
//! ```
//!
//! That a probe's boxes get through says nothing about the full game, so probes have their own prover.

use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{
    Answer, ConflictProver, DEADLOCK, Game, Penalty, Tables,
};
use crate::solver::many_boxes::random::{Random, ruler};
use crate::solver::many_boxes::state_space::{Bitboard, Position};
use crate::solver::many_boxes::ticks::Ticks;

/// A probe is measured in steps of the prover.
const SHORTEST_PROBE: u64 = 400;

pub struct Probes<const N: usize> {
    prover: ConflictProver<N>,
    /// The game's start, and then the positions down to where its search has broken off.
    path: Vec<Position<N>>,
    probe: Option<Probe<N>>,
}

struct Probe<const N: usize> {
    position: Position<N>,
    exits: Bitboard<N>,
    /// The penalty that it is known to have.
    penalty: Penalty,
    steps_left: u64,
}

impl<const N: usize> Probes<N> {
    pub fn new(tables: &Tables<N>) -> Self {
        Self { prover: tables.prover(), path: Vec::new(), probe: None }
    }

    pub fn aim_at(
        &mut self,
        start: Position<N>,
        path: impl Iterator<Item = Position<N>>,
        salt: usize,
    ) {
        self.path.clear();
        self.path.push(start);
        self.path.extend(path);
        self.prover.salt = salt;
        self.probe = None;
    }

    pub fn step(&mut self, game: Game<N>, random: &mut Random) -> Ticks {
        let probe = self.probe.get_or_insert_with(|| {
            self.prover.forget();
            let depth = if random.one_in(2) { 0 } else { random.below(self.path.len()) };
            Probe::new(game, &self.path[depth], random)
        });
        probe.steps_left -= 1;
        let game = game.with_exits(probe.exits);
        match self.prover.advance(game, &probe.position, probe.penalty) {
            Some(Answer::OverBudget(conflict)) if conflict.penalty != DEADLOCK => {
                probe.penalty = conflict.penalty;
            }
            Some(_) => probe.steps_left = 0,
            None => {}
        }
        self.probe.take_if(|probe| probe.steps_left == 0);
        self.prover.ticks()
    }

    pub fn effort(&self) -> Effort {
        let path = size_of::<Self>() + self.path.capacity() * size_of::<Position<N>>();
        [self.prover.effort(), Effort { bytes: path, ..Effort::default() }].into_iter().sum()
    }
}

impl<const N: usize> Probe<N> {
    /// It has exits some way short of the targets, or round a window, or both.
    fn new(game: Game<N>, position: &Position<N>, random: &mut Random) -> Self {
        let grid = &*game.rules.grid;
        let (stops_short, has_window) =
            [(true, false), (false, true), (true, true)][random.below(3)];
        let mut exits = game.exits;
        if stops_short {
            exits |= grid.near(game.rules.targets, random.below(10));
        }
        if has_window && let Some(centre) = random.cell(position.boxes - exits) {
            exits |= grid.floor - grid.near(Bitboard::only(centre), 4 + random.below(12));
        }
        Self {
            position: position.keeping(grid, position.boxes - exits),
            exits,
            penalty: 0,
            steps_left: SHORTEST_PROBE * ruler(1 + random.below(1 << 20)),
        }
    }
}
