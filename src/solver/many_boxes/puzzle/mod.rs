//! A board in the form that the engines search: bitboards, with rules for both ways of play.

mod bits;
mod course;
mod grid;
mod mirrors;

use std::sync::Arc;

pub use bits::{Bits, Cell};
pub use course::{Course, Position, Step, Way};
pub use grid::{Frame, Grid};
pub use mirrors::{Mirrors, Reflections};

use super::store::Key;
use crate::board::{Board, Direction, Push, Square};

pub struct Puzzle<const N: usize> {
    pub grid: Arc<Grid<N>>,
    courses: [Course<N>; 2],
    /// Mirror images under these are equally far from solved.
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
        let mut courses = [
            course(Way::Forward, vec![start], targets, grid.floor),
            course(Way::Backward, ends, boxes, start.region),
        ];
        let mirrors = Mirrors::keeping(&grid, &[targets]);
        let live = courses.each_ref().map(cells_that_reach_a_goal);
        courses[0].live = live[0];
        courses[1].live = live[0] & mirrors.spread(live[1]);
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
        course.pushes(&keys[1..].iter().map(follow).collect::<Vec<_>>())
    }
}

/// The cells from which a lone box could reach a goal if the player could jump.
fn cells_that_reach_a_goal<const N: usize>(course: &Course<N>) -> Bits<N> {
    let (grid, mut reaching) = (&course.grid, course.goals);
    loop {
        let known = reaching;
        for direction in Direction::ALL {
            let movable = course.movable(grid.floor, grid.floor, direction);
            reaching |= grid.floor & movable & grid.before(reaching, direction);
        }
        if reaching == known {
            return reaching;
        }
    }
}
