//! A board in the form that the engines search: bitboards, with rules for both ways of play.

mod bits;
mod course;
mod grid;
mod islands;
mod journeys;
mod mirrors;

use std::sync::Arc;

pub use bits::{Bits, Cell};
pub use course::{Course, Position, Step, Way};
pub use grid::{Frame, Grid};
pub use journeys::{Arrival, Journeys};
pub use mirrors::{Mirrors, Reflections};

use super::store::Key;
use crate::board::{Board, Push, Square};

pub struct Puzzle<const N: usize> {
    pub grid: Arc<Grid<N>>,
    courses: [Course<N>; 2],
    /// Mirror images under these are equally far from the start, and from solved.
    pub mirrors: Mirrors<N>,
}

impl<const N: usize> Puzzle<N> {
    pub fn new(board: &Board, frame: Frame) -> Self {
        let grid = Arc::new(Grid::new(frame, board.floor()));
        let cells = |squares: &[Square]| squares.iter().map(|&square| frame.cell(square)).collect();
        let (boxes, targets) = (cells(board.boxes()), cells(board.targets()));
        let start = Position { boxes, region: grid.region(frame.cell(board.player()), boxes) };
        let ends = grid.parts(grid.floor - targets);
        let ends = ends.map(|region| Position { boxes: targets, region }).collect();
        let course = |way, starts, goals, finish| Course {
            way,
            grid: Arc::clone(&grid),
            starts,
            goals,
            finish,
            live: grid.floor,
        };
        let mirrors = Mirrors::keeping(&grid, &[targets, boxes]);
        let mut courses = [
            course(Way::Forward, vec![start], targets, grid.floor),
            course(Way::Backward, ends, boxes, start.region),
        ];
        let live =
            courses[0].reaching(targets, grid.floor) & courses[0].reached_from(boxes, grid.floor);
        courses.iter_mut().for_each(|course| course.live = live);
        Self { grid, courses, mirrors }
    }

    pub fn course(&self, way: Way) -> &Course<N> {
        &self.courses[way as usize]
    }

    /// The solution that passes through these keys, the start's first.
    pub fn pushes_through(&self, keys: &[Key<N>]) -> Vec<Push> {
        let course = self.course(Way::Forward);
        let (mut position, mut choices) = (course.starts[0], Vec::new());
        let follow = |key: &Key<N>| {
            course.list_steps(&position, position.boxes, &mut choices);
            let leads_there =
                |&&step: &&Step| self.mirrors.key(&course.after(&position, step)) == *key;
            let step = *choices.iter().find(leads_there).expect("the keys are a push apart");
            position = course.after(&position, step);
            step
        };
        keys[1..].iter().map(follow).map(|step| self.push(step)).collect()
    }

    /// A forward step in the board's own terms.
    pub fn push(&self, step: Step) -> Push {
        Push { from: self.grid.frame.square(step.from), direction: step.direction }
    }
}
