//! A set of squares, one bit each.

use super::Square;

const WORD_BITS: usize = u64::BITS as usize;

/// Squares of one grid. Each row starts a new word, whose lowest bit is the first column.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SquareSet {
    width: u16,
    height: u16,
    words: Vec<u64>,
}

impl SquareSet {
    pub fn new(width: usize, height: usize) -> Self {
        let words = vec![0; width.div_ceil(WORD_BITS) * height];
        Self { width: width as u16, height: height as u16, words }
    }

    pub fn width(&self) -> usize {
        self.width.into()
    }

    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Whether the square is in the set. A square off the grid never is.
    pub fn contains(&self, square: Square) -> bool {
        let (word, bit) = self.locate(square);
        self.is_on_grid(square) && self.words[word] & bit != 0
    }

    pub fn is_on_grid(&self, square: Square) -> bool {
        square.row < self.height && square.column < self.width
    }

    /// Adds a square of the grid, and tells whether it is new.
    pub fn insert(&mut self, square: Square) -> bool {
        debug_assert!(self.is_on_grid(square));
        let (word, bit) = self.locate(square);
        let is_new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        is_new
    }

    pub fn remove(&mut self, square: Square) {
        debug_assert!(self.is_on_grid(square));
        let (word, bit) = self.locate(square);
        self.words[word] &= !bit;
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride()..][..self.stride()]
    }

    /// A row's words. The bits past the last column must stay clear.
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    /// The squares in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        let stride = self.stride();
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let (row, first_column) = (index / stride, index % stride * WORD_BITS);
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| Square::new(row, first_column + rest.trailing_zeros() as usize))
        })
    }

    /// The part of the set that steps within it reach from any of the seeds.
    pub fn connected_to(&self, seeds: impl IntoIterator<Item = Square>) -> Self {
        let mut reached = Self::new(self.width(), self.height());
        let mut pending: Vec<Square> = Vec::new();
        let mut visit = |square, pending: &mut Vec<Square>| {
            if self.contains(square) && reached.insert(square) {
                pending.push(square);
            }
        };
        seeds.into_iter().for_each(|seed| visit(seed, &mut pending));
        while let Some(square) = pending.pop() {
            square.neighbours().into_iter().for_each(|next| visit(next, &mut pending));
        }
        reached
    }

    fn stride(&self) -> usize {
        self.width().div_ceil(WORD_BITS)
    }

    fn locate(&self, square: Square) -> (usize, u64) {
        let (row, column) = (usize::from(square.row), usize::from(square.column));
        (row * self.stride() + column / WORD_BITS, 1 << (column % WORD_BITS))
    }
}

impl Extend<Square> for SquareSet {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        for square in squares {
            self.insert(square);
        }
    }
}
