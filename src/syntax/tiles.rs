//! From the characters of a board to the board, or to its faults. The same for every container.

use std::mem::discriminant;

use super::containers::letter_of;
use super::eight::Eight;
use super::{Fault, FaultKind, Notation, Places, Span, variants};
use crate::board::{Board, Square, SquareSet, Squares, Tile};

const WORD_BITS: usize = u64::BITS as usize;

/// The board, unless it has faults; those are added to `faults`.
pub(super) fn board(
    text: &str,
    places: &Places,
    notation: Notation,
    faults: &mut Vec<Fault>,
) -> Option<Board> {
    let width = places.widths().max().unwrap_or(0);
    let mut floor = SquareSet::new(width, places.height());
    let mut pieces = Pieces::new(notation);
    for row in 0..places.height() {
        let words = floor.row_mut(row);
        match places.row_bytes(row) {
            Some(span) => pieces.read_bytes(row, text.as_bytes(), span, words),
            None => {
                let letters = places.cells_of(row).map(|cell| letter_of(&text[cell]));
                pieces.read_letters(row, letters, words);
            }
        }
        walls_to_floor(words, width);
    }
    let known = faults.len();
    if notation == Notation::Sbt {
        ragged_rows(places, width, faults);
    }
    pieces.report(places, faults);
    if let Some(variant) = variants::recognise(text, places, notation, &faults[known..]) {
        faults.truncate(known);
        faults.push(variant);
    }
    let Pieces { players, boxes, targets, .. } = pieces;
    (faults.len() == known).then(|| Board::new(floor, players[0], boxes, targets))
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
    notation: Notation,
    players: Squares,
    boxes: Squares,
    targets: Squares,
    unknown: Vec<(Square, char)>,
}

impl Pieces {
    fn new(notation: Notation) -> Self {
        let none = Squares::new;
        Self { notation, players: none(), boxes: none(), targets: none(), unknown: Vec::new() }
    }

    /// Walls and floor are told eight at a time, and only the rare pieces one by one.
    fn read_bytes(&mut self, row: usize, bytes: &[u8], span: Span, walls: &mut [u64]) {
        let [floor, other_floor] = if self.notation == Notation::Sbt { *b".." } else { *b" -" };
        for column in (0..span.len()).step_by(Eight::LEN) {
            let eight = Eight::at(bytes, span.start + column, span.end);
            let wall = eight.equal_to(b'#');
            walls[column / WORD_BITS] |= wall.bits() << (column % WORD_BITS);
            for offset in
                eight.other_than(wall | eight.equal_to(floor) | eight.equal_to(other_floor))
            {
                self.add(
                    Square::new(row, column + offset),
                    bytes[span.start + column + offset].into(),
                );
            }
        }
    }

    fn read_letters(&mut self, row: usize, letters: impl Iterator<Item = char>, walls: &mut [u64]) {
        for (column, letter) in letters.enumerate() {
            if letter == '#' {
                walls[column / WORD_BITS] |= 1 << (column % WORD_BITS);
            } else {
                self.add(Square::new(row, column), letter);
            }
        }
    }

    /// A look-alike is counted as its tile, so that one slip gives one fault.
    fn add(&mut self, square: Square, letter: char) {
        let tile = self.notation.tile(letter).unwrap_or_else(|| {
            self.unknown.push((square, letter));
            self.notation.resembled_tile(letter).unwrap_or(Tile::Floor)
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

    fn report(&self, places: &Places, faults: &mut Vec<Fault>) {
        // Run-length code makes many squares of one character, which is reported once.
        let mut report = |span: Span, kind| {
            let repeats = |last: &Fault| {
                discriminant(&last.kind) == discriminant(&kind) && last.span.start >= span.start
            };
            if !faults.last().is_some_and(repeats) {
                faults.push(Fault::new(span, kind));
            }
        };
        for &(square, found) in &self.unknown {
            let meant = self.notation.resembled_tile(found).or(self.notation.shifted_tile(found));
            report(places.span_of(square), FaultKind::UnknownTile { found, meant });
        }
        for &extra in self.players.iter().skip(1) {
            let first = places.span_of(self.players[0]);
            report(places.span_of(extra), FaultKind::ExtraPlayer { first });
        }
        let (boxes, targets) = (self.boxes.len(), self.targets.len());
        if self.players.is_empty() {
            report(places.first_row(), FaultKind::MissingPlayer);
        }
        if boxes == 0 {
            report(places.first_row(), FaultKind::MissingBox);
        }
        if targets == 0 {
            report(places.first_row(), FaultKind::MissingTarget);
        }
        if boxes != targets && boxes > 0 && targets > 0 {
            report(places.first_row(), FaultKind::CountMismatch { boxes, targets });
        }
    }
}

/// Reports the rows whose width is not the commonest. In a tie, the earliest row's counts.
fn ragged_rows(places: &Places, widest: usize, faults: &mut Vec<Fault>) {
    if places.widths().all(|width| width == widest) {
        return;
    }
    let mut counts = vec![0; widest + 1];
    places.widths().for_each(|width| counts[width] += 1);
    let commonest = places.widths().min_by_key(|&width| std::cmp::Reverse(counts[width]));
    let expected = commonest.unwrap_or(widest);
    for (row, width) in places.widths().enumerate().filter(|&(_, width)| width != expected) {
        faults.push(Fault::new(places.row_span(row), FaultKind::RaggedRow { width, expected }));
    }
}
