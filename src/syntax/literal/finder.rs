//! Tells the lists and strings that are boards from a program's others.

use super::bare::Run;
use super::cells::{cells, is_one_tile};
use super::keys::{BOARD_KEYS, PROSE_KEYS, is_under};
use super::list::{parse, row_follows};
use super::tally::Tally;
use super::tokens::{Kind, Token, Tokens, is_quote};
use crate::syntax::form_error::{BadContainer, FormError};
use crate::syntax::legend::Legend;
use crate::syntax::marks::{Marks, has_word, is_tile_in};
use crate::syntax::section::{Container, List, Section};
use crate::syntax::span::Span;

/// Finds the lists of a document, line by line.
pub struct Finder<'a> {
    text: &'a str,
    file_legend: Legend,
    /// No text is tried twice, which keeps the search linear.
    tried_to: usize,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, file_legend: Legend) -> Self {
        Self { text, file_legend, tried_to: 0 }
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
                b'"' | b'\'' => {
                    self.board_at(start, shape_of_string(self.text, start, self.file_legend))
                }
                _ => self.board_at(start, shape_of_list(self.text, start, self.file_legend)),
            };
            if found.is_some() {
                return found;
            }
        }
    }

    /// Finds rows with `\n` between them that no string holds: a quote is lost, or there is one too
    /// many.
    fn rows_outside_quotes(&mut self, from: usize, backslash: usize) -> Option<Section> {
        let text = self.text;
        let legend = self.file_legend;
        let is_tile = |letter| is_tile_in(legend, letter);
        let start = from + text[from..backslash].trim_end_matches(is_tile).len();
        let is_in_rows = |cell: &Span| {
            matches!(&text[cell.clone()], "\\n" | "\"" | "'")
                || text[cell.clone()].starts_with(is_tile)
        };
        let end =
            cells(text, backslash..text.len()).take_while(is_in_rows).last().map(|last| last.end);
        self.tried_to = end.unwrap_or(text.ceil_char_boundary(backslash + 2));
        let span = start..end?;
        let marks = Marks::of_text(legend, &text[start..end?]);
        let error = FormError::bad_container(span.clone(), BadContainer::LostQuote);
        (marks.make_a_board() && marks.any(Marks::PLAYER | Marks::BOX))
            .then(|| Section::refused(span, legend, error))
    }

    fn board_at(
        &mut self,
        start: usize,
        (shape, tried_to): (Option<List>, usize),
    ) -> Option<Section> {
        self.tried_to = tried_to;
        let text = self.text;
        let shape = shape?;
        let mut tally = Tally::new(self.file_legend, shape);
        let list = parse(text, start, shape, self.file_legend, |item| tally.add(text, item));
        self.tried_to = self.tried_to.max(list.span.end);
        let written = &text[list.span.clone()];
        let first_row = written.split([']', '}']).next().unwrap_or(written);
        let is_broken_board = list.error.is_some()
            && shape != List::OfBareTiles
            && [written, first_row].iter().any(|list| is_mostly_tiles(list, self.file_legend));
        if !is_broken_board && !tally.is_board(text, start) {
            return None;
        }
        let legend = tally.legend();
        Some(match list.error {
            Some(error) => Section::refused(list.span, legend, error),
            None => Section::new(list.span, Container::List(shape), legend),
        })
    }
}

/// The sort of list that a bracket opens, and where to look on if there is none.
fn shape_of_list(text: &str, start: usize, legend: Legend) -> (Option<List>, usize) {
    let mut tokens = Tokens::new(text, start + 1);
    let Some(first) = tokens.clone().read() else { return (None, text.len()) };
    let mut after_run = tokens.clone();
    let run = Run::read(text, &mut after_run, legend);
    match first.kind {
        _ if run.is_rectangle() => (None, text.floor_char_boundary(after_run.offset() - 1)),
        // Rows side by side are a list that has lost its bracket.
        _ if run.bare_row_length() > 3 => {
            let is_row = row_follows(text, List::OfBareTiles, legend, after_run.offset());
            (is_row.then_some(List::OfBareTiles), first.span.start)
        }
        // `{"#": …` is a map.
        Kind::Key if text[start..].starts_with('{') => (None, first.span.start),
        Kind::String if has_rows(text, &first) => (None, first.span.start),
        Kind::String | Kind::Key if text[first.span.clone()].contains(is_quote) => {
            let is_row = end_of_tiles(text, &mut tokens, legend)
                .is_some_and(|end| row_follows(text, List::OfTiles, legend, end));
            (Some(if is_row { List::OfTiles } else { List::OfRows }), start + 1)
        }
        // A list of lists is one board if the first holds tiles; else each may be one.
        Kind::Open => {
            tokens.read();
            let shape = match Run::read(text, &mut tokens.clone(), legend) {
                row if row.is_rectangle() || row.is_key => None,
                row if row.bare_row_length() > 0 => Some(List::OfBareTiles),
                _ => end_of_tiles(text, &mut tokens, legend).map(|_| List::OfTiles),
            };
            (shape, first.span.end - 1)
        }
        _ => (None, first.span.start),
    }
}

/// The sort of list that a quote opens, and where to look on if there is none. Rows side by side
/// are a list that has lost its bracket.
fn shape_of_string(text: &str, start: usize, legend: Legend) -> (Option<List>, usize) {
    let is_in_row = text[..start].ends_with(|c| c == '.' || c != '*' && shows_a_row(c, legend));
    if is_in_row {
        return (None, start + 1);
    }
    let token = Tokens::new(text, start).next();
    let Some(string) = token.filter(|token| token.kind != Kind::Other) else {
        return (None, start + 1);
    };
    let content = &text[string.content];
    let end = string.span.end;
    let is_all_tiles = content.chars().all(|letter| is_tile_in(legend, letter));
    match content {
        _ if string.kind == Kind::Key || is_under(text, start, &PROSE_KEYS) => (None, end),
        _ if text[end..]
            .trim_start_matches(' ')
            .starts_with(|c| c == '\\' || shows_a_row(c, legend))
            && content.contains('\\') =>
        {
            (None, start + 1)
        }
        _ if is_all_tiles && row_follows(text, List::OfRows, legend, end) => {
            (Some(List::OfRows), end)
        }
        _ if content.contains("\\n")
            || is_under(text, start, &BOARD_KEYS) && (is_all_tiles || !has_word(content)) =>
        {
            (Some(List::InString), end)
        }
        _ if content.contains(['[', '{', '(']) => (None, start + 1),
        _ => (None, end),
    }
}

/// Whether a character beside a quote is a tile, rather than the code round a string.
fn shows_a_row(letter: char, legend: Legend) -> bool {
    if legend.is_declared() {
        legend.tile(letter).is_some() && !" .,:+".contains(letter)
    } else {
        "#@$*".contains(letter)
    }
}

/// Whether a string is a board or the start of one, rather than a row that ends with `\n`.
fn has_rows(text: &str, string: &Token) -> bool {
    let next = Tokens::new(text, string.span.end).read();
    let is_joined = next.is_some_and(|next| !matches!(next.kind, Kind::Comma | Kind::Close));
    let content = &text[string.content.clone()];
    if is_joined { content } else { content.trim_end_matches("\\n") }.contains("\\n")
}

/// Reads past the next bracket, and gives its end if most strings were one tile.
fn end_of_tiles(text: &str, tokens: &mut Tokens, legend: Legend) -> Option<usize> {
    let mut lead = 0;
    let mut others = 0;
    let mut end = 0;
    while let Some(token) = tokens.read() {
        end = token.span.end;
        match token.kind {
            Kind::String | Kind::Key => {
                lead += if is_one_tile(text, token.content, legend) { 1 } else { -1 }
            }
            Kind::Comma => {}
            Kind::Other if !token.starts_line && (lead > 0 || others < 3) => others += 1,
            _ => break,
        }
    }
    (lead > 0).then_some(end)
}

/// Judges a broken list by its bare text, since some of its strings may have lost their quotes.
fn is_mostly_tiles(list: &str, legend: Legend) -> bool {
    let letters =
        list.replace(|c: char| is_quote(c) || c.is_whitespace() || "[]{},".contains(c), "");
    let tiles = letters.matches(|letter| is_tile_in(legend, letter)).count();
    let others = letters.chars().count() - tiles;
    !list.starts_with('(')
        && tiles > 2 * others.max(1)
        && Marks::of_text(legend, &letters).make_a_board()
}
