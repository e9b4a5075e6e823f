//! How tempting each push in a room looks, as the estimate of difficulty weighs it.

use super::room::Room;
use crate::design::difficulty::APPEAL_OF_PROGRESS;
use crate::solver::{Bitboard, Cell};

pub struct Appeal<const N: usize> {
    floor: Bitboard<N>,
    steps: [usize; 2],
    /// For each step, the cells from which it takes a box nearer to a target: forwards, and backwards.
    progress: [[Bitboard<N>; 2]; 2],
}

impl<const N: usize> Appeal<N> {
    /// Pulls a lone box away from all the targets at once, a layer of cells at a time.
    pub fn new(Room { floor, targets }: Room<N>, stride: usize) -> Self {
        let steps = [1, stride];
        let mut progress = [[Bitboard::EMPTY; 2]; 2];
        let mut layer = targets;
        let mut farther = floor - targets;
        while !layer.is_empty() {
            let mut next = Bitboard::EMPTY;
            for (step, [forwards, backwards]) in steps.into_iter().zip(&mut progress) {
                let before = layer.lowered(step) & farther & floor.raised(step);
                let after = layer.raised(step) & farther & floor.lowered(step);
                *forwards |= before;
                *backwards |= after;
                next = next | before | after;
            }
            layer = next;
            farther -= next;
        }
        Self { floor, steps, progress }
    }

    /// `axis` is 0 along a row, and 1 along a column.
    #[inline]
    pub fn of_push(&self, from: Cell, axis: usize, is_backwards: bool) -> u32 {
        let is_progress = self.progress[axis][usize::from(is_backwards)].contains(from);
        if is_progress { APPEAL_OF_PROGRESS } else { 1 }
    }

    /// The appeal of all the pushes of a position together.
    #[inline]
    pub fn of_position(&self, boxes: Bitboard<N>, region: Bitboard<N>) -> u32 {
        let free = self.floor - boxes;
        let mut total = 0;
        for (axis, step) in self.steps.into_iter().enumerate() {
            for from in boxes & region.raised(step) & free.lowered(step) {
                total += self.of_push(from, axis, false);
            }
            for from in boxes & region.lowered(step) & free.raised(step) {
                total += self.of_push(from, axis, true);
            }
        }
        total
    }
}
