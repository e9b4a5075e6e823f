//! Tells the lists and strings that are boards from a program's others.

use super::list::{Item, cells, is_one_tile, parse, row_follows};
use super::tokens::{Kind, Token, Tokens, is_quote};
use crate::syntax::escapes::letter_of;
use crate::syntax::fault::{BadContainer, Fault};
use crate::syntax::legend::Legend;
use crate::syntax::marks::{Marks, has_word, is_tile};
use crate::syntax::note::mentions;
use crate::syntax::section::{Container, List, Section};
use crate::syntax::span::Span;

/// The string under such a key is text, whatever it holds.
const PROSE_KEYS: [&str; 6] = ["title", "name", "note", "comment", "description", "header"];

/// Under such a key, a string is a board even with one row.
const BOARD_KEYS: [&str; 4] = ["grid", "board", "map", "rows"];

/// Finds the lists of a document, line by line.
pub struct Finder<'a> {
    text: &'a str,
    tie_break: Legend,
    /// No text is tried twice, which keeps the search linear.
    tried_to: usize,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, tie_break: Legend) -> Self {
        Self { text, tie_break, tried_to: 0 }
    }

    /// The next board that starts within a line.
    pub fn next_in(&mut self, line: Span) -> Option<Section> {
        loop {
            let from = self.tried_to.max(line.start);
            let rest = self.text.as_bytes().get(from..line.end)?;
            let Some(skipped) = rest.iter().position(|byte| b"[{(\"'\\".contains(byte)) else {
                self.tried_to = line.end;
                return None;
            };
            let start = from + skipped;
            let found = match rest[skipped] {
                b'\\' => self.rows_outside_quotes(from, start),
                b'"' | b'\'' => self.board_at(start, shape_of_string(self.text, start)),
                _ => self.board_at(start, shape_of_list(self.text, start)),
            };
            if found.is_some() {
                return found;
            }
        }
    }

    /// Rows with `\n` between them that no string holds: a quote is lost, or there is one too many.
    fn rows_outside_quotes(&mut self, from: usize, backslash: usize) -> Option<Section> {
        let text = self.text;
        let start = from + text[from..backslash].trim_end_matches(is_tile).len();
        let is_in_rows = |cell: &Span| {
            matches!(&text[cell.clone()], "\\n" | "\"" | "'")
                || text[cell.clone()].starts_with(is_tile)
        };
        let end =
            cells(text, backslash..text.len()).take_while(is_in_rows).last().map(|last| last.end);
        self.tried_to = end.unwrap_or(text.ceil_char_boundary(backslash + 2));
        let (span, marks) = (start..end?, Marks::of_text(&text[start..end?]));
        let fault = Fault::bad_container(span.clone(), BadContainer::LostQuote);
        (marks.make_a_board() && marks.any(Marks::PLAYER | Marks::BOX))
            .then(|| Section::refused(span, self.tie_break, fault))
    }

    fn board_at(
        &mut self,
        start: usize,
        (shape, tried_to): (Option<List>, usize),
    ) -> Option<Section> {
        self.tried_to = tried_to;
        let (text, shape) = (self.text, shape?);
        let mut tally = Tally::default();
        let list = parse(text, start, shape, |item| tally.add(text, item));
        self.tried_to = self.tried_to.max(list.span.end);
        let written = &text[list.span.clone()];
        let first_row = written.split([']', '}']).next().unwrap_or(written);
        let is_broken_board =
            list.fault.is_some() && [written, first_row].into_iter().any(is_mostly_tiles);
        if !is_broken_board && !tally.is_board(text, start, shape) {
            return None;
        }
        let legend = tally.marks.legend(tally.voters.into_iter(), self.tie_break);
        Some(match list.fault {
            Some(fault) => Section::refused(list.span, legend, fault),
            None => Section::new(list.span, Container::List(shape), legend),
        })
    }
}

/// The sort of list that a bracket opens, and where to look on if there is none.
fn shape_of_list(text: &str, start: usize) -> (Option<List>, usize) {
    let mut tokens = Tokens::new(text, start + 1);
    let Some(first) = tokens.clone().read() else { return (None, text.len()) };
    match first.kind {
        // `{"#": …` is a map.
        Kind::Key if text[start..].starts_with('{') => (None, first.span.start),
        Kind::String if has_rows(text, &first) => (None, first.span.start),
        Kind::String | Kind::Key if text[first.span.clone()].contains(is_quote) => {
            let is_row = end_of_tiles(text, &mut tokens)
                .is_some_and(|end| row_follows(text, List::OfTiles, end));
            (Some(if is_row { List::OfTiles } else { List::OfRows }), start + 1)
        }
        // A list of lists is one board if the first holds tiles; else each may be one.
        Kind::Open => {
            tokens.read();
            (end_of_tiles(text, &mut tokens).map(|_| List::OfTiles), first.span.end - 1)
        }
        _ => (None, first.span.start),
    }
}

/// The same for a quote. Rows side by side are a list that has lost its bracket.
fn shape_of_string(text: &str, start: usize) -> (Option<List>, usize) {
    let is_in_row = text[..start].ends_with(['#', '.', '@', '$']);
    let token = Tokens::new(text, start).next().filter(|_| !is_in_row);
    let Some(string) = token.filter(|token| token.kind != Kind::Other) else {
        return (None, start + 1);
    };
    let (content, end) = (&text[string.content], string.span.end);
    match content {
        _ if string.kind == Kind::Key || is_under(text, start, &PROSE_KEYS) => (None, end),
        _ if text[end..].trim_start_matches(' ').starts_with(['#', '@', '$', '*', '\\'])
            && content.contains('\\') =>
        {
            (None, start + 1)
        }
        _ if content.chars().all(is_tile) && row_follows(text, List::OfRows, end) => {
            (Some(List::OfRows), end)
        }
        _ if content.contains("\\n")
            || is_under(text, start, &BOARD_KEYS) && !has_word(content) =>
        {
            (Some(List::InString), end)
        }
        _ if content.contains(['[', '{', '(']) => (None, start + 1),
        _ => (None, end),
    }
}

/// Whether the value that starts here has a key with one of these words.
fn is_under(text: &str, start: usize, words: &[&str]) -> bool {
    let before = text[..start].trim_end_matches(' ').strip_suffix(':').unwrap_or_default();
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(20))..];
    let key = before.rsplit([',', '{', '\n']).next().unwrap_or_default();
    words.iter().any(|word| mentions(key, word))
}

/// Whether a string is a board or the start of one, rather than a row that ends with `\n`.
fn has_rows(text: &str, string: &Token) -> bool {
    let next = Tokens::new(text, string.span.end).read();
    let is_joined = next.is_some_and(|next| !matches!(next.kind, Kind::Comma | Kind::Close));
    let content = &text[string.content.clone()];
    if is_joined { content } else { content.trim_end_matches("\\n") }.contains("\\n")
}

/// Reads past the next bracket, and gives its end if most strings had one character.
fn end_of_tiles(text: &str, tokens: &mut Tokens) -> Option<usize> {
    let (mut lead, mut others, mut end) = (0, 0, 0);
    while let Some(token) = tokens.read() {
        end = token.span.end;
        match token.kind {
            Kind::String | Kind::Key => {
                lead += if is_one_tile(text, token.content) { 1 } else { -1 }
            }
            Kind::Comma => {}
            Kind::Other if !token.starts_line && (lead > 0 || others < 3) => others += 1,
            _ => break,
        }
    }
    (lead > 0).then_some(end)
}

/// Judges a broken list by its bare text, since some of its strings may have lost their quotes.
fn is_mostly_tiles(list: &str) -> bool {
    let letters =
        list.replace(|c: char| is_quote(c) || c.is_whitespace() || "[]{},".contains(c), "");
    let tiles = letters.matches(is_tile).count();
    let others = letters.chars().count() - tiles;
    !list.starts_with('(') && tiles > 2 * others.max(1) && Marks::of_text(&letters).make_a_board()
}

/// What a list's strings are made of.
#[derive(Default)]
struct Tally {
    strings: usize,
    words: usize,
    rows: usize,
    letters: usize,
    tiles: usize,
    marks: Marks,
    /// The letters that may tell the legend.
    voters: Vec<char>,
}

impl Tally {
    fn add(&mut self, text: &str, item: Item) {
        let Item::Tiles(span) = item else { return self.rows += 1 };
        let string = &text[span.clone()];
        self.strings += 1;
        self.words += usize::from(has_word(string) && !string.contains(['#', '.']));
        for letter in cells(text, span).map(|cell| letter_of(&text[cell])) {
            let marks = Marks::of_char(letter);
            self.letters += 1;
            self.tiles += usize::from(marks.any(Marks::TILE));
            self.marks = self.marks | marks;
            self.voters.extend(
                (!marks.any(Marks::WALL | Marks::DOT | Marks::XSB_FLOOR)).then_some(letter),
            );
        }
    }

    /// Programs are full of short lists of tiles that are no board: `c in ('S', 'B', 'T')`.
    fn is_board(&self, text: &str, start: usize, shape: List) -> bool {
        let is_grid = self.rows >= 2 && self.letters >= 2 * self.rows;
        let is_set = self.letters == self.rows
            && text[..start]
                .trim_end_matches(' ')
                .ends_with(|c: char| c.is_alphanumeric() || c == '(');
        let is_shaped = match shape {
            List::InString if is_grid => self.marks.any(Marks::PLAYER | Marks::BOX),
            List::InString => self.marks.has_player_and_box() && is_under(text, start, &BOARD_KEYS),
            _ => {
                is_grid
                    || self.marks.has_player_and_box() && !is_set && !text[start..].starts_with('(')
            }
        };
        let is_drawn = 2 * self.tiles > self.letters && 2 * self.words < self.strings;
        is_shaped && is_drawn && self.marks.make_a_board()
    }
}
