//! The checks of form, which make a board of a grid. They are the same for every container.

mod causes;

use std::mem::discriminant;

use super::form_error::{FormError, FormErrorKind};
use super::grid::Grid;
use super::legend::Legend;
use super::span::Span;
use crate::board::{Board, Square, SquareSet, Squares, Tile};

const WORD_BITS: usize = u64::BITS as usize;

/// The board, unless it has errors; those are added to `errors`.
pub fn board(text: &str, grid: &Grid, errors: &mut Vec<FormError>) -> Option<Board> {
    let width = grid.width();
    let mut floor = SquareSet::new(width, grid.height());
    let mut pieces = Pieces::new(grid.legend);
    for row in 0..grid.height() {
        let words = floor.row_mut(row);
        match grid.row_bytes(row) {
            Some(span) => pieces.read_bytes(row, &text.as_bytes()[span], words),
            None => pieces.read(row, grid.letters_of(text, row), words),
        }
        walls_to_floor(words, width);
    }
    let mut found = Vec::new();
    if !grid.legend.pads_rows() || grid.may_hide_squares {
        ragged_rows(grid, width, &mut found);
    }
    pieces.report(text, grid, &mut found);
    let Pieces { players, boxes, targets, .. } = pieces;
    let is_open = || floor.connected_to(players.iter().copied()).touches_edge();
    match causes::common_cause(text, grid, &found, is_open) {
        Some(cause) => errors.push(cause),
        None if found.is_empty() => return Some(Board::new(floor, players[0], boxes, targets)),
        None => errors.append(&mut found),
    }
    None
}

/// Flips a row of walls. Padding thus becomes floor.
fn walls_to_floor(words: &mut [u64], width: usize) {
    for (index, word) in words.iter_mut().enumerate() {
        let columns = (width - index * WORD_BITS).min(WORD_BITS);
        *word = !*word & (u64::MAX >> (WORD_BITS - columns));
    }
}

/// Whatever is neither wall nor bare floor.
struct Pieces {
    legend: Legend,
    players: Squares,
    boxes: Squares,
    targets: Squares,
    unknown: Vec<(Square, char)>,
}

impl Pieces {
    fn new(legend: Legend) -> Self {
        let none = Squares::new;
        Self { legend, players: none(), boxes: none(), targets: none(), unknown: Vec::new() }
    }

    fn read(&mut self, row: usize, letters: impl Iterator<Item = char>, walls: &mut [u64]) {
        for (column, letter) in letters.enumerate() {
            match self.legend.tile(letter) {
                Some(Tile::Wall) => walls[column / WORD_BITS] |= 1 << (column % WORD_BITS),
                _ => self.add(Square::new(row, column), letter),
            }
        }
    }

    /// Reads a row of ASCII, in which only the rare pieces are looked at one by one.
    fn read_bytes(&mut self, row: usize, letters: &[u8], walls: &mut [u64]) {
        for (chunk, column) in letters.chunks(32).zip((0..).step_by(32)) {
            let (wall_bits, mut others) = self.legend.classify(chunk);
            walls[column / WORD_BITS] |= u64::from(wall_bits) << (column % WORD_BITS);
            while others != 0 {
                let offset = others.trailing_zeros() as usize;
                self.add(Square::new(row, column + offset), chunk[offset].into());
                others &= others - 1;
            }
        }
    }

    /// A look-alike is counted as its tile, so that one slip gives one error.
    fn add(&mut self, square: Square, letter: char) {
        let tile = self.legend.tile(letter).unwrap_or_else(|| {
            self.unknown.push((square, letter));
            self.legend.resembled_tile(letter).unwrap_or(Tile::Floor)
        });
        if tile.has_player() {
            self.players.push(square);
        }
        if tile.has_box() {
            self.boxes.push(square);
        }
        if tile.has_target() {
            self.targets.push(square);
        }
    }

    fn report(&self, text: &str, grid: &Grid, errors: &mut Vec<FormError>) {
        // Run-length code makes many squares of one character, which is reported once.
        let mut report = |span: Span, kind| {
            let repeats = |last: &FormError| {
                discriminant(&last.kind) == discriminant(&kind) && last.span.start >= span.start
            };
            if !errors.last().is_some_and(repeats) {
                errors.push(FormError::new(span, kind));
            }
        };
        for &(square, found) in self.unknown.iter().filter(|_| !grid.has_set_letters()) {
            let span = grid.span_of(square);
            let meant = self.legend.resembled_tile(found).or(self.legend.shifted_tile(found));
            let kind = match self.legend.written(found) {
                Some(_) => FormErrorKind::UnknownTile { found, meant },
                None => FormErrorKind::UnknownWord(text[span.clone()].into()),
            };
            report(span, kind);
        }
        for &extra in self.players.iter().skip(1) {
            let first = grid.span_of(self.players[0]);
            report(grid.span_of(extra), FormErrorKind::ExtraPlayer { first });
        }
        let boxes = self.boxes.len();
        let targets = self.targets.len();
        if self.players.is_empty() {
            report(grid.first_row(), FormErrorKind::MissingPlayer);
        }
        if boxes == 0 {
            report(grid.first_row(), FormErrorKind::MissingBox);
        }
        if targets == 0 {
            report(grid.first_row(), FormErrorKind::MissingTarget);
        }
        if boxes != targets && boxes > 0 && targets > 0 {
            report(grid.first_row(), FormErrorKind::CountMismatch { boxes, targets });
        }
    }
}

/// Reports the rows whose width is not the commonest. In a tie, the earliest row's counts.
fn ragged_rows(grid: &Grid, widest: usize, errors: &mut Vec<FormError>) {
    if grid.widths().all(|width| width == widest) {
        return;
    }
    let mut counts = vec![0; widest + 1];
    grid.widths().for_each(|width| counts[width] += 1);
    let commonest = grid.widths().min_by_key(|&width| std::cmp::Reverse(counts[width]));
    let expected = commonest.unwrap_or(widest);
    for (row, width) in grid.widths().enumerate().filter(|&(_, width)| width != expected) {
        errors
            .push(FormError::new(grid.row_span(row), FormErrorKind::RaggedRow { width, expected }));
    }
}
