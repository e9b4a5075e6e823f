//! How far a lone box is from each target, given which side of it the player is on.

use std::ops::Range;

use crate::solver::many_boxes::state_space::{Bitboard, Cell, CellGrid, Position, Rules, Step};
use crate::solver::many_boxes::ticks::{Ticks, flood_ticks};

pub const UNREACHABLE: u16 = u16::MAX;

/// A box's cell together with the player's side: a connected part of the floor without that cell.
///
/// Only moving that box changes its state.
///
/// ```text
/// T.SB..    T..BS.    One cell, two states: only in the second can the box reach the target.
/// ```
pub type BoxState = usize;

pub struct Distances<const N: usize> {
    pub targets: Vec<Cell>,
    /// Each target's colour on a chessboard, 0 or 1.
    pub colours: Vec<i32>,
    /// The cells that have more than one state.
    pub articulations: Bitboard<N>,
    first_state: Vec<u16>,
    sides: Vec<Bitboard<N>>,
    /// A row for each state, with a column for each target.
    table: Vec<u16>,
}

impl<const N: usize> Distances<N> {
    /// The distances to these targets, with the player ending somewhere in `finish`.
    pub fn new(rules: &Rules<N>, targets: Bitboard<N>, finish: Bitboard<N>) -> Self {
        let mut distances = Self::with_states(&rules.grid, targets);
        let sources = distances.sources(rules);
        distances.table = vec![UNREACHABLE; distances.sides.len() * distances.targets.len()];
        let mut queue = Vec::with_capacity(sources.len());
        for target in 0..distances.targets.len() {
            distances.fill_column(target, finish, &sources, &mut queue);
        }
        distances
    }

    fn with_states(grid: &CellGrid<N>, targets: Bitboard<N>) -> Self {
        let mut first_state = vec![0];
        let mut sides = Vec::new();
        let mut articulations = Bitboard::EMPTY;
        for cell in 0..grid.layout.cells() {
            if grid.floor.contains(cell) {
                let rest = grid.floor.without(cell);
                let before = sides.len();
                if grid.may_divide(cell, &rest) {
                    sides.extend(grid.parts(rest));
                } else {
                    sides.push(rest);
                }
                if sides.len() > before + 1 {
                    articulations = articulations.with(cell);
                }
            }
            first_state.push(sides.len() as u16);
        }
        let squares = targets.into_iter().map(|cell| grid.layout.square(cell));
        let colours = squares.map(|square| i32::from(square.row ^ square.column) % 2).collect();
        let targets = targets.into_iter().collect();
        Self { targets, colours, articulations, first_state, sides, table: Vec::new() }
    }

    /// For each state and direction, the state from which a step leads to it.
    fn sources(&self, rules: &Rules<N>) -> Vec<[Option<u16>; 4]> {
        let mut sources = vec![[None; 4]; self.sides.len()];
        for step in rules.lone_steps() {
            let (source, state) = self.states_of(rules, step);
            sources[state][step.direction as usize] = Some(source as u16);
        }
        sources
    }

    fn fill_column(
        &mut self,
        target: usize,
        finish: Bitboard<N>,
        sources: &[[Option<u16>; 4]],
        queue: &mut Vec<BoxState>,
    ) {
        let width = self.targets.len();
        queue.clear();
        queue.extend(self.states(self.targets[target]).filter(|&s| self.sides[s].meets(finish)));
        queue.iter().for_each(|state| self.table[state * width + target] = 0);
        let mut done = 0;
        while let Some(&state) = queue.get(done) {
            done += 1;
            for source in sources[state].into_iter().flatten().map(usize::from) {
                if self.table[source * width + target] == UNREACHABLE {
                    self.table[source * width + target] = self.table[state * width + target] + 1;
                    queue.push(source);
                }
            }
        }
    }

    pub fn state_count(&self) -> usize {
        self.sides.len()
    }

    #[inline]
    pub fn states(&self, cell: Cell) -> Range<BoxState> {
        self.first_state[cell].into()..self.first_state[cell + 1].into()
    }

    #[inline]
    pub fn state(&self, cell: Cell, player: Cell) -> BoxState {
        let Range { start: mut state, end } = self.states(cell);
        while state + 1 < end && !self.sides[state].contains(player) {
            state += 1;
        }
        state
    }

    /// The states before a step and after it.
    #[inline]
    pub fn states_of(&self, rules: &Rules<N>, step: Step) -> (BoxState, BoxState) {
        let before = self.state(step.from, rules.player_before(step));
        (before, self.state(step.to, rules.player_after(step)))
    }

    /// The state of each box of a position.
    #[inline]
    pub fn states_in(&self, position: &Position<N>) -> impl Iterator<Item = BoxState> {
        let player = position.player();
        position.boxes.into_iter().map(move |cell| self.state(cell, player))
    }

    /// Where the player is in a state.
    pub fn side(&self, state: BoxState) -> Bitboard<N> {
        self.sides[state]
    }

    /// The steps from a state to each target.
    #[inline]
    pub fn row(&self, state: BoxState) -> &[u16] {
        &self.table[state * self.targets.len()..][..self.targets.len()]
    }

    /// The time that it took to measure the distances.
    pub fn ticks(&self) -> Ticks {
        self.sides.len() as u64 * 2 * flood_ticks::<N>() + 12 * self.table.len() as u64
    }

    /// The most bytes that the distances can take, known before they are measured.
    pub fn most_bytes(rules: &Rules<N>) -> usize {
        4 * rules.grid.floor.len() * (size_of::<Bitboard<N>>() + 2 * rules.targets.len())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.table)
            + size_of_val(&*self.first_state)
            + self.sides.capacity() * size_of::<Bitboard<N>>()
    }
}
