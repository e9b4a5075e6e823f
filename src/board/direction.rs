//! The four directions, and sets of them.

use std::ops::{BitAnd, BitOr, Not};

/// Directions, clockwise in the order of LURD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The direction that lies this many quarter turns clockwise from the left.
    pub const fn from_turns(turns: usize) -> Self {
        match turns % 4 {
            0 => Self::Left,
            1 => Self::Up,
            2 => Self::Right,
            _ => Self::Down,
        }
    }

    pub const fn opposite(self) -> Self {
        Self::from_turns(self as usize ^ 2)
    }

    /// The direction of a LURD letter in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'l' => Some(Self::Left),
            'u' => Some(Self::Up),
            'r' => Some(Self::Right),
            'd' => Some(Self::Down),
            _ => None,
        }
    }
}

/// A set in four bits, which lets a search choose its next steps without branching.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    /// Makes the set from a flag for each direction, in the order of LURD.
    pub const fn from_flags([left, up, right, down]: [bool; 4]) -> Self {
        Self(left as u8 | (up as u8) << 1 | (right as u8) << 2 | (down as u8) << 3)
    }

    pub const fn only(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    /// The directions clockwise, with `last` at the end if it is one of them.
    pub fn ending_with(self, last: Direction) -> impl Iterator<Item = Direction> {
        let first = last as usize + 1;
        let mut turned = (self.0 | self.0 << 4) >> first & Self::ALL.0;
        std::iter::from_fn(move || {
            if turned == 0 {
                return None;
            }
            let turns = turned.trailing_zeros() as usize;
            turned &= turned - 1;
            Some(Direction::from_turns(first + turns))
        })
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        self.ending_with(Direction::Down)
    }
}

impl BitAnd for Directions {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Directions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Directions {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}
