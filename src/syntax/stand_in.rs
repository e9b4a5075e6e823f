//! One letter for a square that is not written as one character.
//!
//! Everything that reads or edits a board takes a square for one letter. A tile such as `WALL` or
//! `101` therefore gets a private-use character, which never reaches a file or a message.

use crate::board::Tile;

const FIRST: u32 = 0xF_0000;
const UNKNOWN: usize = Tile::ALL.len();

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StandIn {
    /// What several layers of a map add up to.
    Tile(Tile),
    /// A word that the legend lacks.
    Unknown,
    /// The legend's word with this index.
    Word(usize),
}

impl StandIn {
    pub fn letter(self) -> char {
        let index = match self {
            Self::Tile(tile) => tile as usize,
            Self::Unknown => UNKNOWN,
            Self::Word(index) => UNKNOWN + 1 + index,
        };
        char::from_u32(FIRST + index as u32).expect("a legend's words are limited in number")
    }

    pub fn of(letter: char) -> Option<Self> {
        Some(match u32::from(letter).checked_sub(FIRST)? as usize {
            index @ ..UNKNOWN => Self::Tile(Tile::ALL[index]),
            UNKNOWN => Self::Unknown,
            index => Self::Word(index - UNKNOWN - 1),
        })
    }
}
