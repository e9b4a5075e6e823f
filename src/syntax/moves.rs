//! Moves as files store them: in LURD or by the compass, perhaps in run-length code.

use thiserror::Error;

use super::form_error::BadCode;
use super::lines::is_blank;
use super::marks::has_word;
use super::run_length::RunLengthCode;
use super::span::Span;
use crate::board::{Direction, Symmetry};

/// Code may stand for this many moves for each byte, so that replay is linear in the text.
const MAX_MOVES_PER_BYTE: u64 = 1024;
const MAX_MOVES: u64 = 64 << 20;

/// Words of l, u, r and d are no longer than `Uluru`.
const LONGEST_WORD: usize = 5;
/// With a slip or two, or by the compass, moves spell longer ones: `Rudduck`, `Newness`.
const LONGEST_NAME: usize = 12;

/// A saved game has this sign at the point that it has been played to.
const CURRENT_POSITION: char = '*';

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum BadMove {
    #[error("'{}' is none of the moves l, u, r and d", .0.escape_debug())]
    Letter(char),
    #[error("this run-length code is broken: {0}")]
    Code(BadCode),
    #[error("this run-length code stands for too many moves to replay")]
    TooLong,
}

/// The letters for left, up, right and down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Alphabet([char; 4]);

impl Alphabet {
    pub const LURD: Self = Self(['l', 'u', 'r', 'd']);
    const COMPASS: Self = Self(['w', 'n', 'e', 's']);

    /// The alphabet that most of the letters are from.
    pub fn of(moves: &str) -> Self {
        let is_compass = Self::COMPASS.count(moves).0 > Self::LURD.count(moves).0;
        if is_compass { Self::COMPASS } else { Self::LURD }
    }

    /// Whether the text is moves, with at most one slip for so many of them.
    pub fn spells(self, text: &str, moves_per_slip: usize) -> bool {
        let (moves, slips) = self.count(text);
        moves > 0 && moves >= slips.saturating_mul(moves_per_slip)
    }

    /// The numbers of moves, and of characters that have no place among moves.
    fn count(self, text: &str) -> (usize, usize) {
        // A game that is played backwards has its jumps in brackets.
        let is_sign =
            |letter| is_code_sign(letter) || letter == CURRENT_POSITION || "[]{}".contains(letter);
        let letters = letters(text).filter(|&(_, letter)| !is_sign(letter));
        letters.fold((0, 0), |(moves, slips), (_, letter)| match self.direction(letter) {
            Some(_) => (moves + 1, slips),
            None => (moves, slips + 1),
        })
    }

    fn direction(self, letter: char) -> Option<Direction> {
        let turns = self.0.iter().position(|&known| known == letter.to_ascii_lowercase())?;
        Some(Direction::from_turns(turns))
    }
}

/// Whether a line is moves, perhaps with slips. Many words are nearly compass moves, so those
/// may have none.
pub(super) fn are_moves(line: &str) -> bool {
    Alphabet::LURD.spells(line, 5) || Alphabet::COMPASS.spells(line, usize::MAX)
}

/// Whether a word can only be moves: `duRR` or `lrlrlr`, but not `Dull`.
pub(super) fn is_no_word(word: &str) -> bool {
    let has_push = word.chars().skip(1).any(char::is_uppercase);
    Alphabet::LURD.spells(word, usize::MAX) && (has_push || word.len() > LONGEST_WORD)
}

/// Whether moves could as well be a name or a few words, as `Rudd`, `Wes` and `dull` could.
pub(super) fn could_be_words(moves: &str) -> bool {
    let could_be_word = |word: &str| {
        let is_name = word.starts_with(char::is_uppercase);
        let longest = if is_name { LONGEST_NAME } else { LONGEST_WORD };
        word.len() <= longest && !word.chars().skip(1).any(|c| c.is_uppercase() || c.is_numeric())
    };
    has_word(moves) && moves.split_whitespace().all(could_be_word)
}

/// The letters of some moves, without blanks, remarks, and the punctuation of moves that are
/// written in pieces.
pub(super) fn letters(moves: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    let mut in_remark = false;
    moves.char_indices().filter(move |&(at, letter)| {
        in_remark = (in_remark || letter == ';') && !matches!(letter, '\n' | '\r');
        let is_escaped = moves[..at].ends_with('\\');
        !in_remark && !is_escaped && !is_blank(letter) && !"\\\"'`,+.".contains(letter)
    })
}

fn is_code_sign(letter: char) -> bool {
    matches!(letter, '0'..='9' | '(' | ')')
}

/// The moves of a span, each with the letter that stands for it.
pub fn directions(
    text: &str,
    span: Span,
) -> impl Iterator<Item = (Span, Result<Direction, BadMove>)> {
    let start = span.start;
    let moves = &text[span.clone()];
    let letters = letters(moves).filter(|&(_, letter)| letter != CURRENT_POSITION);
    let letters = letters.map(move |(offset, letter)| (start + offset, letter));
    let (plain, coded, broken) = match moves.contains(is_code_sign).then(|| letters.clone()) {
        None => (Some(letters), None, None),
        Some(letters) => match parse(letters, span) {
            Ok(code) => (None, Some(code.expand()), None),
            Err((span, cause)) => (None, None, Some((span, Err(cause)))),
        },
    };
    let alphabet = Alphabet::of(moves);
    let letters = plain.into_iter().flatten().chain(coded.into_iter().flatten());
    broken.into_iter().chain(letters.map(move |(at, letter)| {
        (at..at + letter.len_utf8(), alphabet.direction(letter).ok_or(BadMove::Letter(letter)))
    }))
}

fn parse(
    letters: impl Iterator<Item = (usize, char)>,
    span: Span,
) -> Result<RunLengthCode, (Span, BadMove)> {
    let code =
        RunLengthCode::parse(letters).map_err(|(span, cause)| (span, BadMove::Code(cause)))?;
    let size = code.size();
    let most = MAX_MOVES.min(span.len() as u64 * MAX_MOVES_PER_BYTE);
    if size.width.max(1).saturating_mul(size.height()) > most {
        return Err((span, BadMove::TooLong));
    }
    Ok(code)
}

/// The moves for a board that is turned.
pub(super) fn turned(moves: &str, symmetry: Symmetry) -> String {
    respelled(moves, |alphabet, direction| alphabet.0[symmetry.direction(direction) as usize])
}

/// The moves in LURD, on one line.
pub(super) fn in_lurd(moves: &str) -> String {
    let moves = respelled(moves, |_, direction| Alphabet::LURD.0[direction as usize]);
    letters(&moves).map(|(_, letter)| letter).collect()
}

/// Changes the letters one for one, which keeps their case, counts, groups and line breaks.
fn respelled(moves: &str, letter_for: impl Fn(Alphabet, Direction) -> char) -> String {
    let alphabet = Alphabet::of(moves);
    let mut respelled = moves.to_owned();
    for (at, old) in letters(moves) {
        let Some(direction) = alphabet.direction(old) else { continue };
        let new = letter_for(alphabet, direction);
        let new = if old.is_uppercase() { new.to_ascii_uppercase() } else { new };
        respelled.replace_range(at..=at, new.encode_utf8(&mut [0; 4]));
    }
    respelled
}
