//! Reasons why a board has no solution that need no search, each found in linear time.

use rustc_hash::FxHashMap;

use super::one_box::{Articulations, Reach};
use crate::board::{Board, Direction, Push, Square, SquareSet};

/// A proof that a board has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deadlock {
    /// The player can never get to this box, which is off target.
    StrandedBox(Square),
    /// The player can never get to this empty target.
    StrandedTarget(Square),
    /// This box can reach no target.
    DeadSquare(Square),
    /// Boxes hold each other in place. The culprit is off target; the others come nearest first.
    Frozen { culprit: Square, others: Vec<Square> },
    /// No box can be pushed to this target.
    UnreachableTarget(Square),
    /// This box could reach a target, but not with the player starting where they do.
    CannotGetBehind(Square),
}

/// The most telling reason why the board has no solution. `None`: only a search can tell.
pub fn deadlock(board: &Board) -> Option<Deadlock> {
    Survey::new(board).deadlock()
}

/// The playable floor from which a lone box reaches no target, wherever the player stands.
pub fn dead_squares(board: &Board) -> SquareSet {
    let Survey { area, homeward, .. } = Survey::new(board);
    let mut dead = board.no_squares();
    dead.extend(area.iter().filter(|&square| !homeward.squares().contains(square)));
    dead
}

/// What each box of a board could do if the others were gone.
pub struct Survey<'a> {
    board: &'a Board,
    area: SquareSet,
    /// The floor less the decoration.
    floor: SquareSet,
    articulations: Articulations,
    homeward: Reach,
    /// The sum of each box's pushes to its nearest target.
    pub lower_bound: usize,
}

impl<'a> Survey<'a> {
    pub fn new(board: &'a Board) -> Self {
        let area = board.playable_area();
        let boxes = board.box_set();
        let mut floor = board.floor().clone();
        let mut targets = Vec::with_capacity(board.targets().len());
        for &target in board.targets() {
            if boxes.contains(target) && !area.contains(target) {
                floor.remove(target);
            } else {
                targets.push(target);
            }
        }
        let mut articulations = Articulations::new(&floor);
        let mut lower_bound = 0;
        let homeward = Reach::backward(&mut articulations, &floor, &targets, |square, pushes| {
            lower_bound += if boxes.contains(square) { pushes } else { 0 };
        });
        Self { board, area, floor, articulations, homeward, lower_bound }
    }

    pub fn deadlock(&mut self) -> Option<Deadlock> {
        let (joined, arrivals) = self.arrivals();
        self.stranded(&joined)
            .or_else(|| self.dead_square())
            .or_else(|| self.frozen())
            .or_else(|| self.cannot_get_behind(&arrivals))
            .or_else(|| self.unreachable_target(&arrivals))
            .or_else(|| self.stranded(&self.area))
    }

    fn empty_target_outside(&self, squares: &SquareSet) -> Option<Square> {
        let mut targets = self.board.targets().iter().copied();
        targets.find(|&square| !squares.contains(square) && !self.board.has_box(square))
    }

    /// The floor that is joined to the player's square, and for each box on it the direction in
    /// which the player could walk up to it.
    fn arrivals(&self) -> (SquareSet, FxHashMap<Square, Direction>) {
        let boxes = self.board.box_set();
        let mut joined = self.board.no_squares();
        let mut arrivals = FxHashMap::default();
        joined.insert(self.board.player());
        let mut pending = vec![self.board.player()];
        while let Some(square) = pending.pop() {
            for direction in Direction::ALL {
                let next = square.step(direction);
                if self.floor.contains(next) && joined.insert(next) {
                    arrivals.extend(boxes.contains(next).then_some((next, direction)));
                    pending.push(next);
                }
            }
        }
        (joined, arrivals)
    }

    fn stranded(&self, within: &SquareSet) -> Option<Deadlock> {
        let Some(stranded) = self.board.loose_boxes().find(|&square| !within.contains(square))
        else {
            return self.empty_target_outside(within).map(Deadlock::StrandedTarget);
        };
        let is_touched = stranded.neighbours().into_iter().any(|next| within.contains(next));
        Some(if is_touched { Deadlock::CannotGetBehind } else { Deadlock::StrandedBox }(stranded))
    }

    /// A box that reaches no target often goes with a target that no box reaches. The one with
    /// less room is at fault.
    fn dead_square(&mut self) -> Option<Deadlock> {
        let live = self.homeward.squares();
        let dead = self.board.loose_boxes().find(|&square| !live.contains(square))?;
        let from_there = Reach::forward(&mut self.articulations, &self.floor, [(dead, None)]);
        if from_there.squares().count() > live.count() {
            let starts = self.board.boxes().iter().map(|&square| (square, None));
            let starts = starts.filter(|&(square, _)| self.floor.contains(square));
            let onward = Reach::forward(&mut self.articulations, &self.floor, starts);
            if let Some(target) = self.empty_target_outside(onward.squares()) {
                return Some(Deadlock::UnreachableTarget(target));
            }
        }
        Some(Deadlock::DeadSquare(dead))
    }

    /// Takes away every box that could make a useful push. Those that are left can never move.
    fn frozen(&self) -> Option<Deadlock> {
        let mut frozen = self.board.box_set();
        let mut pending = self.board.boxes().to_vec();
        while let Some(from) = pending.pop() {
            let can_move = |direction| {
                let push = Push { from, direction };
                self.homeward.has_push(push)
                    && !frozen.contains(push.to())
                    && !frozen.contains(push.behind())
            };
            if frozen.contains(from) && Direction::ALL.into_iter().any(can_move) {
                frozen.remove(from);
                pending.extend(from.neighbours());
            }
        }
        let culprit = self.board.loose_boxes().find(|&square| frozen.contains(square))?;
        frozen.remove(culprit);
        let mut others: Vec<Square> = frozen.connected_to(culprit.neighbours()).iter().collect();
        others.sort_by_key(|other| other.distance(culprit));
        Some(Deadlock::Frozen { culprit, others })
    }

    fn cannot_get_behind(&mut self, arrivals: &FxHashMap<Square, Direction>) -> Option<Deadlock> {
        let stuck = self.board.loose_boxes().find(|&from| {
            !Direction::ALL.into_iter().any(|direction| {
                let push = Push { from, direction };
                self.homeward.has_push(push)
                    && self.articulations.can_push(push, Some(arrivals[&from]))
            })
        });
        stuck.map(Deadlock::CannotGetBehind)
    }

    fn unreachable_target(&mut self, arrivals: &FxHashMap<Square, Direction>) -> Option<Deadlock> {
        let starts = arrivals.iter().map(|(&square, &direction)| (square, Some(direction)));
        let onward = Reach::forward(&mut self.articulations, &self.floor, starts);
        self.empty_target_outside(onward.squares()).map(Deadlock::UnreachableTarget)
    }
}
