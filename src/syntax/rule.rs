//! The rule that tells boards from prose. `docs/format.md` states it for users.
//!
//! Its promise: a slip gives an error where it was made, and titles and notes give none.

use super::Notation;
use super::line::{Line, is_blank, trim};
use super::notation::{Marks, resembled};
use super::solution::is_line_of_moves;

/// What a line is, judged by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Row,
    /// Nothing but XSB floor, as in `-----`: a row only inside a board.
    Ruler,
    Comment,
    CommentBlock,
    Field,
    /// A heading, or a line with a word.
    Words,
    /// Too few tiles for a row, and no word.
    Scrawl,
}

impl Kind {
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Row | Self::Ruler)
    }
}

/// Sorts a line that has no blanks round it.
pub(super) fn kind(line: &str) -> Kind {
    if line.is_empty() {
        return Kind::Blank;
    }
    if comment(line).is_some() {
        return Kind::Comment;
    }
    if field(line).is_some() && !is_sbt_with_one_slip(line) {
        return Kind::Field;
    }
    let row = without_remark(line);
    let marks = Marks::of_text(row);
    let drawn = if marks.any(Marks::SOLID) { Kind::Row } else { Kind::Ruler };
    if marks.only(Marks::TILE) || is_sbt_with_one_slip(row) {
        drawn
    } else if has_word(row) || is_heading(row) {
        Kind::Words
    } else if is_mostly_tiles(row) || is_run_length_code(row, marks) {
        drawn
    } else {
        Kind::Scrawl
    }
}

/// Whether a line that is no row by itself is one because of the rows that it touches.
/// A row beside one is also a row between two; otherwise a blank line could turn prose into a row.
pub(super) fn is_row_among<'a>(
    line: &Line,
    above: Option<&Line>,
    below: impl Fn() -> Option<Line<'a>>,
) -> bool {
    if matches!(line.kind, Kind::Blank | Kind::CommentBlock) {
        return false;
    }
    if let Some(start) = leading_row(line) {
        let is_as_wide = |row: &Line| row.width() == start.chars().count();
        let has_pieces = Marks::of_text(start).without(Marks::WALL).different_tiles() >= 2;
        let below = below();
        let is_walled_in = start.starts_with('#') && above.is_some() && below.is_some();
        if above.into_iter().chain(&below).any(is_as_wide) || is_walled_in && has_pieces {
            return true;
        }
    }
    let (tiles, others) = count_tiles(line.content);
    let is_slip = is_one_slip(line, (tiles, others));
    let has_space = line.marks.any(Marks::SPACE);
    let walled_ends = [line.content.starts_with('#'), line.content.ends_with('#')];
    if !is_slip && (above.is_none() || has_space && walled_ends != [true; 2]) {
        return false;
    }
    let below = below();
    let fits = |row: &Line| row.width() == tiles + others;
    let continues_board = is_slip && above.into_iter().chain(&below).any(fits);
    let is_drawn = !has_space && line.marks.any(Marks::WALL | Marks::DOT);
    match (line.kind, above.zip(below.as_ref())) {
        (Kind::Comment, rows) => continues_board && (!has_space || rows.is_some()),
        (kind, _) if continues_board && (is_drawn || kind == Kind::Field) => true,
        (kind, Some((above, below))) => {
            // A title may stand between the last wall of one board and the first of the next.
            let parts_walls = (above.marks | below.marks).only(Marks::WALL);
            let fills_gap =
                fits(above) && fits(below) && !has_space && (is_slip || kind != Kind::Field);
            let is_walled_slip = is_slip && tiles > 2 && walled_ends.contains(&true);
            let is_banner = parts_walls
                && kind == Kind::Words
                && others > 2
                && line.content.starts_with("# ")
                && !line.content.contains(['@', '$']);
            walled_ends == [true; 2] && !is_banner || !parts_walls && (fills_gap || is_walled_slip)
        }
        (_, None) => false,
    }
}

/// Whether a line of prose would be a row if it touched one of the right width.
pub(super) fn could_be_row(line: &Line) -> bool {
    let is_plain_comment = line.kind == Kind::Comment && line.marks.any(Marks::SPACE);
    is_one_slip(line, count_tiles(line.content)) && !is_plain_comment || leading_row(line).is_some()
}

fn is_one_slip(line: &Line, (tiles, others): (usize, usize)) -> bool {
    others == 1 && tiles >= 2 && line.marks.any(Marks::SOLID)
}

/// The tiles before the words in a line such as `#.B.# too easy`, if they could be a row.
fn leading_row<'a>(line: &Line<'a>) -> Option<&'a str> {
    let rest = (line.kind == Kind::Words).then(|| line.content.trim_start_matches(is_tile))?;
    let tiles = &line.content[..line.content.len() - rest.len()];
    // XSB floor is a space too, so such a row goes on to its last wall.
    let walled = tiles.rfind('#').filter(|_| tiles.starts_with('#')).unwrap_or(0);
    let start = tiles[walled..].find(' ').map_or(tiles, |space| &tiles[..walled + space]);
    let marks = Marks::of_text(start);
    let is_row = start.len() >= 3
        && marks.any(Marks::WALL | Marks::DOT)
        && marks.without(Marks::WALL).any(Marks::SOLID);
    is_row.then_some(start)
}

/// Whether adjacent rows with these marks are a board.
pub(super) fn is_board(marks: Marks) -> bool {
    let is_level = marks.any(Marks::PLAYER) && marks.any(Marks::BOX);
    marks.different_tiles() >= 2 && (is_level || marks.any(Marks::WALL | Marks::DOT))
}

/// Whether a board's rows are run-length code. One digit or `|` among plain rows is a slip.
pub(super) fn is_coded<'a>(rows: impl Iterator<Item = &'a str>, notation: Notation) -> bool {
    let (mut height, mut numbered, mut bars) = (0, 0, 0);
    for row in rows {
        height += 1;
        numbered += usize::from(row.bytes().any(|byte| byte.is_ascii_digit()));
        bars += row.matches('|').count();
    }
    let is_slip = height >= 3 && numbered + bars == 1;
    !is_slip && (bars > 0 || notation == Notation::Xsb && numbered * 2 > height)
}

/// Whether a line near an S/B/T board looks like one of its rows, width aside.
pub(super) fn looks_lost(line: &Line) -> bool {
    let is_ruler = line.content.chars().all(|c| " *=~`'\"{}[]()".contains(c));
    let is_label = line.content.chars().any(|c| c.is_numeric() || c.is_whitespace())
        || line.content.chars().all(|c| c.is_alphabetic() && !c.is_ascii())
        || is_line_of_moves(line.content);
    !is_ruler && (line.kind == Kind::Row || line.kind == Kind::Scrawl && !is_label)
}

/// The notation that a board's tiles vote for. `marks` are those of its rows.
pub(super) fn notation<'a>(
    rows: impl Iterator<Item = &'a str>,
    marks: Marks,
    tie_break: Notation,
) -> Notation {
    let lead = if marks.any(Marks::SBT_VOTE) && marks.any(Marks::XSB_VOTE) {
        rows.flat_map(str::chars).map(|letter| vote(Marks::of_char(letter))).sum()
    } else {
        vote(marks)
    };
    elected(lead, marks, tie_break)
}

/// 1 for S/B/T, -1 for XSB.
pub(super) fn vote(marks: Marks) -> i64 {
    i64::from(marks.any(Marks::SBT_VOTE)) - i64::from(marks.any(Marks::XSB_VOTE))
}

/// The notation of a board with this sum of votes.
pub(super) fn elected(lead: i64, marks: Marks, tie_break: Notation) -> Notation {
    match lead {
        1.. => Notation::Sbt,
        ..0 => Notation::Xsb,
        0 if marks.any(Marks::XSB_FLOOR) => Notation::Xsb,
        // In XSB the player's target would have no box to go to it.
        0 if marks.any(Marks::PLUS) && marks.any(Marks::B) => Notation::Sbt,
        0 => tie_break,
    }
}

/// A row without the `; …` or `// …` after it. A `;` among tiles is a slip and stays.
pub(super) fn without_remark(line: &str) -> &str {
    let is_remark = |&start: &usize| {
        let (row, rest) = line.split_at(start);
        let Some(remark) = rest.strip_prefix(';') else { return rest.starts_with("//") };
        let stands_apart = row.ends_with(is_blank) && !remark.is_empty() && !remark.ends_with('#');
        stands_apart || !remark.chars().all(is_tile)
    };
    let start = memchr::memchr2_iter(b';', b'/', line.as_bytes()).find(is_remark);
    start.map_or(line, |start| line[..start].trim_end_matches(is_blank))
}

/// What a comment says.
pub(super) fn comment(line: &str) -> Option<&str> {
    let is_comment = [";", "；", "::", "//"].iter().any(|sign| line.starts_with(sign));
    is_comment.then(|| trim(line.trim_start_matches([';', '；', ':', '/'])))
}

/// The key and the value of `Key: value`, or of a JSON member.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    let name = line.strip_prefix('"').unwrap_or(line);
    let rest = name.trim_start_matches(|c: char| {
        c.is_alphabetic() || matches!(c, ' ' | '-' | '_' | '\'' | '/')
    });
    let key = name[..name.len() - rest.len()].trim_ascii_end();
    let value =
        rest.strip_prefix('"').unwrap_or(rest).trim_ascii_start().strip_prefix([':', '：'])?;
    key.starts_with(char::is_alphabetic).then(|| (key, trim(value)))
}

pub(super) fn opens_comment(line: &str) -> bool {
    starts_with_word(line, "comment")
        && field(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case("comment"))
}

pub(super) fn closes_comment(line: &str) -> bool {
    starts_with_word(line, "comment-end") || starts_with_word(line, "comment_end")
}

pub(super) fn starts_with_word(line: &str, word: &str) -> bool {
    line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

fn is_tile(character: char) -> bool {
    Marks::of_char(character).any(Marks::TILE)
}

/// The numbers of tiles and of other characters.
pub(super) fn count_tiles(text: &str) -> (usize, usize) {
    let count =
        |(tiles, others), c| if is_tile(c) { (tiles + 1, others) } else { (tiles, others + 1) };
    text.chars().fold((0, 0), count)
}

/// The signs of run-length code do not count. Spaces do, beside a wall and a single slip.
fn is_mostly_tiles(row: &str) -> bool {
    let is_walled = (row.starts_with('#') || row.ends_with('#')) && count_tiles(row).1 == 1;
    let is_code = row.contains('|') && row.contains('#');
    let weight = |c: char| match c {
        ' ' => i64::from(is_walled),
        '0'..='9' | '|' | '(' | ')' if is_code => 0,
        _ if is_tile(c) => 1,
        _ => -1,
    };
    row.chars().map(weight).sum::<i64>() > 0
}

/// As in `SBA.T`, which would otherwise hold a word.
fn is_sbt_with_one_slip(row: &str) -> bool {
    let mut slips = row.chars().filter(|&c| Notation::Sbt.tile(c).is_none());
    slips.next().is_some()
        && slips.next().is_none()
        && row.chars().count() > 4
        && row.contains(['.', '#'])
}

/// `# 12`, `#50 (3)`, `## 入门`, `--- 1 ---` or `*** 1 ***`.
fn is_heading(line: &str) -> bool {
    let is_label = |text: &str| text.starts_with(|c: char| c.is_alphanumeric() && !is_tile(c));
    if line.starts_with('#') {
        let rest = line.trim_start_matches('#');
        let is_number = line.len() - rest.len() == 1 && rest.starts_with(char::is_numeric);
        let has_tiles = rest.contains(['#', '.', '@', '$', '*', '+', '|']);
        return (rest.starts_with(' ') || is_number) && is_label(rest.trim_start()) && !has_tiles;
    }
    ['-', '_', '*', '+'].into_iter().any(|sign| {
        let label = line.trim_matches(sign);
        let is_set_off = sign == '-' || label.starts_with(' ');
        let is_framed = line.starts_with(sign) && line.ends_with(sign);
        is_framed && is_set_off && is_label(label.trim_start()) && !label.contains(['#', '|'])
    })
}

/// Three letters in a row, one of them a vowel or not ASCII. No tile is a vowel.
pub(super) fn has_word(line: &str) -> bool {
    let (mut letters, mut has_vowel) = (0, false);
    line.chars().map(resembled).any(|c| {
        if c.is_alphabetic() {
            letters += 1;
            has_vowel |= !c.is_ascii() || "aeiouy".contains(c.to_ascii_lowercase());
        } else {
            (letters, has_vowel) = (0, false);
        }
        letters >= 3 && has_vowel
    })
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
