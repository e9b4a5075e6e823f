//! Breadth-first search by pulls, from all the solved positions of a room.
//!
//! A position is first met after as many pulls as its best solution has pushes. That holds for every
//! position met, so a search that is cut short still gives exact counts.

use super::room::{Frame, Room};
use crate::solver::{Bitboard, Cell};

/// The words of bitboard in one search. More positions than this are seldom worth their time.
const MOST_WORDS: usize = 100_000;
const LEAST_POSITIONS: usize = 100;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Position<const N: usize> {
    pub boxes: Bitboard<N>,
    /// Where the player can walk.
    pub region: Bitboard<N>,
    parent: u32,
}

/// The position of a room that makes the best level.
#[derive(Clone, Copy, Default)]
pub struct Start {
    pub pushes: usize,
    /// The pushes, times the share of the boxes that are off target. A box that starts at home is
    /// often never moved.
    pub merit: f64,
    index: u32,
}

/// It keeps its tables from one room to the next.
pub struct Pulls<const N: usize> {
    positions: Vec<Position<N>>,
    /// Open addressing by the boxes. A slot holds a position's index plus one, or 0.
    slots: Vec<u32>,
    used_slots: Vec<u32>,
    most_positions: usize,
}

impl<const N: usize> Pulls<N> {
    pub fn new(memory: usize) -> Self {
        let bytes_each = size_of::<Position<N>>() + 5 * size_of::<u32>();
        let most_positions = (MOST_WORDS / N).min(memory / bytes_each).max(LEAST_POSITIONS);
        Self {
            positions: Vec::with_capacity(most_positions),
            slots: vec![0; (2 * most_positions).next_power_of_two()],
            used_slots: Vec::with_capacity(most_positions),
            most_positions,
        }
    }

    /// The positions that the last search met.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Of the positions within so many pushes of a solved one, that with the most merit.
    pub fn best_start(&mut self, frame: &Frame<N>, room: Room<N>, most_pushes: usize) -> Start {
        self.used_slots.drain(..).for_each(|slot| self.slots[slot as usize] = 0);
        self.positions.clear();
        let Room { floor, targets } = room;
        for player in frame.beside(targets) & (floor - targets) {
            self.add(frame, floor, targets, player, NO_PARENT);
        }
        let mut best = Start::default();
        let mut most = 0;
        let mut layer = 0..self.len();
        let mut pushes = 0;
        while !layer.is_empty() {
            for index in layer.clone() {
                let weight = pushes * (self.positions[index].boxes - targets).len();
                if weight > most {
                    let merit = weight as f64 / targets.len() as f64;
                    (best, most) = (Start { pushes, merit, index: index as u32 }, weight);
                }
                if pushes < most_pushes && self.len() < self.most_positions {
                    self.pull_from(frame, floor, index);
                }
            }
            (layer, pushes) = (layer.end..self.len(), pushes + 1);
        }
        best
    }

    /// The positions from a start of the last search to a solved one.
    pub fn way_from(&self, start: Start) -> impl Iterator<Item = Position<N>> {
        let at = |index: u32| self.positions.get(index as usize).copied();
        std::iter::successors(at(start.index), move |position| at(position.parent))
    }

    /// The squares that boxes stand on along that way.
    pub fn track_from(&self, start: Start) -> Bitboard<N> {
        self.way_from(start).fold(Bitboard::EMPTY, |track, position| track | position.boxes)
    }

    #[inline]
    fn pull_from(&mut self, frame: &Frame<N>, floor: Bitboard<N>, index: usize) {
        let (Position { boxes, region, .. }, parent) = (self.positions[index], index as u32);
        // A pull needs two squares in a line that the player can walk to.
        for step in [1, frame.stride] {
            for at in boxes & (region & region.lowered(step)).lowered(step) {
                self.add(frame, floor, boxes.without(at).with(at + step), at + 2 * step, parent);
            }
            for at in boxes & (region & region.raised(step)).raised(step) {
                self.add(frame, floor, boxes.without(at).with(at - step), at - 2 * step, parent);
            }
        }
    }

    /// Only a new position pays for a flood.
    #[inline(always)]
    fn add(
        &mut self,
        frame: &Frame<N>,
        floor: Bitboard<N>,
        boxes: Bitboard<N>,
        player: Cell,
        parent: u32,
    ) {
        let mask = self.slots.len() - 1;
        let mut slot = (boxes.hash_with(0) >> 32) as usize & mask;
        while let Some(index) = self.slots[slot].checked_sub(1) {
            let known = &self.positions[index as usize];
            if known.boxes == boxes && known.region.contains(player) {
                return;
            }
            slot = (slot + 1) & mask;
        }
        if self.len() < self.most_positions {
            let region = Bitboard::only(player).flood(floor - boxes, frame.stride);
            self.positions.push(Position { boxes, region, parent });
            self.slots[slot] = self.len() as u32;
            self.used_slots.push(slot as u32);
        }
    }
}
