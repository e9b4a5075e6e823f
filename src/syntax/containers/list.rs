//! Boards as lists: of rows, `["#S.", "#BT"]`, or of lists of tiles, `[["#","S"], …]`.

use super::Container;
use super::list_tokens::{Token, Tokens, is_quote};
use crate::syntax::fault::{BadContainer, TooLarge};
use crate::syntax::line::trim;
use crate::syntax::line_index::line_spans;
use crate::syntax::notation::Marks;
use crate::syntax::{Fault, Notation, Places, Section, Span, rule, span_in};

/// Finds the lists of a document, line by line.
pub(super) struct Finder<'a> {
    text: &'a str,
    tie_break: Notation,
    /// No text is tried twice, which keeps the search linear.
    tried_to: usize,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, tie_break: Notation) -> Self {
        Self { text, tie_break, tried_to: 0 }
    }

    /// The next board whose list opens within a line.
    pub fn next_in(&mut self, line: Span) -> Option<Section> {
        loop {
            let from = self.tried_to.max(line.start);
            let rest = self.text.as_bytes().get(from..line.end)?;
            let Some(skipped) = memchr::memchr3(b'[', b'{', b'(', rest) else {
                self.tried_to = line.end;
                return None;
            };
            if let Some(section) = self.board_at(from + skipped) {
                return Some(section);
            }
        }
    }

    fn board_at(&mut self, start: usize) -> Option<Section> {
        let text = self.text;
        let (container, tried_to) = container_at(text, start);
        self.tried_to = tried_to;
        let mut tally = Tally::default();
        let list = parse(text, start, container?, |item| tally.add(text, item));
        self.tried_to = list.span.end;
        let written = &text[list.span.clone()];
        let first_row = written.split([']', '}']).next().unwrap_or(written);
        let is_broken_board =
            list.fault.is_some() && [written, first_row].into_iter().any(is_mostly_tiles);
        if !is_broken_board && !tally.is_board(text, &list) {
            return None;
        }
        let notation = rule::elected(tally.lead, tally.marks, self.tie_break);
        Some(match list.fault {
            Some(fault) => Section::refused(list.span, notation, fault),
            None => Section::new(list.span, container?, notation),
        })
    }
}

/// The sort of list that opens here, and where to look on if there is none.
fn container_at(text: &str, start: usize) -> (Option<Container>, usize) {
    let mut tokens = Tokens::new(text, start + 1);
    match tokens.clone().read() {
        // `{"#": …` is a map.
        (Token::String, key)
            if text[key.end..].get(1..).is_some_and(|rest| rest.starts_with(':')) =>
        {
            (None, key.end)
        }
        (Token::String, _) => {
            let is_row = reads_tiles(text, &mut tokens) && row_follows(text, &tokens);
            (Some(if is_row { Container::TileList } else { Container::RowList }), start + 1)
        }
        // A list of lists is one board if the first holds tiles; else each may be one.
        (Token::Open, inner) => {
            tokens.read();
            (reads_tiles(text, &mut tokens).then_some(Container::TileList), inner.end - 1)
        }
        (_, span) => (None, span.start),
    }
}

/// Reads up to the next bracket, and tells whether most strings had one character.
fn reads_tiles(text: &str, tokens: &mut Tokens) -> bool {
    let (mut lead, mut others) = (0, 0);
    loop {
        match tokens.read() {
            (Token::String, span) => lead += if is_one_tile(text, span) { 1 } else { -1 },
            (Token::Comma, _) => {}
            (Token::Other, _) if lead > 0 || others < 2 => others += 1,
            _ => return lead > 0,
        }
    }
}

/// Whether a list of tiles comes next, in the same paragraph.
fn row_follows(text: &str, tokens: &Tokens) -> bool {
    let mut next = tokens.clone();
    if next.peek() == Token::Comma {
        next.read();
    }
    let (token, open) = next.read();
    token == Token::Open
        && open.len() == 1
        && !is_past_blank_line(text, tokens.offset, open.start)
        && matches!(next.read(), (Token::String, span) if is_one_tile(text, span.clone()))
}

fn is_one_tile(text: &str, string: Span) -> bool {
    cells(text, string).take(2).count() == 1
}

enum Item {
    /// A string, between its quotes.
    String(Span),
    /// The end of a row's last string, and that of its quote or bracket.
    RowEnd { last_cell: usize, closed: usize },
}

struct List {
    span: Span,
    fault: Option<Fault>,
}

/// Reads a list to its end, past any fault, so that no rest of it is taken for a board.
fn parse(text: &str, start: usize, container: Container, mut visit: impl FnMut(Item)) -> List {
    let has_tiles = container == Container::TileList;
    let (string_depth, row_end) = if has_tiles { (2, Token::Close) } else { (1, Token::String) };
    let at_start = |cause| Some(Fault::bad_container(start..start + 1, cause));
    let mut list = List { span: start..start + 1, fault: None };
    let mut tokens = Tokens::new(text, start + 1);
    let (mut depth, mut wants_comma, mut last_cell) = (1, false, start + 1);
    while depth > 0 {
        let (token, span) = tokens.read();
        let is_bad_tile = has_tiles && token == Token::String && !is_one_tile(text, span.clone());
        let cause = misfit(token, wants_comma, depth == string_depth)
            .or(is_bad_tile.then_some(BadContainer::NotOneTile));
        let starts_something_else = token == Token::Open && !has_tiles
            || cause.is_some() && is_past_blank_line(text, list.span.end, span.start);
        if token == Token::End || starts_something_else {
            list.fault = list.fault.or(at_start(BadContainer::UnclosedList));
            break;
        }
        list.fault = list.fault.or(cause.map(|cause| Fault::bad_container(span.clone(), cause)));
        list.span.end = tokens.offset;
        match token {
            Token::Open => (depth, last_cell) = (depth + 1, span.end),
            Token::Close => depth -= 1,
            Token::String => {
                last_cell = span.end;
                visit(Item::String(span));
            }
            _ => {}
        }
        if depth == 1 && token == row_end {
            visit(Item::RowEnd { last_cell, closed: tokens.offset });
        }
        if depth == 0 && has_tiles && row_follows(text, &tokens) {
            (depth, list.fault) = (1, at_start(BadContainer::RowOutsideList));
        }
        wants_comma = matches!(token, Token::String | Token::Close);
    }
    list
}

fn is_past_blank_line(text: &str, token_end: usize, next_start: usize) -> bool {
    line_spans(text, token_end..next_start)
        .skip(1)
        .any(|line| line.end < next_start && trim(&text[line]).is_empty())
}

/// Why a token is out of place, if it is.
fn misfit(token: Token, wants_comma: bool, holds_strings: bool) -> Option<BadContainer> {
    let expected = match token {
        Token::Close => return None,
        Token::Comma if wants_comma => return None,
        _ if wants_comma => "a comma or a closing bracket",
        Token::String if holds_strings => return None,
        Token::Open if !holds_strings => return None,
        _ if holds_strings => "a string in quotes",
        _ => "a row in brackets",
    };
    Some(BadContainer::ListExpects(expected))
}

/// Judges a broken list by its bare text, since one lost quote turns its strings inside out.
fn is_mostly_tiles(list: &str) -> bool {
    let letters =
        list.replace(|c: char| is_quote(c) || c.is_whitespace() || "[]{},".contains(c), "");
    let (tiles, others) = rule::count_tiles(&letters);
    !list.starts_with('(') && tiles > 2 * others.max(1) && rule::is_board(Marks::of_text(&letters))
}

/// What a list's strings are made of.
#[derive(Default)]
struct Tally {
    strings: usize,
    tiles: usize,
    others: usize,
    rows: usize,
    words: usize,
    marks: Marks,
    /// The votes for S/B/T less those for XSB.
    lead: i64,
}

impl Tally {
    fn add(&mut self, text: &str, item: Item) {
        let Item::String(span) = item else { return self.rows += 1 };
        self.strings += 1;
        self.words += usize::from(rule::kind(trim(&text[span.clone()])) == rule::Kind::Words);
        for cell in cells(text, span) {
            let marks = Marks::of_char(super::letter_of(&text[cell]));
            *if marks.any(Marks::TILE) { &mut self.tiles } else { &mut self.others } += 1;
            self.marks |= marks;
            self.lead += rule::vote(marks);
        }
    }

    /// Programs are full of short lists of tiles that are no board: `c in ('S', 'B', 'T')`.
    fn is_board(&self, text: &str, list: &List) -> bool {
        let (before, list_text) = text.split_at(list.span.start);
        let letters = self.tiles + self.others;
        let is_set = letters == self.rows
            && before.trim_end_matches(' ').ends_with(|c: char| c.is_alphanumeric() || c == '(');
        let is_level = self.marks.any(Marks::PLAYER) && self.marks.any(Marks::BOX);
        let is_grid = self.rows >= 2 && letters >= 2 * self.rows;
        self.tiles > self.others
            && self.words * 2 < self.strings
            && rule::is_board(self.marks)
            && (is_grid || is_level && !is_set && !list_text.starts_with('('))
    }
}

/// The span of each character of a string. An escape is one.
fn cells(text: &str, mut rest: Span) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let letters = &text[rest.clone()];
        let count = match letters.as_bytes() {
            [] => return None,
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => 1,
        };
        let cell =
            rest.start..rest.start + letters.chars().take(count).map(char::len_utf8).sum::<usize>();
        rest.start = cell.end;
        Some(cell)
    })
}

/// The character that an escape such as `\u0023` stands for.
pub(super) fn unescaped(escape: &str) -> Option<char> {
    serde_json::from_str(&format!("\"{escape}\"")).ok()
}

pub(super) fn places(
    text: &str,
    body: Span,
    container: Container,
    notation: Notation,
) -> Result<Places, TooLarge> {
    let mut places = Places::of_cells(notation, body.clone());
    let (mut fits, mut first_tile, mut first_row) = (Ok(()), None, None);
    parse(text, body.start, container, |item| {
        fits = fits.and_then(|()| match item {
            Item::String(span) => {
                let tiles = Some(trim(&text[span.clone()])).filter(|tiles| !tiles.is_empty());
                first_tile = first_tile.or(tiles.map(|tiles| span_in(text, tiles).start));
                cells(text, span).try_for_each(|cell| places.push_cell(cell))
            }
            Item::RowEnd { last_cell, closed } => {
                first_row = first_row.take().or(first_tile.map(|start| start..closed));
                places.end_row(last_cell)
            }
        });
    });
    places.first_row = first_row.unwrap_or(body);
    fits.map(|()| places)
}
