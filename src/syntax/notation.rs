//! The two ways to write tiles, and the characters that are mistaken for them.

use std::fmt;
use std::path::Path;

use crate::board::Tile;

/// The characters that a board is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// `S` is the player, `B` a box, `T` a target and `.` floor.
    Sbt,
    /// `@` is the player, `$` a box, `.` a target and a space floor.
    Xsb,
}

impl Notation {
    /// The notation of a board in this file whose tiles leave it open.
    pub fn for_file_name(name: &str) -> Self {
        let extension = Path::new(name).extension().unwrap_or_default();
        let is_xsb = ["sok", "xsb", "txt"].iter().any(|xsb| extension.eq_ignore_ascii_case(xsb));
        if is_xsb { Self::Xsb } else { Self::Sbt }
    }

    pub const fn letter(self, tile: Tile) -> char {
        match (self, tile) {
            (_, Tile::Wall) => '#',
            (_, Tile::BoxOnTarget) => '*',
            (_, Tile::PlayerOnTarget) => '+',
            (Self::Sbt, Tile::Floor) => '.',
            (Self::Sbt, Tile::Player) => 'S',
            (Self::Sbt, Tile::Box) => 'B',
            (Self::Sbt, Tile::Target) => 'T',
            (Self::Xsb, Tile::Floor) => ' ',
            (Self::Xsb, Tile::Player) => '@',
            (Self::Xsb, Tile::Box) => '$',
            (Self::Xsb, Tile::Target) => '.',
        }
    }

    #[inline]
    pub const fn tile(self, letter: char) -> Option<Tile> {
        Some(match (self, letter) {
            (_, '#') => Tile::Wall,
            (_, '*') | (Self::Xsb, 'B') => Tile::BoxOnTarget,
            (_, '+') | (Self::Xsb, 'P') => Tile::PlayerOnTarget,
            (Self::Sbt, '.') | (Self::Xsb, ' ' | '-' | '_') => Tile::Floor,
            (Self::Sbt, 'S') | (Self::Xsb, '@' | 'p') => Tile::Player,
            (Self::Sbt, 'B') | (Self::Xsb, '$' | 'b') => Tile::Box,
            (Self::Sbt, 'T') | (Self::Xsb, '.') => Tile::Target,
            _ => return None,
        })
    }

    /// The tile that a look-alike, or a letter of the other notation, stands for.
    pub(super) fn resembled_tile(self, found: char) -> Option<Tile> {
        let letter = resembled(found);
        self.tile(letter).or_else(|| Self::Sbt.tile(letter)).or_else(|| Self::Xsb.tile(letter))
    }

    /// The tile that a digit's key gives with Shift.
    pub(super) fn shifted_tile(self, digit: char) -> Option<Tile> {
        let (_, letter) = [('2', '@'), ('3', '#'), ('4', '$'), ('8', '*')]
            .into_iter()
            .find(|&(key, _)| key == digit)?;
        self.tile(letter)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Sbt => "S/B/T",
            Self::Xsb => "XSB",
        })
    }
}

/// The character that a look-alike resembles. Any other stays as it is.
pub(super) fn resembled(found: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match found {
        's' | 'ｓ' => 'S',
        't' | 'ｔ' | 'Т' | 'Τ' => 'T',
        'В' | 'Β' => 'B',
        '。' | '｡' | '·' | '・' => '.',
        '♯' => '#',
        '￥' => '$',
        '\u{a0}' | '\u{3000}' => ' ',
        '！'..='～' => char::from((found as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => found,
    }
}

/// The sorts of character that some text holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks(u16);

impl Marks {
    pub const WALL: Self = Self(1);
    pub const DOT: Self = Self(1 << 1);
    const STAR: Self = Self(1 << 2);
    pub const PLUS: Self = Self(1 << 3);
    const S: Self = Self(1 << 4);
    pub const B: Self = Self(1 << 5);
    const T: Self = Self(1 << 6);
    const XSB_PLAYER: Self = Self(1 << 7);
    const XSB_BOX: Self = Self(1 << 8);
    pub const SPACE: Self = Self(1 << 9);
    const DASH: Self = Self(1 << 10);
    const DIGIT: Self = Self(1 << 11);
    pub const BAR: Self = Self(1 << 12);
    pub const BRACKET: Self = Self(1 << 13);
    const OTHER: Self = Self(1 << 14);

    pub const PLAYER: Self = Self(Self::S.0 | Self::PLUS.0 | Self::XSB_PLAYER.0);
    pub const BOX: Self = Self(Self::B.0 | Self::STAR.0 | Self::XSB_BOX.0);
    pub const SBT_VOTE: Self = Self(Self::S.0 | Self::T.0);
    pub const XSB_VOTE: Self = Self(Self::XSB_PLAYER.0 | Self::XSB_BOX.0);
    pub const XSB_FLOOR: Self = Self(Self::SPACE.0 | Self::DASH.0);
    /// Every tile but XSB floor.
    pub const SOLID: Self = Self(Self::SPACE.0 - 1);
    pub const TILE: Self = Self(Self::SOLID.0 | Self::XSB_FLOOR.0);
    pub const CODE: Self = Self(Self::DIGIT.0 | Self::BAR.0);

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

    /// A look-alike counts as the tile that it resembles.
    #[inline]
    pub fn of_char(found: char) -> Self {
        match u8::try_from(found) {
            Ok(b's') => Self::S,
            Ok(b't') => Self::T,
            Ok(ascii @ ..0x80) => Self::of_byte(ascii),
            _ => u8::try_from(resembled(found)).map_or(Self::OTHER, Self::of_byte),
        }
    }

    pub fn of_text(text: &str) -> Self {
        text.chars().fold(Self::default(), |all, found| all | Self::of_char(found))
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
            b'[' | b'{' | b'(' => Self::BRACKET,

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

    /// The number of different tiles, XSB floor aside.
    pub fn different_tiles(self) -> u32 {
        (self.0 & Self::SOLID.0).count_ones()
    }
}

impl std::ops::BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
