//! A greedy search from both ends, each of which aims at the best position of the other (d-node
//! retargeting, by Politowski and Pohl).
//!
//! On a crowded board it is easier to get out of the start, or backwards out of the finish, than
//! into either. So the ends take turns to run a short leg. Each leg looks for a position that is
//! open and near the other end's, and that position is the next leg's aim. It needs no packing order,
//! so it does best where the feature-space search does worst: with scattered targets.

mod end;
mod leg;
mod openness;

use std::mem::take;
use std::sync::Arc;

use self::end::End;
use self::leg::{Leg, Popped};
use super::Engine;
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{CorralDeadlocks, Distances, Tables};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::random::{Random, ruler};
use crate::solver::many_boxes::state_space::{MacroMoves, SearchDirection};
use crate::solver::many_boxes::store::NodeId;
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

/// Success is erratic, so it starts afresh after so many legs, or now and then a multiple.
const LEGS_IN_A_RUN: usize = 48;

pub struct Retargeting<const N: usize> {
    tables: Arc<Tables<N>>,
    /// The end that runs the present leg, and the other.
    ends: [End<N>; 2],
    leg: Option<Leg<N>>,
    /// The present run's number from 1, and its legs so far.
    run: usize,
    legs: usize,
    deadlocks: CorralDeadlocks<N>,
    macro_moves: MacroMoves<N>,
    random: Random,
    expanded: u64,
}

impl<const N: usize> Retargeting<N> {
    pub fn new(tables: Arc<Tables<N>>) -> Self {
        Self {
            ends: ends(&tables),
            leg: None,
            run: 1,
            legs: 0,
            deadlocks: CorralDeadlocks::new(&tables.deadlocks),
            macro_moves: MacroMoves::new(&tables.space.grid),
            random: Random::new(5),
            expanded: 0,
            tables,
        }
    }

    /// Hands over to the other end.
    fn start_leg(&mut self) -> Ticks {
        let [end, other] = &mut self.ends;
        if let Some(leg) = self.leg.take() {
            end.learn_from(leg.nearest, leg.aim);
            end.step_back_if_stuck(other, &mut self.random);
        }
        if self.legs >= LEGS_IN_A_RUN * ruler(self.run).isqrt() as usize {
            self.start_run();
        }
        self.ends.reverse();
        self.legs += 1;
        let [end, other] = &mut self.ends;
        let rules = self.tables.space.rules(end.direction);
        let aim = other.table.key(other.best).position(&rules.grid);
        let leg = Leg::new(rules, end, &aim, self.legs, &mut self.random);
        self.leg.insert(leg).distances.ticks()
    }

    fn start_run(&mut self) {
        self.run += 1;
        self.legs = 0;
        self.ends = ends(&self.tables);
        if self.random.one_in(2) {
            self.ends.reverse();
        }
    }

    /// Offers the solution through a position that both ends have, as these nodes.
    fn offer(&mut self, nodes: [NodeId; 2], bounds: &mut Bounds) {
        let mut halves = [Vec::new(), Vec::new()];
        for (end, node) in self.ends.iter().zip(nodes) {
            let path =
                end.table.ancestry(node).map(|id| (end.table.key(id), end.table[id].from.into()));
            halves[end.direction as usize] =
                self.tables.space.pushes_of_macro_moves(end.direction, path, &mut self.macro_moves);
        }
        bounds.offer(halves.concat());
    }
}

fn ends<const N: usize>(tables: &Tables<N>) -> [End<N>; 2] {
    SearchDirection::BOTH.map(|direction| End::new(tables.space.rules(direction)))
}

impl<const N: usize> Engine for Retargeting<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Some(leg) = self.leg.as_mut().filter(|leg| !leg.is_over()) else {
            return self.start_leg();
        };
        let [end, other] = &mut self.ends;
        let rules = self.tables.space.rules(end.direction);
        let popped = leg.pop(&self.tables.deadlocks, rules, end, other);
        if let Popped::New { node, position, moved } = popped
            && !moved.is_some_and(|cell| self.deadlocks.is_dead(rules, &position, cell))
        {
            self.expanded += 1;
            leg.expand(rules, end, (node, &position, moved), &mut self.macro_moves);
        }
        let floods = take(&mut self.deadlocks.work);
        let ticks =
            leg.ticks() + floods * flood_ticks::<N>() + 35 * take(&mut self.macro_moves.work);
        if let Popped::Met(nodes) = popped {
            self.offer(nodes, bounds);
        }
        ticks
    }

    fn effort(&self) -> Effort {
        let bytes = self.ends.iter().map(End::bytes).sum::<usize>()
            + self.leg.as_ref().map_or(0, Leg::bytes)
            + self.deadlocks.bytes();
        let positions = self.ends.iter().map(|end| end.table.len()).sum();
        Effort { nodes: self.expanded, positions, bytes }
    }

    /// The next leg measures distances of its own.
    fn bytes_to_come(&self) -> usize {
        Distances::most_bytes(self.tables.space.rules(SearchDirection::Forward))
    }
}
