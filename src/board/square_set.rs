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

    /// The squares of a grid that pass a test.
    pub fn of(width: usize, height: usize, is_member: impl Fn(Square) -> bool) -> Self {
        let mut set = Self::new(width, height);
        set.extend(Square::grid(width, height).filter(|&square| is_member(square)));
        set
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

    pub fn without(&self, squares: &[Square]) -> Self {
        let mut rest = self.clone();
        squares.iter().for_each(|&square| rest.remove(square));
        rest
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride()..][..self.stride()]
    }

    /// A row's words. The bits past the last column must stay clear.
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The squares in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        let mut words = self.words.iter();
        let mut row = 0;
        let mut next_column = 0;
        let mut bits = 0u64;
        std::iter::from_fn(move || {
            while bits == 0 {
                bits = *words.next()?;
                if next_column >= self.width() {
                    row += 1;
                    next_column = 0;
                }
                next_column += WORD_BITS;
            }
            let column = next_column - WORD_BITS + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Square::new(row, column))
        })
    }

    /// Whether a square of the set lies at the edge of the grid.
    pub fn touches_edge(&self) -> bool {
        self.iter().any(|square| self.is_at_edge(square))
    }

    pub fn is_at_edge(&self, square: Square) -> bool {
        square.neighbours().iter().any(|&next| !self.is_on_grid(next))
    }

    /// The part of a board's floor that lies outside the level. It is joined to the edge, and to
    /// none of the pieces.
    pub fn outside(&self, pieces: impl IntoIterator<Item = Square>) -> Self {
        let inside = self.connected_to(pieces);
        self.connected_to(self.iter().filter(|&at| self.is_at_edge(at) && !inside.contains(at)))
    }

    /// The part of the set that steps within it reach from any of the seeds.
    pub fn connected_to(&self, seeds: impl IntoIterator<Item = Square>) -> Self {
        self.flood_until(seeds, None)
    }

    /// Floods as [`Self::connected_to`] does, but stops early if it gets to the goal.
    pub fn flood_until(
        &self,
        seeds: impl IntoIterator<Item = Square>,
        goal: Option<Square>,
    ) -> Self {
        let (goal_word, goal_bit) = goal.map_or((0, 0), |goal| self.locate(goal));
        let mut reached = Self::new(self.width(), self.height());
        let stride = self.stride();
        let seeds = seeds.into_iter().filter(|&seed| self.is_on_grid(seed));
        let mut pending = Vec::with_capacity(self.height());
        pending.extend(seeds.map(|seed| self.locate(seed)));
        while let Some((word, seeds)) = pending.pop() {
            let runs = runs_through(seeds, self.words[word] & !reached.words[word]);
            reached.words[word] |= runs;
            if word == goal_word && runs & goal_bit != 0 {
                break;
            }
            let mut spread = |word: usize, bits: u64| {
                if self.words.get(word).is_some_and(|open| bits & open & !reached.words[word] != 0)
                {
                    pending.push((word, bits));
                }
            };
            // The row on the goal's side goes on top of the stack.
            let toward_goal = if goal_word < word { stride.wrapping_neg() } else { stride };
            spread(word.wrapping_sub(toward_goal), runs);
            spread(word.wrapping_add(toward_goal), runs);
            if stride > 1 && word % stride > 0 {
                spread(word - 1, runs << (WORD_BITS - 1));
            }
            if stride > 1 && (word + 1) % stride > 0 {
                spread(word + 1, runs >> (WORD_BITS - 1));
            }
        }
        reached
    }

    fn stride(&self) -> usize {
        self.width().div_ceil(WORD_BITS)
    }

    fn locate(&self, square: Square) -> (usize, u64) {
        let row = usize::from(square.row);
        let column = usize::from(square.column);
        (row * self.stride() + column / WORD_BITS, 1 << (column % WORD_BITS))
    }
}

/// The runs of set bits in `open` that hold a seed.
fn runs_through(seeds: u64, mut open: u64) -> u64 {
    // A carry ripples from each seed to the top of its run; doubling shifts then fill it downward.
    let seeds = seeds & open;
    let mut runs = (open & !open.wrapping_add(seeds)) | seeds;
    for shift in [1, 2, 4, 8, 16, 32] {
        runs |= open & (runs >> shift);
        open &= open >> shift;
    }
    runs
}

impl Extend<Square> for SquareSet {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        for square in squares {
            self.insert(square);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::board::naive::scattered;

    #[test]
    fn a_flood_with_a_goal_gets_there_or_else_is_whole() {
        let rng = &mut fastrand::Rng::with_seed(2);
        for width in [5, 64, 150].repeat(40) {
            let board = scattered(rng, width, 8, 0.3, 1);
            let goal = board.targets()[0];
            let whole = board.floor().connected_to([board.player()]);
            let part = board.floor().flood_until([board.player()], Some(goal));
            assert!(part.iter().all(|square| whole.contains(square)));
            assert!(part.contains(goal) || part == whole, "{board:?}");
        }
    }

    #[test]
    fn a_flood_by_words_reaches_what_single_steps_reach() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for width in [1, 5, 63, 64, 65, 128, 150].repeat(20) {
            let walls = rng.f64() * 0.45;
            let board = scattered(rng, width, 6, walls, 2);
            let mut reached = BTreeSet::new();
            let mut pending = board.boxes().to_vec();
            while let Some(square) = pending.pop() {
                if board.floor().contains(square) && reached.insert(square) {
                    pending.extend(square.neighbours());
                }
            }
            let flooded = board.floor().connected_to(board.boxes().iter().copied());
            assert_eq!(flooded.count(), reached.len());
            assert!(flooded.iter().eq(reached), "{board:?}");
        }
    }
}
