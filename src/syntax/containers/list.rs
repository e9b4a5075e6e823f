//! Boards as lists: of rows, `["#S.", "#BT"]`, or of lists of tiles, `[["#","S"], …]`.

use super::Container;
use super::list_tokens::{Token, Tokens};
use crate::syntax::fault::{BadContainer, TooLarge};
use crate::syntax::line::trim;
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
        if !tally.is_board(&list, text[start..].starts_with('(')) {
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
    match tokens.read() {
        (Token::String, _) => (Some(Container::RowList), start + 1),
        (Token::Open, inner) => {
            // A list of lists is one board if the first holds tiles; else each may be one.
            let mut lead = 0;
            while let (token @ (Token::String | Token::Comma | Token::Other), span) = tokens.read()
            {
                match token {
                    Token::String if cells(text, span).count() == 1 => lead += 1,
                    Token::String => lead -= 1,
                    _ if lead == 0 => break,
                    _ => {}
                }
            }
            // In `f([[…]])` and `{"#": …}` the outer bracket is not the board's.
            ((lead > 0).then_some(Container::TileList), inner.end - 1)
        }
        (_, span) => (None, span.start),
    }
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
    /// It has keys, or lists in place of strings, so it is some other data.
    is_foreign: bool,
}

/// Reads a list to its end, past any fault.
fn parse(text: &str, start: usize, container: Container, mut visit: impl FnMut(Item)) -> List {
    let string_depth = if container == Container::TileList { 2 } else { 1 };
    let mut list = List { span: start..start + 1, fault: None, is_foreign: false };
    let mut tokens = Tokens::new(text, start + 1);
    let (mut depth, mut wants_comma, mut last_cell) = (1, false, start + 1);
    while depth > 0 {
        let (token, span) = tokens.read();
        let is_key = token == Token::Other && &text[span.clone()] == ":";
        if is_key || token == Token::Open && string_depth == 1 {
            list.is_foreign = true;
            break;
        }
        let cause = misfit(token, wants_comma, depth == string_depth).or_else(|| {
            let is_tile = token == Token::String && container == Container::TileList;
            (is_tile && cells(text, span.clone()).count() != 1).then_some(BadContainer::NotOneTile)
        });
        let place = if token == Token::End { start..start + 1 } else { span.clone() };
        list.fault = list.fault.or_else(|| Some(Fault::bad_container(place, cause?)));
        list.span.end = tokens.offset;
        match token {
            Token::Open => (depth, last_cell) = (depth + 1, span.end),
            Token::Close => depth -= 1,
            Token::String => {
                last_cell = span.end;
                visit(Item::String(span));
            }
            Token::End => break,
            Token::Comma | Token::Other => {}
        }
        if depth == 1 && token == if string_depth == 1 { Token::String } else { Token::Close } {
            visit(Item::RowEnd { last_cell, closed: tokens.offset });
        }
        wants_comma = matches!(token, Token::String | Token::Close);
    }
    list
}

/// Why a token is out of place, if it is.
fn misfit(token: Token, wants_comma: bool, holds_strings: bool) -> Option<BadContainer> {
    let expected = match token {
        Token::End => return Some(BadContainer::UnclosedList),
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

/// What a list's strings are made of.
#[derive(Default)]
struct Tally {
    strings: usize,
    tiles: usize,
    others: usize,
    rows: usize,
    has_word: bool,
    marks: Marks,
    /// The votes for S/B/T less those for XSB.
    lead: i64,
}

impl Tally {
    fn add(&mut self, text: &str, item: Item) {
        let Item::String(span) = item else { return self.rows += 1 };
        self.strings += 1;
        self.has_word |= rule::kind(trim(&text[span.clone()])) == rule::Kind::Words;
        for cell in cells(text, span) {
            let marks = Marks::of_char(super::letter_of(&text[cell]));
            *if marks.any(Marks::TILE) { &mut self.tiles } else { &mut self.others } += 1;
            self.marks |= marks;
            self.lead += rule::vote(marks);
        }
    }

    /// Programs are full of short lists of tiles that are no board: `c in ('.', 'T')`.
    fn is_board(&self, list: &List, is_call: bool) -> bool {
        let is_level = self.marks.any(Marks::PLAYER) && self.marks.any(Marks::BOX);
        let is_grid = self.rows >= 2 && self.tiles + self.others >= 2 * self.rows && !self.has_word;
        !list.is_foreign
            && self.tiles > self.others
            && rule::is_board(self.marks)
            && (is_grid || is_level && !(is_call && self.rows < 2) && self.is_drawing())
    }

    /// A legend names each tile once, with a wall among them.
    fn is_drawing(&self) -> bool {
        let is_legend = self.strings == self.rows && self.tiles + self.others == self.rows;
        !(is_legend
            && self.marks.any(Marks::WALL)
            && self.marks.different_tiles() as usize == self.tiles)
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
