//! Breadth-first search by pulls, from all the solved positions of a room.
//!
//! A position is first met after as many pulls as its best solution has pushes. That holds for every
//! position met, so a search that is cut short still gives exact counts. The pulls that meet it in
//! that layer are its best pushes, backwards, which gives its insight on the way.

use super::appeal::Appeal;
use super::frame::Frame;
use super::room::Room;
use crate::solver::{Bitboard, Cell};

const LEAST_POSITIONS: usize = 100;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Position<const N: usize> {
    pub boxes: Bitboard<N>,
    /// Where the player can walk.
    pub region: Bitboard<N>,
    /// The position after the likeliest of its best pushes.
    parent: u32,
    pushes: u32,
    /// Until its layer is complete, this is the parent's.
    insight: f32,
    appeal_of_best_pushes: u16,
    is_passed_over: bool,
}

/// What is known of a start without any further search.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub pushes: usize,
    /// The first of the [estimate](crate::design::Difficulty)'s measures, in bits.
    pub insight: f32,
    /// A box that starts at home is often never moved.
    pub share_off_target: f32,
}

/// A position of the last search, as the start of a level.
#[derive(Clone, Copy, Default)]
pub struct Start {
    pub traits: Traits,
    pub merit: f64,
    index: u32,
}

/// The search, which keeps its tables from one room to the next.
pub struct Pulls<const N: usize> {
    room: Option<Room<N>>,
    positions: Vec<Position<N>>,
    /// Open addressing by the boxes. A slot holds a position's index plus one, or 0.
    slots: Vec<u32>,
    used_slots: Vec<u32>,
    most_positions: usize,
}

/// One pull, and the push that undoes it.
#[derive(Clone, Copy)]
struct Pull {
    parent: u32,
    appeal: u32,
}

impl<const N: usize> Pulls<N> {
    /// A search stops at `most_words` of bitboard, or when the memory is full.
    pub fn new(most_words: usize, memory: usize) -> Self {
        let bytes_each = size_of::<Position<N>>() + 5 * size_of::<u32>();
        let most_positions = (most_words / N).min(memory / bytes_each).max(LEAST_POSITIONS);
        Self {
            room: None,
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

    /// Finds the positions within so many pushes of a solved one, unless it has just done that.
    pub fn search(&mut self, frame: &Frame<N>, room: Room<N>, most_pushes: usize) {
        if self.room.replace(room) == Some(room) {
            return;
        }
        self.used_slots.drain(..).for_each(|slot| self.slots[slot as usize] = 0);
        self.positions.clear();
        let Room { floor, targets } = room;
        let appeal = Appeal::new(room, frame.stride);
        for player in frame.beside(targets) & (floor - targets) {
            self.add(frame, floor, targets, player, Pull { parent: NO_PARENT, appeal: 0 });
        }
        let mut index = 0;
        while let Some(position) = self.positions.get_mut(index) {
            if position.pushes > 0 {
                let all = appeal.of_position(position.boxes, position.region) as f32;
                position.insight += (all / f32::from(position.appeal_of_best_pushes)).log2();
            }
            if (position.pushes as usize) < most_pushes && self.len() < self.most_positions {
                self.pull_from(frame, floor, &appeal, index);
            }
            index += 1;
        }
    }

    /// The start of the greatest [strength](super::Aim::strength) that has not been passed over.
    pub fn best_start(&self, targets: Bitboard<N>, strength: impl Fn(Traits) -> f32) -> Start {
        let share_of_a_box = (targets.len() as f32).recip();
        let mut best = Start::default();
        let mut most = 0.0;
        for (index, position) in (0..).zip(&self.positions) {
            let traits = Traits {
                pushes: position.pushes as usize,
                insight: position.insight,
                share_off_target: (position.boxes - targets).len() as f32 * share_of_a_box,
            };
            if strength(traits) > most && !position.is_passed_over {
                most = strength(traits);
                best = Start { traits, merit: 0.0, index };
            }
        }
        Start { merit: f64::from(most).sqrt().sqrt(), ..best }
    }

    /// Makes room for the next best start, should the same room be judged again.
    pub fn pass_over(&mut self, start: Start) {
        if let Some(position) = self.positions.get_mut(start.index as usize) {
            position.is_passed_over = true;
        }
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
    fn pull_from(
        &mut self,
        frame: &Frame<N>,
        floor: Bitboard<N>,
        appeal: &Appeal<N>,
        index: usize,
    ) {
        let Position { boxes, region, .. } = self.positions[index];
        let pull = |to, axis, is_backwards| Pull {
            parent: index as u32,
            appeal: appeal.of_push(to, axis, is_backwards),
        };
        // A pull needs two squares in a line that the player can walk to.
        for (axis, step) in [1, frame.stride].into_iter().enumerate() {
            for at in boxes & (region & region.lowered(step)).lowered(step) {
                let pulled = boxes.without(at).with(at + step);
                self.add(frame, floor, pulled, at + 2 * step, pull(at + step, axis, true));
            }
            for at in boxes & (region & region.raised(step)).raised(step) {
                let pulled = boxes.without(at).with(at - step);
                self.add(frame, floor, pulled, at - 2 * step, pull(at - step, axis, false));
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
        Pull { parent, appeal }: Pull,
    ) {
        let (pushes, insight) = match self.positions.get(parent as usize) {
            Some(parent) => (parent.pushes + 1, parent.insight),
            None => (0, 0.0),
        };
        let mask = self.slots.len() - 1;
        let mut slot = (boxes.hash_with(0) >> 32) as usize & mask;
        while let Some(index) = self.slots[slot].checked_sub(1) {
            let known = &mut self.positions[index as usize];
            if known.boxes == boxes && known.region.contains(player) {
                if known.pushes == pushes {
                    known.appeal_of_best_pushes += appeal as u16;
                    if insight < known.insight {
                        known.insight = insight;
                        known.parent = parent;
                    }
                }
                return;
            }
            slot = (slot + 1) & mask;
        }
        if self.len() < self.most_positions {
            self.positions.push(Position {
                boxes,
                region: Bitboard::only(player).flood(floor - boxes, frame.stride),
                parent,
                pushes,
                insight,
                appeal_of_best_pushes: appeal as u16,
                is_passed_over: false,
            });
            self.slots[slot] = self.len() as u32;
            self.used_slots.push(slot as u32);
        }
    }
}
