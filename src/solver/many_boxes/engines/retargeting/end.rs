//! All that the legs from one end have found.

use std::mem::replace;

use crate::solver::many_boxes::random::Random;
use crate::solver::many_boxes::state_space::{Bitboard, Cell, Key, Rules, SearchDirection};
use crate::solver::many_boxes::store::{NodeId, TranspositionTable};

/// What a cell's cost changes by when a leg ends with it wrong: two steps, in sixteenths of the unit.
const NAGGING: i32 = 128;

pub struct End<const N: usize> {
    pub direction: SearchDirection,
    pub table: TranspositionTable<N, Node>,
    /// The position of its last leg that is best to aim at, and its cost.
    pub best: NodeId,
    pub best_cost: i32,
    /// The best cost of the leg before.
    cost_to_beat: i32,
    /// What a box costs on each cell, in sixteenths.
    cell_costs: Vec<i32>,
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Where the box that moved last came from.
    pub from: u16,
    /// The last leg that came here.
    pub leg: u16,
    pub is_expanded: bool,
}

impl<const N: usize> End<N> {
    pub fn new(rules: &Rules<N>) -> Self {
        let mut table = TranspositionTable::new();
        for start in &rules.starts {
            table.add(&Key::of(start), None, Node::default());
        }
        Self {
            direction: rules.search_direction,
            table,
            best: 0,
            best_cost: i32::MAX,
            cost_to_beat: i32::MAX,
            cell_costs: vec![0; rules.grid.layout.cells()],
        }
    }

    #[inline]
    pub fn cost_of(&self, cell: Cell) -> i32 {
        self.cell_costs[cell] / 16
    }

    /// The cells that were still wrong when a leg came nearest to its aim get more attention in the next.
    pub fn learn_from(&mut self, nearest: NodeId, aim: Bitboard<N>) {
        let boxes = self.table.key(nearest).boxes;
        self.cell_costs.iter_mut().for_each(|cost| *cost -= *cost / 3);
        (boxes - aim).into_iter().for_each(|cell| self.cell_costs[cell] += NAGGING);
        (aim - boxes).into_iter().for_each(|cell| self.cell_costs[cell] -= NAGGING);
    }

    /// If its last leg got no nearer, its best position is likely to be dead. Then any earlier one
    /// on the way there takes its place.
    pub fn step_back_if_stuck(&mut self, other: &mut Self, random: &mut Random) {
        if self.best_cost >= replace(&mut self.cost_to_beat, self.best_cost) {
            let way: Vec<_> = self.table.ancestry(self.best).collect();
            self.best = way[random.below(way.len())];
            self.cost_to_beat = i32::MAX;
            other.cost_to_beat = i32::MAX;
        }
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + size_of_val(&*self.cell_costs)
    }
}
