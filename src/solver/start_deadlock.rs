//! Deadlocks in a board's starting position: proofs that it has no solution, found in linear time.

use rustc_hash::FxHashMap;

use super::one_box::{Articulations, LiveSquares, Reach};
use crate::board::{Board, Direction, Push, Square, SquareSet};

/// A proof that a board has no solution. In the pictures, the edge is a wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deadlock {
    /// The player can never get to this box, which is off target.
    ///
    /// ```text
    /// S.T#.B.
    /// ```
    StrandedBox(Square),
    /// The player can never get to this empty target.
    ///
    /// ```text
    /// .SB.#T
    /// ```
    StrandedTarget(Square),
    /// This box can reach no target.
    ///
    /// ```text
    /// B...
    /// .S.T
    /// ```
    DeadSquare(Square),
    /// Boxes hold each other in place. The culprit is off target; the others come nearest first.
    ///
    /// ```text
    /// T.BB.T
    /// ..S...
    /// ```
    Frozen { culprit: Square, others: Vec<Square> },
    /// No box can be pushed to this target.
    ///
    /// ```text
    /// ####T#
    /// .SB..#
    /// ....##
    /// ```
    UnreachableTarget(Square),
    /// This box could reach a target, but not with the player starting where they do.
    ///
    /// ```text
    /// T.SB..
    /// ```
    CannotGetBehind(Square),
}

/// The deadlock that tells a designer most, if there is one.
pub fn find(board: &Board, playable_area: &SquareSet, live: &LiveSquares) -> Option<Deadlock> {
    let mut finder = Finder { board, live, articulations: Articulations::new(&live.floor) };
    let (joined, approaches) = finder.flood_from_player();
    (finder.stranded(&joined))
        .or_else(|| finder.dead_square())
        .or_else(|| finder.frozen())
        .or_else(|| finder.cannot_get_behind(&approaches))
        .or_else(|| finder.unreachable_target(&approaches))
        .or_else(|| finder.stranded(playable_area))
}

/// For each box, a direction in which the player could walk up to it if the other boxes were gone.
type Approaches = FxHashMap<Square, Direction>;

struct Finder<'a> {
    board: &'a Board,
    live: &'a LiveSquares,
    articulations: Articulations,
}

impl Finder<'_> {
    /// The floor that is joined to the player's square, and the approach to each box on it.
    fn flood_from_player(&self) -> (SquareSet, Approaches) {
        let boxes = self.board.box_set();
        let mut joined = self.board.no_squares();
        let mut approaches = Approaches::default();
        joined.insert(self.board.player());
        let mut pending = vec![self.board.player()];
        while let Some(square) = pending.pop() {
            for direction in Direction::ALL {
                let next = square.step(direction);
                if self.live.floor.contains(next) && joined.insert(next) {
                    approaches.extend(boxes.contains(next).then_some((next, direction)));
                    pending.push(next);
                }
            }
        }
        (joined, approaches)
    }

    /// A loose box or an empty target outside these squares.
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
        let board = self.board;
        let live = self.live;
        let dead = board.loose_boxes().find(|&square| !live.contains(square))?;
        if self.reach_of([(dead, None)]).squares().count() > live.count() {
            let in_play = board.boxes().iter().filter(|&&square| live.floor.contains(square));
            let reach = self.reach_of(in_play.map(|&square| (square, None)));
            if let Some(target) = self.empty_target_outside(reach.squares()) {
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
            let can_move = |push: Push| {
                self.live.is_useful(push)
                    && !frozen.contains(push.to())
                    && !frozen.contains(push.behind())
            };
            if frozen.contains(from) && Push::all_from(from).into_iter().any(can_move) {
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

    fn cannot_get_behind(&mut self, approaches: &Approaches) -> Option<Deadlock> {
        let mut has_useful_push = |from| {
            let mut useful =
                Push::all_from(from).into_iter().filter(|&push| self.live.is_useful(push));
            useful.any(|push| self.articulations.can_push(push, Some(approaches[&from])))
        };
        self.board.loose_boxes().find(|&from| !has_useful_push(from)).map(Deadlock::CannotGetBehind)
    }

    fn unreachable_target(&mut self, approaches: &Approaches) -> Option<Deadlock> {
        let starts = approaches.iter().map(|(&square, &direction)| (square, Some(direction)));
        let reach = self.reach_of(starts);
        self.empty_target_outside(reach.squares()).map(Deadlock::UnreachableTarget)
    }

    fn reach_of(&mut self, starts: impl IntoIterator<Item = (Square, Option<Direction>)>) -> Reach {
        Reach::forward(&mut self.articulations, &self.live.floor, starts)
    }

    fn empty_target_outside(&self, squares: &SquareSet) -> Option<Square> {
        self.board.empty_targets().find(|&square| !squares.contains(square))
    }
}
