//! The rules of the game, played forwards or backwards.

use std::sync::Arc;

use super::{Bitboard, Cell, CellGrid, Position};
use crate::board::Direction;

/// Forwards the player pushes the boxes to the targets; backwards, pulls them to their start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchDirection {
    Forward,
    Backward,
}

impl SearchDirection {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub fn opposite(self) -> Self {
        Self::BOTH[self as usize ^ 1]
    }
}

/// A push or a pull: the box on a cell moves to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
}

/// The game in one search direction.
pub struct Rules<const N: usize> {
    pub search_direction: SearchDirection,
    pub grid: Arc<CellGrid<N>>,
    /// Backwards there is a start for each region that the player may have finished in.
    pub starts: Vec<Position<N>>,
    /// Where the boxes must end. Backwards, that is where they started.
    pub targets: Bitboard<N>,
    /// Where the player may end.
    pub finish: Bitboard<N>,
    /// The cells that a box can be on during a solution.
    pub live: Bitboard<N>,
}

impl<const N: usize> Rules<N> {
    pub fn is_finished(&self, position: &Position<N>) -> bool {
        position.boxes == self.targets && position.region.meets(self.finish)
    }

    /// The number of ways to put so many boxes on the live cells.
    pub fn placements(&self, boxes: usize) -> f64 {
        let choices = |placed| self.live.len().saturating_sub(placed).max(1) as f64;
        (0..boxes).map(|placed| choices(placed) / (placed + 1) as f64).product()
    }

    /// The cells from which a box could move in a direction, with room in `open` and a player in `region`.
    #[inline(always)]
    pub fn movable(
        &self,
        open: Bitboard<N>,
        region: Bitboard<N>,
        direction: Direction,
    ) -> Bitboard<N> {
        let grid = &*self.grid;
        match self.search_direction {
            SearchDirection::Forward => {
                grid.before(open & self.live, direction) & grid.before(region, direction.opposite())
            }
            SearchDirection::Backward => {
                grid.before(region & self.live & grid.before(open, direction), direction)
            }
        }
    }

    /// Replaces the list with every step that one of the `movers` can take.
    #[inline]
    pub fn list_steps(&self, position: &Position<N>, movers: Bitboard<N>, steps: &mut Vec<Step>) {
        steps.clear();
        let open = self.grid.floor - position.boxes;
        for direction in Direction::ALL {
            for from in movers & self.movable(open, position.region, direction) {
                steps.push(self.step(from, direction));
            }
        }
    }

    pub fn allows(&self, position: &Position<N>, Step { from, direction, .. }: Step) -> bool {
        let open = self.grid.floor - position.boxes;
        (position.boxes & self.movable(open, position.region, direction)).contains(from)
    }

    /// Every step that a box could take with the board to itself.
    pub fn lone_steps(&self) -> impl Iterator<Item = Step> {
        let floor = self.grid.floor;
        Direction::ALL.into_iter().flat_map(move |direction| {
            let cells = floor & self.movable(floor, floor, direction);
            cells.into_iter().map(move |from| self.step(from, direction))
        })
    }

    #[inline]
    pub fn step(&self, from: Cell, direction: Direction) -> Step {
        Step { from, to: self.grid.next(from, direction), direction }
    }

    #[inline]
    pub fn player_before(&self, step: Step) -> Cell {
        match self.search_direction {
            SearchDirection::Forward => self.grid.next(step.from, step.direction.opposite()),
            SearchDirection::Backward => step.to,
        }
    }

    #[inline]
    pub fn player_after(&self, step: Step) -> Cell {
        match self.search_direction {
            SearchDirection::Forward => step.from,
            SearchDirection::Backward => self.grid.next(step.to, step.direction),
        }
    }

    /// The cell that the player needs for a step, besides the two of the box.
    #[inline]
    pub fn player_beyond(&self, step: Step) -> Cell {
        match self.search_direction {
            SearchDirection::Forward => self.player_before(step),
            SearchDirection::Backward => self.player_after(step),
        }
    }

    #[inline]
    pub fn after(&self, position: &Position<N>, step: Step) -> Position<N> {
        let boxes = position.boxes.without(step.from).with(step.to);
        let open = self.grid.floor - boxes;
        // Most steps cut nothing off, and then the old region needs next to no flooding.
        let seeds = if position.region.contains(step.to) && self.grid.may_divide(step.to, &open) {
            Bitboard::only(self.player_after(step))
        } else {
            position.region.without(step.to).with(step.from)
        };
        Position { boxes, region: self.grid.flood(seeds, open) }
    }

    /// The cells from which a box could move at all, with room in `open` and a player in `region`.
    #[inline]
    pub fn movable_any_way(&self, open: Bitboard<N>, region: Bitboard<N>) -> Bitboard<N> {
        self.movable(open, region, Direction::Left)
            | self.movable(open, region, Direction::Up)
            | self.movable(open, region, Direction::Right)
            | self.movable(open, region, Direction::Down)
    }

    /// The cells from which a lone box could reach one of these, if the player could jump.
    pub fn reaching(&self, ends: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        closure(ends, |cells, direction| {
            open & self.movable(open, open, direction) & self.grid.before(cells, direction)
        })
    }

    /// The cells that a lone box could reach from one of these, if the player could jump.
    pub fn reached_from(&self, starts: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        closure(starts, |cells, direction| {
            self.grid.before(cells & self.movable(open, open, direction), direction.opposite())
        })
    }
}

/// The seeds and all that repeated steps in any direction add to them.
fn closure<const N: usize>(
    mut cells: Bitboard<N>,
    step: impl Fn(Bitboard<N>, Direction) -> Bitboard<N>,
) -> Bitboard<N> {
    loop {
        let known = cells;
        for direction in Direction::ALL {
            cells |= step(cells, direction);
        }
        if cells == known {
            return cells;
        }
    }
}
