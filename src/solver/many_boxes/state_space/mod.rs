//! A board in the form that the engines search: bitboards, with rules for pushing and for pulling.

mod bitboard;
mod box_sides;
mod cell_grid;
mod clumps;
mod layout;
mod macro_moves;
mod position;
mod rules;
mod symmetries;
mod walks;

use std::sync::Arc;

pub use bitboard::{Bitboard, Cell};
pub use cell_grid::CellGrid;
pub use layout::{Layout, MOST_BOXES, MOST_CELLS, MOST_WORDS};
pub use macro_moves::{Destination, MacroMove, MacroMoves};
pub use position::{Key, Position};
pub use rules::{Rules, SearchDirection, Step};
pub use symmetries::{Images, Symmetries};
pub use walks::Walk;

use crate::board::{Board, Direction, Push, Square};

pub struct StateSpace<const N: usize> {
    pub grid: Arc<CellGrid<N>>,
    /// The start, with the player on the very cell where the board has it.
    pub start: Key<N>,
    rules: [Rules<N>; 2],
    /// Mirror images under these are equally far from the start, and from solved.
    pub symmetries: Symmetries<N>,
}

impl<const N: usize> StateSpace<N> {
    pub fn new(board: &Board, layout: Layout) -> Self {
        let floor = board.floor().iter().map(|square| layout.cell(square)).collect();
        let grid = Arc::new(CellGrid::new(layout, floor));
        let cells = |squares: &[Square]| -> Bitboard<N> {
            squares.iter().map(|&square| layout.cell(square)).collect()
        };
        let boxes = cells(board.boxes());
        let targets = cells(board.targets());
        let start = Key { boxes, player: layout.cell(board.player()) };
        let first = start.position(&grid);
        let ends = grid.parts(floor - targets).map(|region| Position { boxes: targets, region });
        let rules = |search_direction, starts, targets, finish| Rules {
            search_direction,
            grid: Arc::clone(&grid),
            starts,
            targets,
            finish,
            live: floor,
        };
        let mut rules = [
            rules(SearchDirection::Forward, vec![first], targets, floor),
            rules(SearchDirection::Backward, ends.collect(), boxes, first.region),
        ];
        let live = rules[0].reaching(targets, floor) & rules[0].reached_from(boxes, floor);
        rules.iter_mut().for_each(|rules| rules.live = live);
        Self { symmetries: Symmetries::keeping(&grid, &[targets, boxes]), grid, start, rules }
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
        let mut position = rules.starts[0];
        let mut steps = Vec::new();
        let mut pushes = Vec::new();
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

    /// The pushes along a path that leads back to the start, and has no mirror images in it.
    pub fn pushes_between(&self, path: &[Key<N>]) -> Vec<Push> {
        let push = |[after, before]: &[Key<N>; 2]| {
            let from = (before.boxes - after.boxes).first().expect("a box has moved");
            let arrives = |&direction: &Direction| {
                (after.boxes - before.boxes).contains(self.grid.next(from, direction))
            };
            let direction =
                Direction::ALL.into_iter().find(arrives).expect("it has moved one step");
            Push { from: self.grid.layout.square(from), direction }
        };
        path.array_windows().rev().map(push).collect()
    }

    /// The pushes, in the order of play, along a path that leads back to a start of this direction. Each key
    /// comes with the cell from which a box has moved to make it.
    pub fn pushes_of_macro_moves(
        &self,
        search_direction: SearchDirection,
        path: impl Iterator<Item = (Key<N>, Cell)>,
        macro_moves: &mut MacroMoves<N>,
    ) -> Vec<Push> {
        let path: Vec<_> = path.map(|(key, from)| (key.position(&self.grid), from)).collect();
        let mut pushes = Vec::new();
        for [(after, from), (before, _)] in path.array_windows() {
            let steps =
                macro_moves.steps_back(self.rules(search_direction), (before, after), *from);
            pushes.extend(steps.iter().map(|&step| self.push(search_direction, step)));
        }
        if search_direction == SearchDirection::Forward {
            pushes.reverse();
        }
        pushes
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
