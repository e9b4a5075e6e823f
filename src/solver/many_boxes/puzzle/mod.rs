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

use super::store::{Key, NodeId, Tree};
use crate::board::{Board, Push, Square};

pub struct Puzzle<const N: usize> {
    pub grid: Arc<Grid<N>>,
    courses: [Course<N>; 2],
    /// Mirror images under these are equally far from the start, and from solved.
    pub mirrors: Mirrors<N>,
}

impl<const N: usize> Puzzle<N> {
    pub fn new(board: &Board, frame: Frame) -> Self {
        let grid =
            Grid::new(frame, board.floor().iter().map(|square| frame.cell(square)).collect());
        let cells = |squares: &[Square]| squares.iter().map(|&square| frame.cell(square)).collect();
        let (boxes, targets) = (cells(board.boxes()), cells(board.targets()));
        let start = Position { boxes, region: grid.region(frame.cell(board.player()), boxes) };
        let finish = grid.floor;
        Self::between(grid, start, targets, finish)
    }

    /// The puzzle of doing what these pushes do, with the boxes that they leave alone as walls.
    pub fn stretch(&self, start: &Position<N>, pushes: &[Push]) -> Self {
        let end = self.after(start, pushes);
        let still = start.boxes - pushes.iter().map(|&push| self.step(push).from).collect();
        let grid = Grid::new(self.grid.frame, start.keeping(&self.grid, still).region);
        let start = Position { boxes: start.boxes - still, ..*start };
        Self::between(grid, start, end.boxes - still, end.region)
    }

    /// The player may end in any region that lies within `finish`.
    fn between(grid: Grid<N>, start: Position<N>, targets: Bits<N>, finish: Bits<N>) -> Self {
        let (grid, boxes) = (Arc::new(grid), start.boxes);
        let ends = grid.parts(finish - targets);
        let ends = ends.map(|region| Position { boxes: targets, region }).collect();
        let course = |way, starts, goals, finish| Course {
            way,
            grid: Arc::clone(&grid),
            starts,
            goals,
            finish,
            live: grid.floor,
        };
        let mirrors = Mirrors::keeping(&grid, &[targets, boxes, finish]);
        let mut courses = [
            course(Way::Forward, vec![start], targets, finish),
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

    /// The solution through two nodes that are a step apart: the first was reached going this way,
    /// and the second from the other end. A tree may hold any mirror image of a position.
    pub fn pushes_joining<T>(
        &self,
        way: Way,
        near: (&Tree<N, T>, NodeId),
        far: (&Tree<N, T>, NodeId),
    ) -> Vec<Push> {
        let (early, late) = if way == Way::Forward { (near, far) } else { (far, near) };
        let mut keys: Vec<_> = early.0.lineage(early.1).collect();
        keys.reverse();
        keys.extend(late.0.lineage(late.1));
        let course = self.course(Way::Forward);
        let (mut position, mut choices) = (course.starts[0], Vec::new());
        let follow = |key: &Key<N>| {
            let key = self.mirrors.key(&key.position(&self.grid));
            course.list_steps(&position, position.boxes, &mut choices);
            let leads_there =
                |&&step: &&Step| self.mirrors.key(&course.after(&position, step)) == key;
            let step = *choices.iter().find(leads_there).expect("the keys are a push apart");
            position = course.after(&position, step);
            self.push(Way::Forward, step)
        };
        keys[1..].iter().map(follow).collect()
    }

    pub fn after(&self, position: &Position<N>, pushes: &[Push]) -> Position<N> {
        let course = self.course(Way::Forward);
        pushes.iter().fold(*position, |position, &push| course.after(&position, self.step(push)))
    }

    /// The push that a step is, or that undoes it if it is a pull.
    pub fn push(&self, way: Way, step: Step) -> Push {
        let (from, direction) = match way {
            Way::Forward => (step.from, step.direction),
            Way::Backward => (step.to, step.direction.opposite()),
        };
        Push { from: self.grid.frame.square(from), direction }
    }

    pub fn step(&self, push: Push) -> Step {
        self.course(Way::Forward).step(self.grid.frame.cell(push.from), push.direction)
    }
}
