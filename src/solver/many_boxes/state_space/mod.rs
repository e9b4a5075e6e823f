//! A board in the form that the engines search: bitboards, with rules for pushing and for pulling.

mod bitboard;
mod box_sides;
mod cell_grid;
mod macro_moves;
mod position;
mod rules;
mod symmetries;

use std::sync::Arc;

pub use bitboard::{Bitboard, Cell};
pub use cell_grid::{CellGrid, Layout};
pub use macro_moves::{Destination, MacroMoves};
pub use position::{Key, Position};
pub use rules::{Rules, SearchDirection, Step};
pub use symmetries::{Images, Symmetries};

use crate::board::{Board, Push, Square};

pub struct StateSpace<const N: usize> {
    pub grid: Arc<CellGrid<N>>,
    rules: [Rules<N>; 2],
    /// Mirror images under these are equally far from the start, and from solved.
    pub symmetries: Symmetries<N>,
}

impl<const N: usize> StateSpace<N> {
    pub fn new(board: &Board, layout: Layout) -> Self {
        let grid =
            CellGrid::new(layout, board.floor().iter().map(|square| layout.cell(square)).collect());
        let cells =
            |squares: &[Square]| squares.iter().map(|&square| layout.cell(square)).collect();
        let (boxes, targets) = (cells(board.boxes()), cells(board.targets()));
        let start = Position { boxes, region: grid.region(layout.cell(board.player()), boxes) };
        let finish = grid.floor;
        Self::between(grid, start, targets, finish)
    }

    /// The problem of doing what these pushes do, with the boxes that they leave alone as walls.
    pub fn stretch(&self, start: &Position<N>, pushes: &[Push]) -> Self {
        let end = self.after(start, pushes);
        let still = start.boxes - pushes.iter().map(|&push| self.step(push).from).collect();
        let grid = CellGrid::new(self.grid.layout, start.keeping(&self.grid, still).region);
        let start = Position { boxes: start.boxes - still, ..*start };
        Self::between(grid, start, end.boxes - still, end.region)
    }

    /// The player may end in any region that lies within `finish`.
    fn between(
        grid: CellGrid<N>,
        start: Position<N>,
        targets: Bitboard<N>,
        finish: Bitboard<N>,
    ) -> Self {
        let (grid, boxes) = (Arc::new(grid), start.boxes);
        let ends = grid.parts(finish - targets);
        let ends = ends.map(|region| Position { boxes: targets, region }).collect();
        let rules = |search_direction, starts, targets, finish| Rules {
            search_direction,
            grid: Arc::clone(&grid),
            starts,
            targets,
            finish,
            live: grid.floor,
        };
        let symmetries = Symmetries::keeping(&grid, &[targets, boxes, finish]);
        let mut rules = [
            rules(SearchDirection::Forward, vec![start], targets, finish),
            rules(SearchDirection::Backward, ends, boxes, start.region),
        ];
        let live =
            rules[0].reaching(targets, grid.floor) & rules[0].reached_from(boxes, grid.floor);
        rules.iter_mut().for_each(|rules| rules.live = live);
        Self { grid, rules, symmetries }
    }

    pub fn rules(&self, search_direction: SearchDirection) -> &Rules<N> {
        &self.rules[search_direction as usize]
    }

    /// The solution made of two paths whose first keys are a step apart. `near` leads back to a
    /// start of this search direction, and `far` to one of the other.
    pub fn join_paths(
        &self,
        search_direction: SearchDirection,
        near: Vec<Key<N>>,
        far: Vec<Key<N>>,
    ) -> Vec<Push> {
        let (to_start, to_finish) = match search_direction {
            SearchDirection::Forward => (near, far),
            SearchDirection::Backward => (far, near),
        };
        let rules = self.rules(SearchDirection::Forward);
        let (mut position, mut steps, mut pushes) = (rules.starts[0], Vec::new(), Vec::new());
        // A key may be of any mirror image of its position, so the pushes are found by playing.
        for key in to_start.iter().rev().chain(&to_finish).skip(1) {
            let wanted = self.symmetries.key(&key.position(&self.grid));
            rules.list_steps(&position, position.boxes, &mut steps);
            let leads_there =
                |&&step: &&Step| self.symmetries.key(&rules.after(&position, step)) == wanted;
            let step = *steps.iter().find(leads_there).expect("the keys are a push apart");
            position = rules.after(&position, step);
            pushes.push(self.push(SearchDirection::Forward, step));
        }
        pushes
    }

    pub fn after(&self, position: &Position<N>, pushes: &[Push]) -> Position<N> {
        let rules = self.rules(SearchDirection::Forward);
        pushes.iter().fold(*position, |position, &push| rules.after(&position, self.step(push)))
    }

    /// The push that a step is, or that undoes it if it is a pull.
    pub fn push(&self, search_direction: SearchDirection, step: Step) -> Push {
        let (from, direction) = match search_direction {
            SearchDirection::Forward => (step.from, step.direction),
            SearchDirection::Backward => (step.to, step.direction.opposite()),
        };
        Push { from: self.grid.layout.square(from), direction }
    }

    pub fn step(&self, push: Push) -> Step {
        self.rules(SearchDirection::Forward).step(self.grid.layout.cell(push.from), push.direction)
    }
}
