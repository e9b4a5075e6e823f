//! Reads one list of rows or of tiles to its end, past any error.

use super::bare::{self, Run};
use super::cells::{cells, is_one_tile, squares};
use super::tokens::{Kind, Token, Tokens, is_quote};
use crate::syntax::form_error::{BadContainer, FormError, TooLarge};
use crate::syntax::grid::Grid;
use crate::syntax::legend::Legend;
use crate::syntax::lines::{has_blank_line, trim};
use crate::syntax::marks::{Marks, is_tile_in};
use crate::syntax::section::List;
use crate::syntax::span::{Span, span_in};

pub enum Item {
    /// Some tiles of a row, between their quotes.
    Tiles(Span),
    /// The end of a row's last tile, and that of its quote or bracket.
    RowEnd { last_cell: usize, closed: usize },
}

pub struct Parsed {
    pub span: Span,
    pub error: Option<FormError>,
}

/// Reads the list that starts at an offset, with its bracket or, if that is lost, its first row.
pub fn parse(
    text: &str,
    start: usize,
    shape: List,
    legend: Legend,
    mut visit: impl FnMut(Item),
) -> Parsed {
    if shape == List::InString {
        return parse_strings(text, start, visit);
    }
    let at_start = |cause| Some(FormError::bad_container(start..start + 1, cause));
    let has_bracket = text[start..].starts_with(['[', '{', '(']);
    let mut error = if has_bracket { None } else { at_start(BadContainer::RowOutsideList) };
    let mut tokens = Tokens::new(text, start + usize::from(has_bracket));
    let mut state = State {
        text,
        shape,
        legend,
        depth: 1,
        previous: Kind::Open,
        end: start + 1,
        marks: Marks::default(),
        has_commas: (!legend.is_declared() || !shape.is_nested()).then_some(true),
    };
    let mut last_cell = start + 1;
    while state.depth > 0 {
        let token = tokens.read().map(|token| state.with_tile_as_string(token, &mut tokens));
        let Some(token) = token.filter(|token| state.goes_on_with(token)) else {
            error = error.or(at_start(BadContainer::UnclosedList));
            break;
        };
        error = error.or_else(|| state.misfit(&token));
        state.take(&token);
        match token.kind {
            Kind::Open => last_cell = token.span.end,
            Kind::String | Kind::Key => {
                last_cell = token.content.end;
                visit(Item::Tiles(token.content));
            }
            _ => {}
        }
        let row_end = if shape.is_nested() { Kind::Close } else { Kind::String };
        if state.depth == 1 && token.kind == row_end {
            visit(Item::RowEnd { last_cell, closed: token.span.end });
        }
        if state.depth == 0 && row_follows(text, shape, legend, token.span.end) {
            state.depth = 1;
            error = at_start(BadContainer::RowOutsideList);
        }
    }
    Parsed { span: start..state.end, error }
}

/// How far a list has been read.
struct State<'a> {
    text: &'a str,
    shape: List,
    legend: Legend,
    depth: usize,
    previous: Kind,
    /// The end of the last token that cannot be the start of the next list.
    end: usize,
    /// The marks of the strings so far.
    marks: Marks,
    /// Blanks alone may part a game's tiles, as NumPy prints them. The first gap decides.
    has_commas: Option<bool>,
}

impl State<'_> {
    fn depth_of_strings(&self) -> usize {
        if self.shape.is_nested() { 2 } else { 1 }
    }

    /// Within a row, a bare tile is read as a string.
    fn with_tile_as_string(&self, token: Token, tokens: &mut Tokens) -> Token {
        let is_in_row = self.shape.is_nested() && self.depth == self.depth_of_strings();
        let is_tile = is_in_row || self.shape == List::OfBareTiles && !token.starts_line;
        if is_tile { bare::as_string(self.text, token, tokens, self.legend) } else { token }
    }

    /// A list that is never closed must end somewhere before it swallows the next level.
    fn goes_on_with(&self, token: &Token) -> bool {
        let opens_another = token.kind == Kind::Open
            && self.depth == self.depth_of_strings()
            && (self.shape == List::OfRows || self.previous == Kind::Open);
        // Until its player has been seen, a board is not over.
        let is_unfinished = self.marks.only(Marks::TILE)
            && self.marks.any(Marks::WALL | Marks::DOT)
            && !self.marks.any(Marks::PLAYER);
        match token.kind {
            Kind::Key => {
                Marks::of_text(self.legend, &self.text[token.content.clone()]).only(Marks::TILE)
            }
            Kind::Other if token.starts_line => {
                let rest = &self.text[token.span.start..];
                rest.starts_with(is_quote) || lacks_first_quote(rest, self.legend)
            }
            _ if opens_another && !is_unfinished => false,
            _ => {
                self.misfit(token).is_none()
                    || !has_blank_line(self.text, self.end..token.span.start)
            }
        }
    }

    /// Why a token is out of place, if it is.
    fn misfit(&self, token: &Token) -> Option<FormError> {
        let follows_item = matches!(self.previous, Kind::String | Kind::Close);
        let wants_comma = follows_item && self.has_commas == Some(true);
        let holds_strings = self.depth == self.depth_of_strings();
        let expected = match token.kind {
            Kind::Close => return None,
            Kind::Comma if follows_item && self.has_commas != Some(false) => return None,
            _ if wants_comma || token.kind == Kind::Key => "a comma or a closing bracket",
            Kind::String if holds_strings => {
                let cause = match self.shape {
                    _ if self.legend.has_words() => return None,
                    List::OfTiles => BadContainer::NotOneTile,
                    List::OfBareTiles => BadContainer::NotOneCharacter,
                    List::OfRows | List::InString => return None,
                };
                let is_misfit = !is_one_tile(self.text, token.content.clone(), self.legend);
                return is_misfit.then(|| FormError::bad_container(token.content.clone(), cause));
            }
            Kind::Open if !holds_strings => return None,
            _ if holds_strings && self.shape == List::OfBareTiles => "a tile",
            _ if holds_strings => "a string in quotes",
            _ => "a row in brackets",
        };
        Some(FormError::bad_container(token.span.clone(), BadContainer::ListExpects(expected)))
    }

    fn take(&mut self, token: &Token) {
        if !matches!(token.kind, Kind::Open | Kind::Comma) || self.misfit(token).is_some() {
            self.end = token.span.end;
        }
        match token.kind {
            Kind::Open => self.depth = self.depth_of_strings(),
            Kind::Close => self.depth -= 1,
            Kind::String => {
                self.marks =
                    self.marks | Marks::of_text(self.legend, &self.text[token.content.clone()])
            }
            _ => {}
        }
        if self.previous == Kind::String && matches!(token.kind, Kind::String | Kind::Comma) {
            self.has_commas.get_or_insert(token.kind == Kind::Comma);
        }
        self.previous = token.kind;
    }
}

/// Whether more of such a list comes after a closing bracket, in the same paragraph.
pub fn row_follows(text: &str, shape: List, legend: Legend, offset: usize) -> bool {
    let mut tokens = Tokens::new(text, offset);
    let Some(next) = tokens.next_item() else { return false };
    let rest = &text[offset..];
    let content = &text[next.content.clone()];
    let is_lone_tile =
        |token: Token| token.kind == Kind::String && is_one_tile(text, token.content, legend);
    let follows = match (next.kind, shape) {
        (Kind::Open, List::OfTiles) => {
            next.span.len() == 1
                && tokens.clone().read().is_some_and(is_lone_tile)
                && !Run::read(text, &mut tokens, legend).is_key
        }
        // Fewer numbers may be a place or a size.
        (Kind::Open, List::OfBareTiles) => {
            next.span.len() == 1 && Run::read(text, &mut tokens, legend).bare_row_length() > 3
        }
        (_, List::OfBareTiles) => {
            let is_tile =
                bare::as_string(text, next.clone(), &mut tokens, legend).kind != next.kind;
            next.span.start == offset && is_tile
        }
        (Kind::String, List::OfRows) => is_row(content, legend),
        // The bracket was typed in the place of an opening one, or of a quote.
        (Kind::String, _) => next.span.start == offset && is_lone_tile(next.clone()),
        _ => lacks_first_quote(rest, legend),
    };
    follows && !has_blank_line(text, offset..next.span.start)
}

/// Whether the text starts with a row that has a quote only at its end.
fn lacks_first_quote(text: &str, legend: Legend) -> bool {
    text.starts_with(|c| Marks::of_char_in(legend, c).any(Marks::WALL | Marks::DOT))
        && text.trim_start_matches(|c| is_tile_in(legend, c)).starts_with(is_quote)
}

/// Whether a string is plainly a row, and no name or title.
fn is_row(string: &str, legend: Legend) -> bool {
    let marks = Marks::of_text(legend, string);
    marks.only(Marks::TILE) && marks.any(Marks::WALL | Marks::DOT) && string.len() >= 3
}

/// Reads a string with `\n` between its rows, and any that are joined to it.
fn parse_strings(text: &str, start: usize, mut visit: impl FnMut(Item)) -> Parsed {
    let mut span = start..start;
    let mut row_end = None;
    let is_joined = |token: &Token| token.kind == Kind::String || &text[token.span.clone()] == "+";
    let tokens = Tokens::new(text, start).filter(|token| token.kind != Kind::Comment);
    for string in tokens.take_while(is_joined).filter(|token| token.kind == Kind::String) {
        for cell in cells(text, string.content) {
            if !matches!(&text[cell.clone()], "\\n" | "\\r") {
                row_end = Some(cell.end);
                visit(Item::Tiles(cell));
            } else if let Some(end) = row_end.take() {
                visit(Item::RowEnd { last_cell: end, closed: end });
            }
        }
        span.end = string.span.end;
    }
    if let Some(last_cell) = row_end {
        visit(Item::RowEnd { last_cell, closed: span.end });
    }
    Parsed { span, error: None }
}

pub fn grid(text: &str, body: Span, shape: List, legend: Legend) -> Result<Grid, TooLarge> {
    let mut grid = Grid::of_cells(legend, body.clone());
    let mut fits = Ok(());
    let mut first_tile = None;
    let mut first_row = None;
    parse(&text[..body.end], body.start, shape, legend, |item| {
        fits = fits.and_then(|()| match item {
            Item::Tiles(span) => {
                let tiles = Some(trim(&text[span.clone()])).filter(|tiles| !tiles.is_empty());
                first_tile = first_tile.or(tiles.map(|tiles| span_in(text, tiles).start));
                squares(text, span, shape, legend).try_for_each(|cell| grid.push_cell(cell))
            }
            Item::RowEnd { last_cell, closed } => {
                first_row = first_row.take().or(first_tile.map(|start| start..closed));
                grid.end_row(last_cell)
            }
        });
    });
    grid.first_row = first_row.unwrap_or(body);
    fits.map(|()| grid)
}
