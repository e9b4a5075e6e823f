//! The engine for a board that is too large for bitboards: a whole portfolio, on an [`Excerpt`].

use std::sync::Arc;

use super::Portfolio;
use crate::board::Board;
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::cropping::Excerpt;
use crate::solver::many_boxes::engines::Engine;
use crate::solver::many_boxes::state_space::{Layout, MOST_BOXES, MOST_CELLS};
use crate::solver::many_boxes::ticks::Ticks;
use crate::solver::{Effort, Known, Objective};

pub struct OnExcerpt {
    board: Arc<Board>,
    /// The first step sets them up.
    inner: Option<(Excerpt, Portfolio)>,
    is_exhausted: bool,
}

impl OnExcerpt {
    /// An excerpt has every box, so it cannot help a board with too many.
    pub fn takes(board: &Board) -> bool {
        board.boxes().len() <= MOST_BOXES
    }

    pub fn new(board: Arc<Board>) -> Self {
        Self { board, inner: None, is_exhausted: false }
    }

    fn set_up(&self, bounds: &Bounds) -> Option<(Excerpt, Portfolio)> {
        let fits = |board: &Board| Layout::of(board).is_some();
        let excerpt = Excerpt::fullest(&self.board, MOST_CELLS, fits)?;
        let board = Arc::new(excerpt.board.without_decoration()?);
        let pushes = bounds.solution().and_then(|solution| excerpt.to_small(solution));
        let known = pushes.and_then(|pushes| Known::by_replay(&board, &pushes)).unwrap_or_default();
        let portfolio = Portfolio::new(&board, &known, Objective::FewestPushes, None);
        Some((excerpt, portfolio))
    }
}

impl Engine for OnExcerpt {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Some((excerpt, portfolio)) = &mut self.inner else {
            self.inner = self.set_up(bounds);
            self.is_exhausted = self.inner.is_none();
            return 100 * self.board.area() as u64;
        };
        let ticks = portfolio.take_turn().unwrap_or(0);
        let found = &portfolio.bounds;
        self.is_exhausted = found.have_met() || portfolio.active().next().is_none();
        bounds.raise(found.lower().min(excerpt.ceiling));
        if let Some(solution) = found.solution().filter(|_| found.upper() < bounds.upper()) {
            let pushes = excerpt.to_large(solution);
            if self.board.is_solved_by(&pushes) {
                bounds.offer(pushes);
            } else {
                self.is_exhausted = true;
            }
        }
        ticks
    }

    fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    fn effort(&self) -> Effort {
        self.inner.iter().map(|(_, portfolio)| portfolio.effort()).sum()
    }

    fn shed_memory(&mut self) -> bool {
        self.inner.as_mut().is_some_and(|(_, portfolio)| portfolio.drop_largest_engine())
    }

    fn bytes_to_come(&self) -> usize {
        let to_search = |(_, portfolio): &(_, Portfolio)| portfolio.bytes_to_come();
        self.inner.as_ref().map_or_else(|| Excerpt::bytes_for(&self.board), to_search)
    }
}
