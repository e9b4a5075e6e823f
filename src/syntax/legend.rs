//! Which character stands for which tile, and the characters that are mistaken for them.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::board::Tile;

/// The characters that a board is written in.
#[derive(Clone, Copy)]
pub struct Legend(&'static Table);

struct Table {
    name: &'static str,
    /// The character that is written for each tile.
    letters: [u8; 7],
    tiles: [Option<Tile>; 256],
    /// For [`Legend::sort`]: bit 0 for a wall, and bit 32 for what is neither wall nor floor.
    sorts: [u64; 256],
}

static SBT: Table = Table::new("S/B/T", ["#", ".", "S", "B", "T", "*", "+"]);
static XSB: Table = Table::new("XSB", ["#", " -_", "@p", "$b", ".", "*B", "+P"]);

impl Table {
    /// Takes the characters of each of [`Tile::ALL`], the usual one first.
    const fn new(name: &'static str, spellings: [&str; 7]) -> Self {
        let mut table = Self { name, letters: [0; 7], tiles: [None; 256], sorts: [1 << 32; 256] };
        let mut index = 0;
        while index < spellings.len() {
            let mut letters = spellings[index].as_bytes();
            table.letters[index] = letters[0];
            while let [letter, rest @ ..] = letters {
                table.tiles[*letter as usize] = Some(Tile::ALL[index]);
                table.sorts[*letter as usize] = match Tile::ALL[index] {
                    Tile::Wall => 1,
                    Tile::Floor => 0,
                    _ => 1 << 32,
                };
                letters = rest;
            }
            index += 1;
        }
        table
    }
}

impl Legend {
    pub const SBT: Self = Self(&SBT);
    pub const XSB: Self = Self(&XSB);

    pub fn letter(self, tile: Tile) -> char {
        self.0.letters[tile as usize].into()
    }

    #[inline]
    pub fn tile(self, letter: char) -> Option<Tile> {
        self.0.tiles[usize::from(u8::try_from(letter).ok()?)]
    }

    /// A bit for each wall among up to 32 letters, and one for each that is neither wall nor floor.
    /// It takes no branch, which makes it the quick way through a row.
    #[inline]
    pub(super) fn sort(self, letters: &[u8]) -> (u32, u32) {
        let bits =
            letters.iter().rfold(0, |bits, &letter| 2 * bits + self.0.sorts[usize::from(letter)]);
        (bits as u32, (bits >> 32) as u32)
    }

    /// Whether rows may differ in length, as they must where floor at their end cannot be seen.
    pub fn pads_rows(self) -> bool {
        self.tile(' ') == Some(Tile::Floor)
    }

    /// The tile that a look-alike, or a letter of another legend, stands for.
    pub(super) fn resembled_tile(self, found: char) -> Option<Tile> {
        [self, Self::SBT, Self::XSB].into_iter().find_map(|legend| legend.tile(resembled(found)))
    }

    /// The tile that a digit's key gives with Shift.
    pub(super) fn shifted_tile(self, digit: char) -> Option<Tile> {
        let keys = [('2', '@'), ('3', '#'), ('4', '$'), ('8', '*')];
        self.tile(keys.into_iter().find(|&(key, _)| key == digit)?.1)
    }
}

impl PartialEq for Legend {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Legend {}

impl Hash for Legend {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.letters.hash(hasher);
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name)
    }
}

impl fmt::Debug for Legend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name)
    }
}

/// The character that a look-alike resembles. Any other stays as it is.
pub fn resembled(found: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match found {
        's' | 'ｓ' => 'S',
        't' | 'ｔ' | 'Т' | 'Τ' => 'T',
        'В' | 'Β' => 'B',
        '。' | '｡' | '·' | '・' | '…' => '.',
        '♯' => '#',
        '￥' => '$',
        '\u{a0}' | '\u{3000}' => ' ',
        '！'..='～' => char::from((found as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => found,
    }
}
