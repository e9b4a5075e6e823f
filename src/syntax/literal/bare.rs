//! A game's own tiles where they stand without quotes, as numbers or as names.

use super::cells::is_one_tile;
use super::tokens::{Kind, Token, Tokens, is_quote};
use crate::syntax::legend::{Legend, is_number};

/// The search for the end of a word stops after this many bytes.
const LONGEST_WORD: usize = 200;

/// A token that starts a bare tile, widened to the whole word and made a string. So is a number
/// or a name that the legend lacks, if it has others. Any other token stays as it is.
pub fn as_string(text: &str, token: Token, tokens: &mut Tokens, legend: Legend) -> Token {
    if token.kind != Kind::Other || !legend.is_declared() {
        return token;
    }
    let start = token.span.start;
    let rest = &text[start..text.floor_char_boundary(start + LONGEST_WORD)];
    let ends_word =
        |sign: char| sign.is_whitespace() || is_quote(sign) || ",;/[]{}()".contains(sign);
    let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
    let is_tile = legend.is_tile(word)
        || is_number(word) && legend.has_digits()
        || word.starts_with(char::is_alphanumeric) && legend.has_words();
    // A word before a quote is a string that has lost its other one.
    if word.is_empty() || !is_tile || after.starts_with(is_quote) {
        return token;
    }
    let span = start..start + word.len();
    tokens.resume_at(span.end);
    Token { kind: Kind::String, content: span.clone(), span, ..token }
}

/// The single tiles that a list starts with, bare or quoted.
#[derive(Default)]
pub struct Run {
    /// How many there are on each line.
    lines: Vec<usize>,
    /// How many are numbers or tiles of the legend.
    known: usize,
    has_bare_tile: bool,
    /// Whether the list is the key of a map, as in `{[BOX]: …` or Lua's `{[BOX] = …`.
    pub is_key: bool,
}

impl Run {
    /// Reads past the tiles and what ends them.
    pub fn read(text: &str, tokens: &mut Tokens, legend: Legend) -> Self {
        let mut run = Self::default();
        while legend.is_declared()
            && let Some(token) = tokens.next_item()
            && let tile = as_string(text, token, tokens, legend)
            && tile.kind == Kind::String
        {
            let is_bare = tile.span == tile.content;
            if !is_bare && !is_one_tile(text, tile.content.clone(), legend) {
                break;
            }
            let word = &text[tile.content];
            run.known += usize::from(legend.is_tile(word) || is_bare && is_number(word));
            run.has_bare_tile |= is_bare;
            match run.lines.last_mut() {
                Some(count) if !tile.starts_line => *count += 1,
                _ => run.lines.push(1),
            }
        }
        run.is_key = text[tokens.offset()..].trim_start_matches(' ').starts_with([':', '=']);
        run
    }

    /// A flat list that is laid out as a rectangle is a whole board, which is read by its lines.
    pub fn is_rectangle(&self) -> bool {
        self.lines.len() >= 3 && self.lines.iter().all(|&count| count == self.lines[0].max(3))
    }

    /// The length of the run if it is a row with bare tiles, and otherwise 0.
    pub fn bare_row_length(&self) -> usize {
        let length = self.lines.iter().sum();
        let is_row = self.has_bare_tile && 2 * self.known >= length && !self.is_rectangle();
        if is_row { length } else { 0 }
    }
}
