//! Run-length code, as boards and solutions use it: `3#` is `###` and `2(#-)` is `#-#-`.

use std::fmt::Write;

use smallvec::SmallVec;

use super::form_error::BadCode;
use super::span::Span;

/// This depth of brackets bounds the work for each expanded character.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, Debug)]
enum Piece {
    Run { count: u64, at: u32, letter: char },
    Open { count: u64 },
    Close,
}

/// Code whose counts and brackets are in order.
pub struct RunLengthCode {
    pieces: Vec<Piece>,
}

impl RunLengthCode {
    /// Parses characters, each with its offset.
    pub fn parse(letters: impl Iterator<Item = (usize, char)>) -> Result<Self, (Span, BadCode)> {
        let mut pieces = Vec::new();
        let mut open: SmallVec<[usize; 4]> = SmallVec::new();
        let mut pending: Option<(Span, u64)> = None;
        for (at, letter) in letters {
            let broken = |cause| Err((at..at + letter.len_utf8(), cause));
            if let Some(digit) = letter.to_digit(10) {
                let (span, count) = pending.get_or_insert((at..at, 0));
                *count = count.saturating_mul(10).saturating_add(digit.into());
                span.end = at + 1;
                if *count == 0 {
                    return broken(BadCode::ZeroCount);
                }
                continue;
            }
            let count = pending.as_ref().map_or(1, |&(_, count)| count);
            pieces.push(match (letter, pending.take(), pieces.last()) {
                ('(', ..) if open.len() == MAX_DEPTH => return broken(BadCode::TooDeep),
                ('(', ..) => {
                    open.push(at);
                    Piece::Open { count }
                }
                (')', Some((span, _)), _) => return Err((span, BadCode::LoneCount)),
                (')', _, Some(Piece::Open { .. })) => return broken(BadCode::EmptyGroup),
                (')', ..) if open.pop().is_none() => return broken(BadCode::LoneBracket),
                (')', ..) => Piece::Close,
                _ => Piece::Run { count, at: at as u32, letter },
            });
        }
        match (pending, open.pop()) {
            (Some((span, _)), _) => Err((span, BadCode::LoneCount)),
            (_, Some(at)) => Err((at..at + 1, BadCode::LoneBracket)),
            _ => Ok(Self { pieces }),
        }
    }

    /// The size of the expansion, without making it. `|` ends a row.
    pub fn size(&self) -> Size {
        let mut outer = Vec::new();
        let mut size = Size::default();
        for &piece in &self.pieces {
            size = match piece {
                Piece::Run { count, letter, .. } => size.then(Size::of(letter).times(count)),
                Piece::Open { count } => {
                    outer.push((size, count));
                    Size::default()
                }
                Piece::Close => {
                    outer.pop().map_or(size, |(before, count)| before.then(size.times(count)))
                }
            };
        }
        size
    }

    /// Each character of the expansion, with the offset where it is written.
    pub fn expand(self) -> impl Iterator<Item = (usize, char)> {
        // For each open group: its first step, and how many more times it is due.
        let mut groups: Vec<(usize, u64)> = Vec::new();
        let mut next = 0;
        let runs = std::iter::from_fn(move || {
            loop {
                let piece = *self.pieces.get(next)?;
                next += 1;
                match piece {
                    Piece::Run { count, at, letter } => return Some((count, at as usize, letter)),
                    Piece::Open { count } => groups.push((next, count - 1)),
                    Piece::Close => {
                        if let (first, due @ 1..) = groups.pop()? {
                            groups.push((first, due - 1));
                            next = first;
                        }
                    }
                }
            }
        });
        runs.flat_map(|(count, at, letter)| (0..count).map(move |_| (at, letter)))
    }
}

/// The rows that a piece of code stands for. The numbers saturate.
#[derive(Clone, Copy, Default)]
pub struct Size {
    row_ends: u64,
    /// The widths before the first row end and after the last.
    head: u64,
    tail: u64,
    pub width: u64,
}

impl Size {
    pub fn height(self) -> u64 {
        self.row_ends.saturating_add(u64::from(self.tail > 0))
    }

    fn of(letter: char) -> Self {
        let width = u64::from(letter != '|');
        Self { row_ends: 1 - width, head: width, tail: width, width }
    }

    fn then(self, next: Self) -> Self {
        let joint = self.tail.saturating_add(next.head);
        Self {
            row_ends: self.row_ends.saturating_add(next.row_ends),
            head: if self.row_ends == 0 { joint } else { self.head },
            tail: if next.row_ends == 0 { joint } else { next.tail },
            width: self.width.max(next.width).max(joint),
        }
    }

    fn times(self, count: u64) -> Self {
        if self.row_ends == 0 {
            let width = self.width.saturating_mul(count);
            return Self { row_ends: 0, head: width, tail: width, width };
        }
        let widths = if count > 1 { self.then(self) } else { self };
        Self { row_ends: self.row_ends.saturating_mul(count), ..widths }
    }
}

/// Writes each run of three or more as a count.
pub fn encode(row: &str) -> String {
    let letters: Vec<char> = row.chars().collect();
    let mut code = String::new();
    for run in letters.chunk_by(|a, b| a == b) {
        match run.len() {
            1 | 2 => code.extend(run),
            count => _ = write!(code, "{count}{}", run[0]),
        }
    }
    code
}

/// Whether rows start with their numbers, which could pass for counts.
pub fn are_numbered<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let split = |row: &'a str| {
        let row = row.trim_start();
        let rest = row.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number: u64 = row[..row.len() - rest.len()].parse().ok()?;
        Some((number, rest.starts_with(char::is_whitespace)))
    };
    let Some(rows) = rows.map(split).collect::<Option<Vec<_>>>() else { return false };
    let count_up = rows.windows(2).all(|pair| pair[1].0.checked_sub(pair[0].0) == Some(1));
    let count_down = rows.windows(2).all(|pair| pair[0].0.checked_sub(pair[1].0) == Some(1));
    rows.len() >= 2 && (count_up || count_down || rows.iter().all(|&(_, is_set_off)| is_set_off))
}
