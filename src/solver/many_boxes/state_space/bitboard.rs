//! A set of cells that fits in a few registers.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

/// The number of a square in a [`CellGrid`](super::CellGrid).
pub type Cell = usize;

/// A set of cells below `64 * N`.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub struct Bitboard<const N: usize>([u64; N]);

impl<const N: usize> Bitboard<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const CAPACITY: usize = 64 * N;

    pub fn only(cell: Cell) -> Self {
        Self::EMPTY.with(cell)
    }

    /// Whether the cell is in the set. A cell out of range never is.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 != 0)
    }

    #[inline]
    pub fn with(self, cell: Cell) -> Self {
        self.change_word(cell, |word, bit| word | bit)
    }

    #[inline]
    pub fn without(self, cell: Cell) -> Self {
        self.change_word(cell, |word, bit| word & !bit)
    }

    #[inline]
    fn change_word(mut self, cell: Cell, change: impl Fn(u64, u64) -> u64) -> Self {
        if N <= 8 {
            // Indexing would take the words out of their registers, and stall on reading them back.
            let bit = |index| select_unpredictable(index == cell / 64, 1 << (cell % 64), 0);
            return Self(std::array::from_fn(|index| change(self.0[index], bit(index))));
        }
        self.0[cell / 64] = change(self.0[cell / 64], 1 << (cell % 64));
        self
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<Cell> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(index * 64 + self.0[index].trailing_zeros() as usize)
    }

    /// Adds a number from 1 to 63 to every cell.
    #[inline(always)]
    pub fn raised(self, by: usize) -> Self {
        Self(std::array::from_fn(|index| self.raised_word(index, by)))
    }

    /// Takes a number from 1 to 63 from every cell.
    #[inline(always)]
    pub fn lowered(self, by: usize) -> Self {
        Self(std::array::from_fn(|index| self.lowered_word(index, by)))
    }

    #[inline(always)]
    fn raised_word(&self, index: usize, by: usize) -> u64 {
        self.0[index] << by | if index > 0 { self.0[index - 1] >> (64 - by) } else { 0 }
    }

    #[inline(always)]
    fn lowered_word(&self, index: usize, by: usize) -> u64 {
        self.0[index] >> by | if index + 1 < N { self.0[index + 1] << (64 - by) } else { 0 }
    }

    /// The cells of `open` that steps of 1 or `stride` reach from these, which lie in it.
    pub fn flood(mut self, open: Self, stride: usize) -> Self {
        // Words before `index` are finished until the word after them gains a cell.
        let mut index = 0;
        while index < N {
            let along = self.raised_word(index, 1) | self.lowered_word(index, 1);
            let across = self.raised_word(index, stride) | self.lowered_word(index, stride);
            let known = self.0[index];
            let open = open.0[index];
            let seeds = (known | along | across) & open;
            if seeds != known {
                self.0[index] = flood_word(seeds, open, stride);
                if index > 0 {
                    index -= 1;
                    continue;
                }
            }
            index += 1;
        }
        self
    }

    /// The set folded into one word. A subset's signature lies within this one.
    #[inline]
    pub fn signature(&self) -> u64 {
        self.0.iter().fold(0, |signature, word| signature | word)
    }

    /// A hash of the set and one more number, whose high bits are the best mixed.
    #[inline]
    pub fn hash_with(&self, seed: usize) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * u128::from(ODD);
            (product >> 64) as u64 ^ product as u64
        };
        self.0.iter().fold((seed as u64).wrapping_mul(ODD), mix).wrapping_mul(ODD)
    }
}

#[inline(always)]
fn flood_word(mut cells: u64, open: u64, stride: usize) -> u64 {
    let open_2 = open & open >> 1;
    let open_4 = open & open >> 1 & open >> 2 & open >> 3;
    loop {
        // The carry of an addition runs from each cell to the end of its line.
        cells |= open & !open.wrapping_add(cells);
        cells |= open & cells >> 1;
        cells |= open_2 & cells >> 2;
        cells |= open_4 & cells >> 4;
        let grown = cells | (open & (cells << stride | cells >> stride | cells >> 1));
        if grown == cells {
            return cells;
        }
        cells = grown;
    }
}

/// Written out, since comparing arrays calls `memcmp`.
impl<const N: usize> PartialEq for Bitboard<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

macro_rules! word_by_word {
    ($trait:ident $method:ident $(, $assign_trait:ident $assign:ident)?: $combine:expr) => {
        impl<const N: usize> $trait for Bitboard<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|i| $combine(self.0[i], other.0[i])))
            }
        }

        $(impl<const N: usize> $assign_trait for Bitboard<N> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = $trait::$method(*self, other);
            }
        })?
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign: u64::bitand);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign: u64::bitor);
word_by_word!(BitXor bitxor: u64::bitxor);
word_by_word!(Sub sub, SubAssign sub_assign: |a: u64, b: u64| a & !b);

impl<const N: usize> FromIterator<Cell> for Bitboard<N> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const N: usize> IntoIterator for Bitboard<N> {
    type Item = Cell;
    type IntoIter = Cells<N>;

    #[inline]
    fn into_iter(self) -> Cells<N> {
        Cells { bits: self, index: 0, rest: self.0[0] }
    }
}

/// The cells of a set, lowest first.
pub struct Cells<const N: usize> {
    bits: Bitboard<N>,
    index: usize,
    rest: u64,
}

impl<const N: usize> Iterator for Cells<N> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.rest == 0 {
            self.index += 1;
            self.rest = *self.bits.0.get(self.index)?;
        }
        let cell = self.index * 64 + self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(cell)
    }
}
