//! Solutions that are stored with a level, in LURD.

use thiserror::Error;

use super::Span;
use super::fault::BadCode;
use super::line::is_blank;
use super::run_length::Code;
use crate::board::Direction;

/// A solution may stand for this many moves for each byte, so that replay is linear in the text.
const MAX_MOVES_PER_BYTE: u64 = 1024;
const MAX_MOVES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredSolution {
    /// From the first move to the last.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum BadMove {
    #[error("`{}` is no move; a solution is written with l, u, r and d", .0.escape_debug())]
    Letter(char),
    #[error("this run-length code is broken: {0}")]
    Code(BadCode),
    #[error("this run-length code stands for too many moves to replay; shorten the solution")]
    TooLong,
}

impl StoredSolution {
    /// The moves, each with the letter that stands for it. `text` is the section's.
    pub fn moves(&self, text: &str) -> impl Iterator<Item = (Span, Result<Direction, BadMove>)> {
        let start = self.span.start;
        let letters = text[self.span.clone()]
            .char_indices()
            .filter(|&(_, letter)| !is_blank(letter) && letter != CURRENT_POSITION)
            .map(move |(offset, letter)| (start + offset, letter));
        let (plain, coded, broken) = if letters.clone().any(|(_, letter)| is_code_sign(letter)) {
            match self.parse(letters) {
                Ok(code) => (None, Some(code.expand()), None),
                Err((span, cause)) => (None, None, Some((span, Err(cause)))),
            }
        } else {
            (Some(letters), None, None)
        };
        let letters = plain.into_iter().flatten().chain(coded.into_iter().flatten());
        broken.into_iter().chain(letters.map(|(at, letter)| {
            let direction = Direction::from_letter(letter).ok_or(BadMove::Letter(letter));
            (at..at + letter.len_utf8(), direction)
        }))
    }

    fn parse(&self, letters: impl Iterator<Item = (usize, char)>) -> Result<Code, (Span, BadMove)> {
        let code = Code::parse(letters).map_err(|(span, cause)| (span, BadMove::Code(cause)))?;
        let size = code.size();
        let most = MAX_MOVES.min(self.span.len() as u64 * MAX_MOVES_PER_BYTE);
        if size.width.max(1).saturating_mul(size.height()) > most {
            return Err((self.span.clone(), BadMove::TooLong));
        }
        Ok(code)
    }
}

/// Saved games mark with it how far they have been played.
const CURRENT_POSITION: char = '*';

fn is_code_sign(letter: char) -> bool {
    matches!(letter, '0'..='9' | '(' | ')')
}

/// The numbers of LURD letters, and of characters that have no place in a solution.
fn count_moves(text: &str) -> (usize, usize) {
    let is_sign = |c: char| is_code_sign(c) || is_blank(c) || c == CURRENT_POSITION;
    let (moves, letters) = text.chars().filter(|&c| !is_sign(c)).fold((0, 0), |(moves, all), c| {
        (moves + usize::from(Direction::from_letter(c).is_some()), all + 1)
    });
    (moves, letters - moves)
}

/// The value of `Solution:` without what follows its moves, such as `(6/3)` or `# by me`.
pub(super) fn without_aside(value: &str) -> &str {
    let is_aside = |&start: &usize| {
        let word = value[start + 1..].split(' ').next().unwrap_or_default();
        let (moves, others) = count_moves(word);
        word.starts_with(['(', '[', '#']) && (moves == 0 || others > 0)
    };
    let start = value.match_indices(' ').map(|(start, _)| start).find(is_aside);
    start.map_or(value, |start| value[..start].trim_end())
}

/// Whether the value of `Solution:` is moves, perhaps with a slip, rather than a remark.
pub(super) fn is_mostly_moves(value: &str) -> bool {
    let (moves, others) = count_moves(value);
    moves > 0 && moves >= 2 * others && !value.starts_with('[')
}

/// The same for a line by itself, which has to be told from a title as well.
pub(super) fn is_line_of_moves(line: &str) -> bool {
    let (moves, others) = count_moves(line);
    moves > 0 && moves >= 5 * others && !line.starts_with(['[', ';'])
}
