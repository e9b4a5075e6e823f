//! A position's macro moves, each with the features that it leads to.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::features::Features;
use super::guide::{Guide, covering};
use super::{Context, Strategy};
use crate::solver::many_boxes::analysis::{Matching, boxes_to_move};
use crate::solver::many_boxes::state_space::{Bitboard, MacroMove, MacroMoves, Position, Rules};

/// A position with more moves than this keeps the shortest of each box.
const MOST_MOVES: usize = 8192;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub macro_move: MacroMove,
    pub features: Features,
    /// A lower bound on the pushes that remain afterwards, or a guide's guess at them.
    pub remaining: u32,
}

impl Candidate {
    /// The pushes of the move and of the rest.
    pub fn length(&self) -> u32 {
        u32::from(self.macro_move.length) + self.remaining
    }

    /// The order of moves that are otherwise equal.
    pub fn rank(&self, strategy: Strategy, noise: u32) -> u32 {
        let MacroMove { from, to, length, .. } = self.macro_move;
        let Features { to_fill, regions, mut blockage, .. } = self.features;
        let last = match noise {
            0 if strategy.is_direct() => self.remaining,
            0 => length.into(),
            _ => (scrambled(to, noise) + scrambled(!from, noise)) / 2,
        };
        if noise % 2 == 1 {
            blockage += (scrambled(to, noise) % 3) as i16;
        }
        u32::from(to_fill.min(255)) << 24
            | u32::from(regions.min(63)) << 18
            | ((blockage + 128).clamp(0, 255) as u32) << 10
            | last.min(1023)
    }
}

/// Ten bits that look random.
fn scrambled(cell: u16, noise: u32) -> u32 {
    (FxBuildHasher.hash_one((cell, noise)) % 1021) as u32
}

pub struct MoveList<const N: usize> {
    pub candidates: Vec<Candidate>,
    pub macro_moves: MacroMoves<N>,
    pub matching: Matching<N>,
}

impl<const N: usize> MoveList<N> {
    pub fn new(rules: &Rules<N>) -> Self {
        let macro_moves = MacroMoves::new(&rules.grid);
        let matching = Matching::new(rules.targets);
        Self { candidates: Vec::new(), macro_moves, matching }
    }

    /// Lists the moves of `movers` to features that are `wanted`, and returns a lower bound on the
    /// steps that remain. `None`: the position is seen to be dead.
    pub fn list(
        &mut self,
        Context { tables, rules, distances, order }: Context<N>,
        guide: Option<&Guide<N>>,
        (position, here): (&Position<N>, Features),
        movers: Bitboard<N>,
        wanted: impl Fn(Features) -> bool,
    ) -> Option<usize> {
        let remaining = self.matching.solve(distances, position)?;
        let movers = movers
            & boxes_to_move(rules, position)
            & rules.movable_any_way(rules.grid.floor - position.boxes, position.region);
        let fixed_part = guide.map_or(Some(0), |guide| guide.fixed_part(tables, position))?;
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
            let own_part =
                guide.and_then(|guide| guide.cost(distances.state(from, position.player())));
            let others_part = fixed_part - own_part.unwrap_or(0);
            let owed = guide.map_or(0, |_| order.owed(others));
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
                    let macro_move = end.as_move_from(from);
                    let mut remaining = remaining.saturating_add_signed(change) as u32;
                    if let Some(guide) = guide {
                        let Some(cost) = guide.cost(state()) else { continue };
                        let owed = if is_packed { order.owed(others.with(end.cell)) } else { owed };
                        remaining = covering(remaining, others_part + cost + owed);
                    }
                    self.candidates.push(Candidate { macro_move, features, remaining });
                }
            }
        }
        Some(remaining)
    }
}
