//! Reads back the ways through that a prover has found. They are advice, and prove nothing.

use super::{ConflictProver, Success};
use crate::solver::many_boxes::analysis::Game;
use crate::solver::many_boxes::state_space::{Bitboard, Key, MacroMove, Position, Step};

/// A way that was adopted from elsewhere may run in a circle.
const MOST_STEPS: usize = 5000;

/// The steps by which a position's boxes get through, for another prover of the same game.
pub struct WayThrough<const N: usize>(Vec<(Key<N>, Success)>);

impl<const N: usize> WayThrough<N> {
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.0.iter().map(|(_, success)| success.step)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl<const N: usize> ConflictProver<N> {
    /// Gives as much of a way from this position as the prover knows.
    pub fn way_through(&mut self, game: Game<N>, mut position: Position<N>) -> WayThrough<N> {
        let mut way = Vec::new();
        while way.len() < MOST_STEPS {
            position = self.without_free_boxes(game, position);
            let Some(success) = self.success(&position) else { break };
            way.push((Key::of(&position), success));
            position = game.rules.after(&position, success.step);
        }
        WayThrough(way)
    }

    pub fn adopt(&mut self, way: &WayThrough<N>) {
        for (key, success) in &way.0 {
            if self.within_budget.find(key).is_none() {
                self.within_budget.add(key, None, *success);
            }
        }
    }

    /// The steps of one box with which a known way begins, as far as all the boxes allow them. The
    /// way is for the position without those that are `packed`.
    pub fn first_move(
        &mut self,
        game: Game<N>,
        position: &Position<N>,
        packed: Bitboard<N>,
    ) -> Option<MacroMove> {
        let rules = game.rules;
        let mut real = *position;
        let mut relaxed = position.keeping(&rules.grid, position.boxes - packed);
        let mut so_far: Option<MacroMove> = None;
        for length in 1..=MOST_STEPS as u16 {
            relaxed = self.without_free_boxes(game, relaxed);
            let Some(Success { step, .. }) = self.success(&relaxed) else { break };
            let is_same_box = so_far.is_none_or(|made| usize::from(made.to) == step.from);
            if !is_same_box || !rules.allows(&real, step) {
                break;
            }
            let from = so_far.map_or(step.from as u16, |made| made.from);
            let player = rules.player_after(step) as u16;
            so_far = Some(MacroMove { from, to: step.to as u16, player, length });
            real = rules.after(&real, step);
            relaxed = rules.after(&relaxed, step);
        }
        so_far
    }
}
