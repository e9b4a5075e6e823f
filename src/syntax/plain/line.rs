//! What each line is, judged by itself.

use super::spaced::is_spaced;
use crate::syntax::legend::Legend;
use crate::syntax::lines::{is_blank, line_end, line_spans, next_line_start, trim};
use crate::syntax::marks::{Marks, has_word, is_tile};
use crate::syntax::span::{Span, span_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Comment,
    /// All the lines from `Comment:` to `Comment-End:`.
    CommentBlock,
    Field,
    /// `# 7`, `#7 *`, `-- 7 --` or `P.S.`
    Heading,
    Words,
    /// Tiles or run-length code, perhaps with slips.
    Row,
    /// Nothing but XSB floor, as in `-----`: a row only inside a board.
    Floor,
    /// Too few tiles for a row, and no word.
    Scrawl,
}

/// Sorts a line by the first test that holds. `row` is the line without its remark.
fn kind(line: &str, row: &str, marks: Marks) -> Kind {
    match line {
        "" => Kind::Blank,
        _ if comment(line).is_some() => Kind::Comment,
        _ if is_heading(row) => Kind::Heading,
        _ if is_floor(row, marks) => Kind::Floor,
        _ if is_sbt_with_one_slip(row) => Kind::Row,
        _ if field(line).is_some() => Kind::Field,
        _ if has_word(row) => Kind::Words,
        _ if is_mostly_tiles(row, marks) || is_run_length_code(row, marks) => Kind::Row,
        _ => Kind::Scrawl,
    }
}

/// The same under a declared legend, where a row may spell a word or a number.
fn declared_kind(line: &str, row: &str, marks: Marks, legend: Legend) -> Kind {
    let has_few_slips = || {
        let slips = row.chars().filter(|&letter| legend.tile(letter).is_none()).count();
        4 * slips < row.chars().count() && marks.any(Marks::WALL | Marks::DOT)
    };
    let is_list = marks.any(Marks::LITERAL) && row.contains([']', '}', ')']);
    match line {
        "" => Kind::Blank,
        _ if marks.only(Marks::XSB_FLOOR) && !row.is_empty() => Kind::Floor,
        _ if marks.only(Marks::TILE) && !row.is_empty() => Kind::Row,
        _ if comment(line).is_some() => Kind::Comment,
        _ if field(line).is_some() => Kind::Field,
        _ if is_spaced(row, legend) && !is_list => Kind::Row,
        _ if is_heading(row) => Kind::Heading,
        _ if has_few_slips() && !marks.any(Marks::LITERAL) && !row.ends_with(',') => Kind::Row,
        _ if has_word(row) => Kind::Words,
        _ => Kind::Scrawl,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub start: usize,
    /// Before the line end.
    pub end: usize,
    /// Without the blanks round it, and for a row without its remark.
    pub content: &'a str,
    pub kind: Kind,
    /// Of the content.
    pub marks: Marks,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, span: Span, file_legend: Legend) -> Self {
        let whole = trim(&text[span.clone()]);
        let row = without_remark(whole);
        let marks = Marks::of_text(file_legend, row);
        let kind = if file_legend.is_declared() {
            declared_kind(whole, row, marks, file_legend)
        } else {
            kind(whole, row, marks)
        };
        let (content, marks) = match kind {
            Kind::Row | Kind::Floor => (row, marks),
            _ => (whole, marks | Marks::of_text(file_legend, &whole[row.len()..])),
        };
        Self { start: span.start, end: span.end, content, kind, marks }
    }

    pub fn width(&self) -> usize {
        self.content.chars().count()
    }

    /// The number of characters that are no tiles of the legend.
    pub fn slips(&self, legend: Legend) -> usize {
        self.content.chars().filter(|&letter| legend.tile(letter).is_none()).count()
    }
}

pub struct Lines<'a> {
    text: &'a str,
    file_legend: Legend,
    next: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, span: Span, file_legend: Legend) -> Self {
        Self { text: &text[..span.end], file_legend, next: span.start }
    }

    /// Goes on after the line that ends at `end`.
    pub fn resume_after(&mut self, end: usize) {
        self.next = next_line_start(self.text, end);
    }

    /// The line, if it is plainly a row or blank. Most lines are, so they skip the table.
    #[inline(always)]
    fn plain_row(&self, Span { start, end }: Span) -> Option<Line<'a>> {
        let mut content = &self.text[start..end];
        let mut marks: Marks = content.bytes().map(Marks::of_byte).collect();
        let is_plain = marks.any(Marks::WALL) || !marks.any(Marks::XSB_VOTE | Marks::XSB_FLOOR);
        if !is_plain || !marks.only(Marks::TILE) || self.file_legend.is_declared() {
            return None;
        }
        if marks.any(Marks::SPACE) {
            content = content.trim_ascii();
            marks = if content.as_bytes().contains(&b' ') {
                marks
            } else {
                marks.without(Marks::SPACE)
            };
        }
        Some(Line {
            start,
            end,
            content,
            kind: if start == end { Kind::Blank } else { Kind::Row },
            marks,
        })
    }

    fn any_line(&self, span: Span) -> Line<'a> {
        // A byte order mark, as joined files have before any line, is no indentation.
        let unmarked = self.text[span].trim_start_matches('\u{feff}');
        let line = Line::new(self.text, span_in(self.text, unmarked), self.file_legend);
        match self.end_of_comment_block(&line) {
            Some(end) => Line { end, kind: Kind::CommentBlock, ..line },
            None => line,
        }
    }

    /// A `Comment:` that is not closed before the next one is an ordinary field.
    fn end_of_comment_block(&self, line: &Line) -> Option<usize> {
        let starts = |line: &str, word: &str| {
            line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let opens = |line: &str| {
            starts(line, "comment")
                && field(line).is_some_and(|(key, _)| key.len() == "comment".len())
        };
        let closes = |line: &str| starts(line, "comment-end") || starts(line, "comment_end");
        opens(line.content).then_some(())?;
        // `Comment: easy` may be all there is, so it hides no board in a later paragraph.
        let (is_one_line, mut is_set_off) = (!line.content.ends_with([':', '：']), false);
        for span in line_spans(self.text, line.end..self.text.len()).skip(1) {
            let content = trim(&self.text[span.clone()]);
            is_set_off |= content.is_empty();
            let is_row = || Line::new(self.text, span.clone(), self.file_legend).kind == Kind::Row;
            if opens(content) || is_one_line && is_set_off && is_row() {
                break;
            } else if closes(content) {
                return Some(span.end);
            }
        }
        None
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Line<'a>> {
        let span =
            (self.next < self.text.len()).then(|| self.next..line_end(self.text, self.next))?;
        let line = self.plain_row(span.clone()).unwrap_or_else(|| self.any_line(span));
        self.resume_after(line.end);
        Some(line)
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

/// `-----`, or `5-|` in run-length code.
fn is_floor(row: &str, marks: Marks) -> bool {
    marks.only(Marks::XSB_FLOOR | Marks::DIGIT | Marks::BAR)
        && row.trim_end_matches('|').ends_with(is_tile)
}

fn is_heading(line: &str) -> bool {
    is_number(line) || is_framed(line) || is_abbreviation(line)
}

/// `#7`, `#7 *` or `Pt. #2 (3)`.
fn is_number(line: &str) -> bool {
    let Some((before, after)) = line.split_once('#') else { return false };
    let rest = after.trim_start_matches(char::is_numeric);
    let goes_on_as_row = rest != "."
        && rest.starts_with(|c: char| c.is_ascii_punctuation() && is_tile(c))
        || rest.contains(['#', '|']);
    rest.len() < after.len() && !goes_on_as_row && !before.contains([':', '|'])
}

/// `## Easy`, `### 1 ###`, `--- 1 ---` or `*** 1 ***`.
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

/// `P.S.` or `S.O.S.`, but not `S.B.T.`
fn is_abbreviation(line: &str) -> bool {
    let (pairs, rest) = line.as_bytes().as_chunks();
    pairs.iter().all(|&[letter, dot]| letter.is_ascii_uppercase() && dot == b'.')
        && pairs.iter().any(|[letter, _]| !b"SBT".contains(letter))
        && rest.is_empty()
}

/// As in `SBA.T` or `T:..#`, which would otherwise hold a word or a key.
fn is_sbt_with_one_slip(row: &str) -> bool {
    let mut slips = row.chars().filter(|&letter| Legend::SBT.tile(letter).is_none());
    slips.nth(1).is_none() && row.chars().count() > 4 && row.contains(['.', '#'])
}

fn is_mostly_tiles(row: &str, marks: Marks) -> bool {
    let is_walled = row.starts_with('#') || row.ends_with('#');
    let has_one_slip = row.chars().filter(|&letter| !is_tile(letter)).count() == 1;
    let weight = |letter: char| match letter {
        // With no wall to go by, these tiles are likelier to be from a title: `B-1`, `Pt. 2`.
        ' ' | '-' | '_' | 'p' | 'P' | 'b' | 's' | 't' if !marks.any(Marks::WALL) => -1,
        ' ' => i64::from(is_walled && has_one_slip),
        '0'..='9' | '|' | '(' | ')' if marks.any(Marks::BAR) && marks.any(Marks::WALL) => 0,
        _ if is_tile(letter) => 1,
        _ => -1,
    };
    marks.only(Marks::TILE) || row.chars().map(weight).sum::<i64>() > 0
}

/// Code for rows that start and end with a wall, or that a `|` ends.
fn is_run_length_code(row: &str, marks: Marks) -> bool {
    let is_sign = |c: char| c.is_ascii_digit() || "()|".contains(c);
    let tiles = row.trim_matches(|c| is_sign(c) || Marks::of_char(c).any(Marks::XSB_FLOOR));
    let is_walled = tiles.starts_with('#') && tiles.ends_with('#');
    row.chars().all(|c| is_sign(c) || is_tile(c))
        && !row.ends_with(|c: char| c.is_ascii_digit())
        && (is_walled || marks.any(Marks::BAR) && marks.any(Marks::TILE))
}
