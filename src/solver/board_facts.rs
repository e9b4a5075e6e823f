//! What can be worked out about a board in linear time. Each fact is worked out once, when first used.

use std::sync::{Arc, OnceLock};

use super::one_box::{LiveSquares, PushMap};
use super::start_deadlock::{self, Deadlock};
use crate::board::{Board, Square, SquareSet};

pub struct BoardFacts {
    board: Arc<Board>,
    playable_area: OnceLock<SquareSet>,
    without_decoration: OnceLock<Option<Arc<Board>>>,
    live_squares: OnceLock<Box<LiveSquares>>,
    deadlock: OnceLock<Option<Deadlock>>,
    push_map: OnceLock<Option<PushMap>>,
}

impl BoardFacts {
    pub fn new(board: impl Into<Arc<Board>>) -> Self {
        Self {
            board: board.into(),
            playable_area: OnceLock::new(),
            without_decoration: OnceLock::new(),
            live_squares: OnceLock::new(),
            deadlock: OnceLock::new(),
            push_map: OnceLock::new(),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// See [`Board::playable_area`].
    pub fn playable_area(&self) -> &SquareSet {
        self.playable_area.get_or_init(|| self.board.playable_area())
    }

    /// The same puzzle, walled up outside the playable area. `None`: a loose box or an empty target
    /// lies out there, which is a [`Self::deadlock`].
    pub fn without_decoration(&self) -> Option<&Arc<Board>> {
        let walled_up = || self.board.walled_up_outside(self.playable_area()).map(Arc::new);
        self.without_decoration.get_or_init(walled_up).as_ref()
    }

    /// Boxes that are decoration do not count.
    pub fn has_several_boxes(&self) -> bool {
        self.board.boxes().len() > 1
            && self.without_decoration().is_none_or(|bare| bare.boxes().len() > 1)
    }

    /// The box and the target of a board that has one of each, decoration aside.
    pub fn lone_box_and_target(&self) -> Option<(Square, Square)> {
        let board = self.board();
        let is_decoration = |square| {
            board.has_box(square)
                && board.has_target(square)
                && !self.playable_area().contains(square)
        };
        let only = |squares: &[Square]| {
            let mut in_play =
                squares.iter().filter(|&&at| squares.len() == 1 || !is_decoration(at));
            in_play.next().copied().filter(|_| in_play.next().is_none())
        };
        only(board.boxes()).zip(only(board.targets()))
    }

    /// Whether this is playable floor from which a lone box reaches no target.
    pub fn is_dead_square(&self, square: Square) -> bool {
        self.playable_area().contains(square) && !self.live_squares().contains(square)
    }

    /// The sum of each box's pushes to its nearest target.
    pub fn lower_bound(&self) -> usize {
        self.live_squares().total_distance
    }

    /// The most telling reason why the board has no solution. `None`: only a search can tell.
    pub fn deadlock(&self) -> Option<&Deadlock> {
        let find = || start_deadlock::find(&self.board, self.playable_area(), self.live_squares());
        self.deadlock.get_or_init(find).as_ref()
    }

    /// `None` unless the board has one box, decoration aside.
    pub fn push_map(&self) -> Option<&PushMap> {
        let measure = || {
            let (the_box, _) = self.lone_box_and_target()?;
            Some(PushMap::new(self.playable_area(), self.board.player(), the_box))
        };
        self.push_map.get_or_init(measure).as_ref()
    }

    fn live_squares(&self) -> &LiveSquares {
        let find = || Box::new(LiveSquares::new(&self.board, self.playable_area()));
        self.live_squares.get_or_init(find)
    }
}
