//! What some text is made of, before it is known to be a board or which legend it has.

use super::legend::Legend;
use super::look_alikes::resembled;
use crate::board::Tile;

/// The sorts of character that some text holds. A look-alike counts as the tile it resembles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u16);

impl Marks {
    pub const WALL: Self = Self(1);
    pub const DOT: Self = Self(1 << 1);
    const STAR: Self = Self(1 << 2);
    const PLUS: Self = Self(1 << 3);
    const S: Self = Self(1 << 4);
    const B: Self = Self(1 << 5);
    const T: Self = Self(1 << 6);
    const XSB_PLAYER: Self = Self(1 << 7);
    const XSB_BOX: Self = Self(1 << 8);
    pub const SPACE: Self = Self(1 << 9);
    const DASH: Self = Self(1 << 10);
    pub const DIGIT: Self = Self(1 << 11);
    pub const BAR: Self = Self(1 << 12);
    /// A bracket or a quote, without which no list or string holds a board.
    pub const LITERAL: Self = Self(1 << 13);
    const OTHER: Self = Self(1 << 14);

    pub const PLAYER: Self = Self(Self::S.0 | Self::PLUS.0 | Self::XSB_PLAYER.0);
    pub const BOX: Self = Self(Self::B.0 | Self::STAR.0 | Self::XSB_BOX.0);
    const SBT_VOTE: Self = Self(Self::S.0 | Self::T.0);
    pub const XSB_VOTE: Self = Self(Self::XSB_PLAYER.0 | Self::XSB_BOX.0);
    pub const XSB_FLOOR: Self = Self(Self::SPACE.0 | Self::DASH.0);
    /// Every tile but XSB floor.
    const SOLID: Self = Self(Self::SPACE.0 - 1);
    pub const TILE: Self = Self(Self::SOLID.0 | Self::XSB_FLOOR.0);

    /// The marks of an ASCII character that is no look-alike.
    #[inline]
    pub fn of_byte(byte: u8) -> Self {
        static TABLE: [Marks; 256] = {
            let mut table = [Marks::OTHER; 256];
            let mut byte = 0;
            while byte < 128 {
                table[byte as usize] = Marks::of_ascii(byte);
                byte += 1;
            }
            table
        };
        TABLE[usize::from(byte)]
    }

    #[inline]
    pub fn of_char(found: char) -> Self {
        u8::try_from(resembled(found)).map_or(Self::OTHER, Self::of_byte)
    }

    /// The marks of a character in a file with this legend. A declared tile counts as it does in
    /// the notation that is most like its legend, and nothing else is a tile there.
    #[inline]
    pub fn of_char_in(file_legend: Legend, found: char) -> Self {
        if !file_legend.is_declared() {
            return Self::of_char(found);
        }
        let notation = if file_legend.pads_rows() { Legend::XSB } else { Legend::SBT };
        match file_legend.resembled_tile(found) {
            Some(Tile::Floor) if file_legend.pads_rows() && found != ' ' => Self::DASH,
            Some(tile) => Self::of_char(notation.letter(tile)),
            None if Self::of_char(found) == Self::LITERAL => Self::LITERAL,
            None => Self::OTHER,
        }
    }

    pub fn of_text(file_legend: Legend, text: &str) -> Self {
        text.chars().map(|found| Self::of_char_in(file_legend, found)).collect()
    }

    const fn of_ascii(byte: u8) -> Self {
        match byte {
            b'#' => Self::WALL,
            b'.' => Self::DOT,
            b'*' => Self::STAR,
            b'+' => Self::PLUS,
            b'S' => Self::S,
            b'B' => Self::B,
            b'T' => Self::T,
            b'@' | b'p' | b'P' => Self::XSB_PLAYER,
            b'$' | b'b' => Self::XSB_BOX,
            b' ' => Self::SPACE,
            b'-' | b'_' => Self::DASH,
            b'0'..=b'9' => Self::DIGIT,
            b'|' => Self::BAR,
            b'[' | b'{' | b'(' | b'"' | b'\'' => Self::LITERAL,
            _ => Self::OTHER,
        }
    }

    pub fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    pub fn only(self, of: Self) -> bool {
        self.0 & !of.0 == 0
    }

    pub fn without(self, these: Self) -> Self {
        Self(self.0 & !these.0)
    }

    pub fn has_player_and_box(self) -> bool {
        self.any(Self::PLAYER) && self.any(Self::BOX)
    }

    /// Whether rows with these marks are a board, rather than a ruler, a banner or a word.
    pub fn make_a_board(self) -> bool {
        let different_tiles = (self.0 & Self::SOLID.0).count_ones();
        different_tiles >= 2 && (self.any(Self::WALL | Self::DOT) || self.has_player_and_box())
    }

    /// The legend that most of a board's letters vote for. `self` holds their marks.
    pub fn legend(self, letters: impl Iterator<Item = char>, file_legend: Legend) -> Legend {
        if file_legend.is_declared() {
            return file_legend;
        }
        let vote = |marks: Self| {
            i64::from(marks.any(Self::SBT_VOTE)) - i64::from(marks.any(Self::XSB_VOTE))
        };
        let is_split = self.any(Self::SBT_VOTE) && self.any(Self::XSB_VOTE);
        match if is_split { letters.map(Self::of_char).map(vote).sum() } else { vote(self) } {
            1.. => Legend::SBT,
            ..0 => Legend::XSB,
            0 if self.any(Self::XSB_FLOOR) => Legend::XSB,
            // In XSB the player's target would have no box to go to it.
            0 if self.any(Self::PLUS) && self.any(Self::B) => Legend::SBT,
            0 => file_legend,
        }
    }
}

impl std::ops::BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Self> for Marks {
    fn from_iter<I: IntoIterator<Item = Self>>(marks: I) -> Self {
        marks.into_iter().fold(Self::default(), |all, more| all | more)
    }
}

pub fn is_tile(character: char) -> bool {
    Marks::of_char(character).any(Marks::TILE)
}

pub fn is_tile_in(file_legend: Legend, character: char) -> bool {
    Marks::of_char_in(file_legend, character).any(Marks::TILE)
}

/// Whether there are three letters in a row, one of them a vowel or not ASCII. No tile is a vowel.
pub fn has_word(line: &str) -> bool {
    let mut letters = 0;
    let mut has_vowel = false;
    line.chars().map(resembled).any(|c| {
        if c.is_alphabetic() {
            letters += 1;
            has_vowel |= !c.is_ascii() || "aeiouy".contains(c.to_ascii_lowercase());
        } else {
            letters = 0;
            has_vowel = false;
        }
        letters >= 3 && has_vowel
    })
}
