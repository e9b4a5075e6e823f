//! What the eight squares around a box tell by themselves.

use crate::board::{Direction, Directions};

/// A bit for each wall around a box, clockwise from its left, so a side is at twice its number.
#[derive(Clone, Copy)]
pub struct Ring(u8);

/// The turns that need no detour, by ring and by the push that the player stands ready for.
static NEARBY_TURNS: [[Directions; 4]; 256] = {
    let mut table = [[Directions::NONE; 4]; 256];
    let mut entry = 0;
    while entry < 4 * 256 {
        let ring = Ring((entry / 4) as u8);
        let ready = Direction::from_turns(entry);
        table[entry / 4][entry % 4] = Directions::from_flags([
            ring.has_clear_way(ready, Direction::Left),
            ring.has_clear_way(ready, Direction::Up),
            ring.has_clear_way(ready, Direction::Right),
            ring.has_clear_way(ready, Direction::Down),
        ]);
        entry += 1;
    }
    table
};

impl Ring {
    pub fn from_walls(clockwise: [bool; 8]) -> Self {
        Self(clockwise.into_iter().rev().fold(0, |bits, wall| bits << 1 | u8::from(wall)))
    }

    /// The pushes that have floor ahead of the box and behind it.
    pub fn pushes_with_space(self) -> Directions {
        let across = self.0 & 0b0001_0001 == 0;
        let along = self.0 & 0b0100_0100 == 0;
        Directions::from_flags([across, along, across, along])
    }

    /// The pushes that a player who stands ready for one can get ready for, keeping to the ring.
    pub fn nearby_turns(self, ready: Direction) -> Directions {
        NEARBY_TURNS[usize::from(self.0)][ready as usize]
    }

    /// The walls on each of the two ways round, from behind one push to behind another.
    pub const fn walls_either_way(self, one: Direction, other: Direction) -> [Self; 2] {
        const fn before_player(push: Direction) -> u8 {
            (1 << (2 * push.opposite() as u8)) - 1
        }
        let between = before_player(one) ^ before_player(other);
        [Self(self.0 & between), Self(self.0 & !between)]
    }

    /// The place of the first wall in each unbroken stretch of them.
    pub fn arc_starts(self) -> impl Iterator<Item = usize> {
        let mut starts = self.0 & !self.0.rotate_left(1);
        std::iter::from_fn(move || {
            let place = (starts != 0).then(|| starts.trailing_zeros() as usize)?;
            starts &= starts - 1;
            Some(place)
        })
    }

    const fn has_clear_way(self, one: Direction, other: Direction) -> bool {
        matches!(self.walls_either_way(one, other), [Self(0), _] | [_, Self(0)])
    }
}
