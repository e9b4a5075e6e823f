//! A position's macro moves, each with the features that it leads to.

use super::features::Features;
use super::{Context, Strategy};
use crate::solver::many_boxes::analysis::{Matching, boxes_to_move};
use crate::solver::many_boxes::state_space::{Bitboard, MacroMoves, Position, Rules};

/// A position with more moves than this keeps the shortest of each box.
const MOST_MOVES: usize = 8192;

/// Any number of steps of one box.
#[derive(Clone, Copy)]
pub struct MacroMove {
    pub from: u16,
    pub to: u16,
    pub player: u16,
    pub length: u16,
}

impl MacroMove {
    /// The position afterwards. `None`: the move freezes a box off the targets.
    pub fn made<const N: usize>(self, rules: &Rules<N>, boxes: Bitboard<N>) -> Option<Position<N>> {
        let boxes = boxes.without(self.from.into()).with(self.to.into());
        let position = || Position { boxes, region: rules.grid.region(self.player.into(), boxes) };
        (!rules.is_freeze_deadlock(boxes, self.to.into())).then(position)
    }
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub macro_move: MacroMove,
    pub features: Features,
    /// A lower bound on the pushes that remain afterwards.
    pub remaining: u32,
}

impl Candidate {
    /// The order of moves that are otherwise equal.
    pub fn rank(&self, strategy: Strategy) -> u32 {
        let last =
            if strategy.is_direct() { self.remaining } else { self.macro_move.length.into() };
        let Features { to_fill, regions, blockage, .. } = self.features;
        u32::from(to_fill.min(255)) << 24
            | u32::from(regions.min(63)) << 18
            | ((blockage + 128).clamp(0, 255) as u32) << 10
            | last.min(1023)
    }
}

pub struct MoveList<const N: usize> {
    pub candidates: Vec<Candidate>,
    pub macro_moves: MacroMoves<N>,
    pub matching: Matching<N>,
}

impl<const N: usize> MoveList<N> {
    pub fn new(rules: &Rules<N>) -> Self {
        let (macro_moves, matching) = (MacroMoves::new(&rules.grid), Matching::new(rules.targets));
        Self { candidates: Vec::new(), macro_moves, matching }
    }

    /// Lists the moves of `movers` to features that are `wanted`, and returns a lower bound on the
    /// steps that remain. `None`: the position is seen to be dead.
    pub fn list(
        &mut self,
        Context { rules, distances, order, .. }: Context<N>,
        (position, here): (&Position<N>, Features),
        movers: Bitboard<N>,
        wanted: impl Fn(Features) -> bool,
    ) -> Option<usize> {
        let remaining = self.matching.solve(distances, position)?;
        let movers = movers
            & boxes_to_move(rules, position)
            & rules.movable_any_way(rules.grid.floor - position.boxes, position.region);
        let allowance = MOST_MOVES / movers.len().max(1);
        self.candidates.clear();
        for from in movers {
            let mut steps = 0..allowance;
            let destinations =
                self.macro_moves.explore(rules, position, from, |_| steps.next().is_some());
            let others = position.boxes.without(from);
            // The features with this box off the board, from which most destinations' follow.
            let (lifted, (_, basin)) = (here.with_packing(order, others), order.progress(others));
            let before = destinations[0].around;
            for end in &destinations[1..] {
                let moved = Features {
                    regions: here.regions + u16::from(end.around.regions)
                        - u16::from(before.regions),
                    blockage: here.blockage + i16::from(end.around.arcs) - i16::from(before.arcs),
                    out_of_plan: lifted.out_of_plan + u16::from(!basin.contains(end.cell)),
                    ..lifted
                };
                let is_packed = order.cells.contains(end.cell);
                let features = if is_packed {
                    moved.with_packing(order, others.with(end.cell))
                } else {
                    moved
                };
                let state = || distances.state(end.cell, end.player);
                if wanted(features)
                    && let Some(change) = self.matching.least_change(distances, from, state())
                {
                    let (to, player) = (end.cell as u16, end.player as u16);
                    let macro_move =
                        MacroMove { from: from as u16, to, player, length: end.length };
                    let remaining = remaining.saturating_add_signed(change) as u32;
                    self.candidates.push(Candidate { macro_move, features, remaining });
                }
            }
        }
        Some(remaining)
    }
}
