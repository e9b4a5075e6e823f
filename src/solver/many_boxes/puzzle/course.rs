//! The rules of the game, played forwards or backwards.

use std::sync::Arc;

use super::{Bits, Cell, Grid};
use crate::board::{Direction, Push};

/// Forwards the player pushes the boxes to the targets; backwards, pulls them to their start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub fn opposite(self) -> Self {
        Self::BOTH[self as usize ^ 1]
    }
}

/// The boxes, and everywhere the player can walk among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const N: usize> {
    pub boxes: Bits<N>,
    pub region: Bits<N>,
}

impl<const N: usize> Position<N> {
    /// The cell that stands for the whole region.
    #[inline]
    pub fn player(&self) -> Cell {
        self.region.first().expect("the player stands somewhere")
    }
}

/// A push or a pull: the box on a cell moves to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
}

/// The puzzle as it looks when played one way.
pub struct Course<const N: usize> {
    pub way: Way,
    pub grid: Arc<Grid<N>>,
    /// Backwards there is a start for each region that the player may have finished in.
    pub starts: Vec<Position<N>>,
    /// Where the boxes must end.
    pub goals: Bits<N>,
    /// Where the player may end.
    pub finish: Bits<N>,
    /// The cells that a box can be on during a solution.
    pub live: Bits<N>,
}

impl<const N: usize> Course<N> {
    pub fn is_finished(&self, position: &Position<N>) -> bool {
        position.boxes == self.goals && position.region.meets(self.finish)
    }

    /// The cells from which a box could move this way, with room in `open` and a player in `region`.
    #[inline]
    pub fn movable(&self, open: Bits<N>, region: Bits<N>, direction: Direction) -> Bits<N> {
        let grid = &*self.grid;
        match self.way {
            Way::Forward => {
                grid.before(open & self.live, direction) & grid.before(region, direction.opposite())
            }
            Way::Backward => {
                grid.before(region & self.live & grid.before(open, direction), direction)
            }
        }
    }

    /// Replaces the list with every step that one of the `movers` can take.
    #[inline]
    pub fn list_steps(&self, position: &Position<N>, movers: Bits<N>, steps: &mut Vec<Step>) {
        steps.clear();
        let open = self.grid.floor - position.boxes;
        for direction in Direction::ALL {
            for from in movers & self.movable(open, position.region, direction) {
                steps.push(self.step(from, direction));
            }
        }
    }

    #[inline]
    pub fn step(&self, from: Cell, direction: Direction) -> Step {
        Step { from, to: self.grid.next(from, direction), direction }
    }

    #[inline]
    pub fn player_after(&self, step: Step) -> Cell {
        match self.way {
            Way::Forward => step.from,
            Way::Backward => self.grid.next(step.to, step.direction),
        }
    }

    #[inline]
    pub fn after(&self, position: &Position<N>, step: Step) -> Position<N> {
        let boxes = position.boxes.without(step.from).with(step.to);
        let open = self.grid.floor - boxes;
        // Most steps cut nothing off, and then the old region needs next to no flooding.
        let seeds = if position.region.contains(step.to) && self.grid.may_divide(step.to, &open) {
            Bits::only(self.player_after(step))
        } else {
            position.region.without(step.to).with(step.from)
        };
        Position { boxes, region: self.grid.flood(seeds, open) }
    }

    /// The boxes that hold each other in place for ever, wherever the player goes.
    pub fn frozen(&self, mut boxes: Bits<N>) -> Bits<N> {
        loop {
            let loose = boxes & self.movable_any_way(self.grid.floor - boxes);
            if loose.is_empty() {
                return boxes;
            }
            boxes -= loose;
        }
    }

    #[inline]
    fn movable_any_way(&self, open: Bits<N>) -> Bits<N> {
        let movable = |direction| self.movable(open, open, direction);
        Direction::ALL.into_iter().fold(Bits::EMPTY, |any, direction| any | movable(direction))
    }

    /// Whether the step leaves some box frozen off the goals.
    #[inline]
    pub fn freezes(&self, boxes: Bits<N>, step: Step) -> bool {
        let boxes = boxes.without(step.from).with(step.to);
        let open = self.grid.floor - boxes;
        !self.movable_any_way(open).contains(step.to) && !self.frozen(boxes).is_within(self.goals)
    }

    /// The pushes that these steps amount to, in the order of play.
    pub fn pushes(&self, steps: &[Step]) -> Vec<Push> {
        let push = |cell, direction| Push { from: self.grid.frame.square(cell), direction };
        match self.way {
            Way::Forward => steps.iter().map(|step| push(step.from, step.direction)).collect(),
            Way::Backward => {
                steps.iter().rev().map(|step| push(step.to, step.direction.opposite())).collect()
            }
        }
    }
}
