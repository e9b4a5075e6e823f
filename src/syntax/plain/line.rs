//! What each line is, judged by itself.

use crate::syntax::census::Census;
use crate::syntax::legend::Legend;
use crate::syntax::lines::{is_blank, trim};
use crate::syntax::marks::{Marks, has_word, is_tile};
use crate::syntax::span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Comment,
    /// All the lines from `Comment:` to `Comment-End:`.
    CommentBlock,
    Field,
    /// A line such as `# 7`, `#7 *`, `-- 7 --` or `P.S.`
    Heading,
    Words,
    /// Tiles or run-length code, perhaps with slips.
    Row,
    /// Nothing but XSB floor, as in `-----`: a row only inside a board.
    Floor,
    /// Too few tiles for a row, and no word.
    Scrawl,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub start: usize,
    /// The end comes before the line break.
    pub end: usize,
    /// The line without the blanks round it, and for a row without its remark.
    pub content: &'a str,
    pub kind: Kind,
    /// The marks are those of the content.
    pub marks: Marks,
}

impl<'a> Line<'a> {
    /// `kind_of` is given the line, the line without its remark, and the marks of the latter.
    pub fn new(
        text: &'a str,
        span: Span,
        file_legend: Legend,
        kind_of: impl FnOnce(&str, &str, Marks) -> Kind,
    ) -> Self {
        let whole = trim(&text[span.clone()]);
        let row = without_remark(whole);
        let marks = Marks::of_text(file_legend, row);
        let kind = if whole.is_empty() { Kind::Blank } else { kind_of(whole, row, marks) };
        let (content, marks) = match kind {
            Kind::Row | Kind::Floor => (row, marks),
            _ => (whole, marks | Marks::of_text(file_legend, &whole[row.len()..])),
        };
        Self { start: span.start, end: span.end, content, kind, marks }
    }

    pub fn width(&self) -> usize {
        self.content.chars().count()
    }

    pub fn has_pieces_of_a_level(&self, legend: Legend) -> bool {
        self.content.chars().filter_map(|letter| legend.tile(letter)).collect::<Census>().is_level()
    }

    /// The number of characters that are no tiles of the legend.
    pub fn slips(&self, legend: Legend) -> usize {
        self.content.chars().filter(|&letter| legend.tile(letter).is_none()).count()
    }
}

/// What a comment says.
pub fn comment(line: &str) -> Option<&str> {
    let is_comment = [";", "；", "::", "//"].iter().any(|sign| line.starts_with(sign));
    is_comment.then(|| trim(line.trim_start_matches([';', '；', ':', '/'])))
}

/// The key and the value of `Key: value`.
pub fn field(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_start_matches(|c: char| c.is_alphabetic() || " -_'/".contains(c));
    let key = line[..line.len() - rest.len()].trim_ascii_end();
    let value = rest.strip_prefix([':', '：'])?;
    key.starts_with(char::is_alphabetic).then(|| (key, trim(value)))
}

/// A line without the `; …` or `// …` after it. A `;` among tiles is a slip and stays.
pub fn without_remark(line: &str) -> &str {
    let is_remark = |&start: &usize| {
        let (row, rest) = line.split_at(start);
        let Some(remark) = rest.strip_prefix(';') else { return rest.starts_with("//") };
        let stands_apart = row.ends_with(is_blank) && !remark.is_empty() && !remark.ends_with('#');
        stands_apart || !remark.chars().all(is_tile)
    };
    let start = memchr::memchr2_iter(b';', b'/', line.as_bytes()).find(is_remark);
    start.map_or(line, |start| line[..start].trim_end_matches(is_blank))
}

pub fn is_heading(line: &str) -> bool {
    is_number(line) || is_framed(line) || is_abbreviation(line)
}

/// Whether the line is like `#7`, `#7 *` or `Pt. #2 (3)`.
fn is_number(line: &str) -> bool {
    let Some((before, after)) = line.split_once('#') else { return false };
    let rest = after.trim_start_matches(char::is_numeric);
    let goes_on_as_row = rest != "."
        && rest.starts_with(|c: char| c.is_ascii_punctuation() && is_tile(c))
        || rest.contains(['#', '|']);
    rest.len() < after.len() && !goes_on_as_row && !before.contains([':', '|'])
}

/// Whether the line is like `## Easy`, `### 1 ###`, `--- 1 ---` or `*** 1 ***`.
fn is_framed(line: &str) -> bool {
    let Some(sign) = line.chars().next().filter(|&sign| "#-_*+".contains(sign)) else {
        return false;
    };
    let label = line.trim_matches(sign);
    let is_set_off = match (sign, line.ends_with(sign)) {
        ('-', true) => true,
        (_, true) => label.starts_with(' ') && label.ends_with(' '),
        (_, false) => sign == '#' && label.starts_with(' '),
    };
    let starts_as_label =
        label.trim_start().starts_with(|c: char| c.is_alphanumeric() && !is_tile(c));
    is_set_off && (starts_as_label || has_word(label)) && !label.contains(['#', '|', '@', '$'])
}

/// Whether the line is like `P.S.` or `S.O.S.`, but not `S.B.T.`
fn is_abbreviation(line: &str) -> bool {
    let (pairs, rest) = line.as_bytes().as_chunks();
    pairs.iter().all(|&[letter, dot]| letter.is_ascii_uppercase() && dot == b'.')
        && pairs.iter().any(|[letter, _]| !b"SBT".contains(letter))
        && rest.is_empty()
}
