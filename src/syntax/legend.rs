//! Which character or word stands for which tile.

use std::fmt;
use std::hash::{Hash, Hasher};

use parking_lot::Mutex;

use super::escapes::{Escapes, letter_of};
use super::look_alikes::resembled;
use super::stand_in::StandIn;
use crate::board::{Board, Tile};

/// The characters that a board is written in, and the words that a game may have for tiles.
#[derive(Clone, Copy)]
pub struct Legend(&'static Table);

struct Table {
    name: &'static str,
    /// The letters of each of [`Tile::ALL`]. The first is the one that is written.
    spellings: [&'static str; 7],
    /// The tiles that are not one character, in order. Their letters are [stand-ins](StandIn).
    words: &'static [(String, Tile)],
    ascii_tiles: [Option<Tile>; 128],
    /// Each byte's class for [`Legend::classify`]: bit 0 for a wall, and bit 32 for what is neither
    /// wall nor floor.
    classes: [u64; 256],
}

static SBT: Table = Table::new("S/B/T", ["#", ".", "S", "B", "T", "*", "+"]);
static XSB: Table = Table::new("XSB", ["#", " -_", "@p", "$b", ".", "*B", "+P"]);

impl Table {
    const fn new(name: &'static str, spellings: [&'static str; 7]) -> Self {
        let mut table =
            Self { name, spellings, words: &[], ascii_tiles: [None; 128], classes: [1 << 32; 256] };
        let mut index = 0;
        while index < spellings.len() {
            let mut letters = spellings[index].as_bytes();
            while let [letter, rest @ ..] = letters {
                if letter.is_ascii() {
                    table.ascii_tiles[*letter as usize] = Some(Tile::ALL[index]);
                    table.classes[*letter as usize] = match Tile::ALL[index] {
                        Tile::Wall => 1,
                        Tile::Floor => 0,
                        _ => 1 << 32,
                    };
                }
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

    /// There are stand-ins for this many tiles, each with all its flips in a map.
    pub const MOST_TILES: usize = 4096;

    /// A game's own tile set: the spellings of each of [`Tile::ALL`], of which only the last two
    /// may have none. No spelling stands for two tiles.
    ///
    /// Each different legend is kept for good, so that a legend stays as cheap as a pointer.
    pub fn declared(tiles: &[Vec<String>; 7]) -> Self {
        static DECLARED: Mutex<Vec<&Table>> = Mutex::new(Vec::new());
        let spelled = tiles.iter().zip(Tile::ALL);
        let mut words: Vec<(String, Tile)> = spelled
            .flat_map(|(spellings, tile)| spellings.iter().map(move |word| (word.clone(), tile)))
            .filter(|(word, _)| word.parse::<char>().is_err())
            .collect();
        words.sort_by(|one, other| one.0.cmp(&other.0));
        let letter = |spelling: &String| stand_in(&words, spelling).or(spelling.chars().next());
        let letters =
            tiles.each_ref().map(|tile| String::from_iter(tile.iter().filter_map(letter)));
        let mut declared = DECLARED.lock();
        let is_same = |table: &&Table| table.spellings == letters && table.words == words;
        Self(declared.iter().copied().find(is_same).unwrap_or_else(|| {
            let table = Table::new("this project's", letters.map(|letters| &*letters.leak()));
            *declared.push_mut(Box::leak(Box::new(Table { words: words.leak(), ..table })))
        }))
    }

    /// The same tiles with further spellings, except for those that are taken.
    pub(super) fn with_variants(self, variants: impl Fn(&str) -> Vec<String>) -> Self {
        Self::declared(&Tile::ALL.map(|tile| {
            let letters = self.spellings(tile).chars();
            let own: Vec<String> = letters.filter_map(|letter| self.written(letter)).collect();
            let more = own.iter().flat_map(|spelling| variants(spelling));
            let more = more.filter(|variant| self.tile(self.letter_of(variant)).is_none());
            own.iter().cloned().chain(more).collect()
        }))
    }

    /// Whether some tile is not one character. The tiles of a row then stand apart.
    pub fn has_words(self) -> bool {
        !self.0.words.is_empty()
    }

    pub(super) fn is_word(self, text: &str) -> bool {
        stand_in(self.0.words, text).is_some()
    }

    /// The letter for the text of one square. An empty one counts as a space, unless it is a word.
    pub(super) fn letter_of(self, square: &str) -> char {
        if square.is_empty() && !self.is_word(square) {
            return ' ';
        }
        if !self.has_words() {
            return letter_of(square);
        }
        let character = || square.parse().or_else(|_| Escapes::Backslash.undo(square).parse()).ok();
        stand_in(self.0.words, square)
            .or_else(|| character().filter(|&letter| StandIn::of(letter).is_none()))
            .unwrap_or(StandIn::Unknown.letter())
    }

    /// The text for a letter. A stand-in has none unless it is for a word of the legend.
    pub(super) fn written(self, letter: char) -> Option<String> {
        match StandIn::of(letter).filter(|_| self.has_words()) {
            None => Some(letter.into()),
            Some(StandIn::Word(index)) => Some(self.0.words.get(index)?.0.clone()),
            Some(_) => None,
        }
    }

    /// What is written for a tile.
    pub fn spelling(self, tile: Tile) -> String {
        self.written(self.letter(tile)).unwrap_or_default()
    }

    /// Whether the legend is a game's own. All boards of its files have it, so nothing is left to
    /// guess.
    #[inline]
    pub fn is_declared(self) -> bool {
        self != Self::SBT && self != Self::XSB
    }

    /// All the letters that stand for a tile.
    pub(super) fn spellings(self, tile: Tile) -> &'static str {
        self.0.spellings[tile as usize]
    }

    /// The letter that is written for a tile, or U+FFFD if the legend lacks one.
    pub fn letter(self, tile: Tile) -> char {
        self.spellings(tile).chars().next().unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// The board as a line of letters for each row.
    pub fn rows(self, board: &Board) -> Vec<String> {
        board.draw(|square| self.letter(board.tile(square)))
    }

    /// The floor to write where a space would be lost: at the edges, and in run-length code.
    pub(super) fn visible_floor(self) -> Option<char> {
        self.spellings(Tile::Floor).chars().find(|&letter| letter != ' ')
    }

    #[inline]
    pub fn tile(self, letter: char) -> Option<Tile> {
        match self.0.ascii_tiles.get(letter as usize) {
            Some(&tile) => tile,
            None => self.tile_beyond_ascii(letter),
        }
    }

    fn tile_beyond_ascii(self, letter: char) -> Option<Tile> {
        match StandIn::of(letter).filter(|_| self.has_words()) {
            None => Tile::ALL.into_iter().find(|&tile| self.spellings(tile).contains(letter)),
            Some(StandIn::Tile(tile)) => Some(tile),
            Some(StandIn::Word(index)) => Some(self.0.words.get(index)?.1),
            Some(StandIn::Unknown) => None,
        }
    }

    /// Whether the text is one tile, be it a character or a word.
    pub(super) fn is_tile(self, text: &str) -> bool {
        self.is_word(text)
            || text.is_empty() && self.pads_rows()
            || text.parse().is_ok_and(|letter| self.tile(letter).is_some())
    }

    pub(super) fn is_wall(self, letter: char) -> bool {
        self.tile(letter) == Some(Tile::Wall)
    }

    /// Whether a row could be taken for a number, and a list of numbers for a row.
    pub(super) fn has_digits(self) -> bool {
        ('0'..='9').any(|digit| self.tile(digit).is_some())
            || self.0.words.iter().any(|(word, _)| is_number(word))
    }

    /// A bit for each wall among up to 32 letters, and one for each that is neither wall nor floor.
    /// It takes no branch, which makes it the quick way through a row.
    #[inline]
    pub(super) fn classify(self, letters: &[u8]) -> (u32, u32) {
        let add = |bits: u64, &letter: &u8| 2 * bits + self.0.classes[usize::from(letter)];
        // Four at a time, since the loop costs as much as the look-ups.
        let (fours, rest) = letters.as_chunks::<4>();
        let add_four = |bits, four: &[u8; 4]| 16 * bits + four.iter().rfold(0, add);
        let bits = fours.iter().rfold(rest.iter().rfold(0, add), add_four);
        (bits as u32, (bits >> 32) as u32)
    }

    /// Whether rows may differ in length, as they must where floor at their end cannot be seen.
    pub fn pads_rows(self) -> bool {
        self.tile(' ') == Some(Tile::Floor)
    }

    /// Whether spaces after a row's last visible tile are squares, as they are to the game that loads it.
    pub(super) fn counts_trailing_spaces(self) -> bool {
        self.is_declared() && self.pads_rows()
    }

    /// The tile that a look-alike, or a letter of another legend, stands for.
    pub(super) fn resembled_tile(self, found: char) -> Option<Tile> {
        let others: &[Self] = if self.is_declared() { &[] } else { &[Self::SBT, Self::XSB] };
        let mut legends = [&self].into_iter().chain(others);
        self.tile(found).or_else(|| legends.find_map(|legend| legend.tile(resembled(found))))
    }

    /// The tile that a digit's key gives with Shift.
    pub(super) fn shifted_tile(self, digit: char) -> Option<Tile> {
        let keys = [('2', '@'), ('3', '#'), ('4', '$'), ('8', '*')];
        self.tile(keys.into_iter().find(|&(key, _)| key == digit)?.1)
    }
}

fn stand_in(words: &[(String, Tile)], text: &str) -> Option<char> {
    let index = words.binary_search_by(|(word, _)| word.as_str().cmp(text)).ok()?;
    Some(StandIn::Word(index).letter())
}

pub(super) fn is_number(word: &str) -> bool {
    word.strip_prefix('-').unwrap_or(word).starts_with(|digit: char| digit.is_ascii_digit())
}

impl PartialEq for Legend {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Legend {}

impl Hash for Legend {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self.0, hasher);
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
