//! The tokens of a list of strings, as JSON, Python, Java, C++ and their kin write it.

use crate::syntax::line::is_blank;
use crate::syntax::line_index::line_end;
use crate::syntax::{Span, rule, shifted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A bracket, with what builds the list before it: `new char[]{`, `vec![`, `List.of(`.
    Open,
    Close,
    Comma,
    /// Its span lies between the quotes.
    String,
    /// Anything else: a character, a word, or an unclosed string to the end of its line.
    Other,
    /// The end of the text, or a line that starts with something that no list holds.
    End,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    /// The end of the last token.
    pub offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    pub fn peek(&self) -> Token {
        self.clone().read().0
    }

    pub fn read(&mut self) -> (Token, Span) {
        let (start, starts_line) = self.skip_blanks_and_comments();
        let rest = &self.text[start..];
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            Some(']' | '}' | ')') => (Token::Close, 1),
            Some(',') => (Token::Comma, 1),
            Some(first) => match (string_as_tiles(rest), opening(rest)) {
                (Some((content, length)), _) => {
                    self.offset = start + length;
                    return (Token::String, start + content.start..start + content.end);
                }
                (None, Ok(length)) => (Token::Open, length),
                (None, Err(_)) if is_quote(first) => (Token::Other, line_end(rest, 0)),
                (None, Err(_)) if starts_line => (Token::End, 0),
                (None, Err(word)) => (Token::Other, word.max(first.len_utf8())),
            },
        };
        if token != Token::End {
            self.offset = start + length;
        }
        (token, start..start + length)
    }

    /// Where the next token starts, and whether it is the first on its line.
    fn skip_blanks_and_comments(&self) -> (usize, bool) {
        let (mut offset, mut starts_line) = (self.offset, false);
        loop {
            let rest = self.text[offset..].trim_start_matches(is_blank);
            let start = self.text.len() - rest.len();
            starts_line |= self.text[offset..start].contains(['\n', '\r']);
            offset = if rest.starts_with("//") || is_python_comment(rest, starts_line) {
                line_end(self.text, start)
            } else if let Some(length) = inline_comment(rest) {
                start + length
            } else if starts_line && starts_with_lone('*', rest) {
                // The margin of a documentation comment.
                start + 1
            } else {
                return (start, starts_line);
            };
        }
    }
}

/// Whether a list that is open at the end of a line would read on into the next.
pub(in crate::syntax) fn list_could_go_on(text: &str, line_end: usize) -> bool {
    Tokens::new(text, line_end).peek() != Token::End
}

/// The length of the `/* … */` that starts the text. Looking no further than any next one keeps a
/// line of unclosed ones linear.
fn inline_comment(text: &str) -> Option<usize> {
    let rest = text.strip_prefix("/*")?;
    let end = rest.find(['*', '\n', '\r'])?;
    rest[end..].starts_with("*/").then_some(end + "/**/".len())
}

/// At the start of a line, `#` may also be the wall of a board under an unclosed list.
pub(super) fn is_python_comment(text: &str, starts_line: bool) -> bool {
    let is_prose = |line: &str| line.contains(is_quote) || rule::has_word(line);
    starts_with_lone('#', text) && (!starts_line || is_prose(&text[..line_end(text, 0)]))
}

/// The end of a line counts as a blank, so that trailing blanks decide nothing.
fn starts_with_lone(mark: char, text: &str) -> bool {
    text.strip_prefix(mark).is_some_and(|rest| rest.chars().next().is_none_or(is_blank))
}

pub(in crate::syntax) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// [`string`], perhaps within a call that splits it into tiles.
fn string_as_tiles(text: &str) -> Option<(Span, usize)> {
    let (before, after) =
        if text.starts_with("list(") { ("list(", ")") } else { ("", ".toCharArray()") };
    let (content, length) = string(&text[before.len()..])?;
    let end = before.len() + length;
    if text[end..].starts_with(after) {
        return Some((shifted(&content, before.len()), end + after.len()));
    }
    before.is_empty().then_some((content, length))
}

/// The content and the length of the string that starts the text, if its line closes it.
fn string(text: &str) -> Option<(Span, usize)> {
    let mut letters = text.char_indices();
    let (_, quote) = letters.next().filter(|&(_, first)| is_quote(first))?;
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\n' | '\r' => break,
            '\\' if !text[at + 1..].starts_with(['\n', '\r']) => _ = letters.next(),
            // Word processors curl the two quotes of a pair either way.
            _ if letter == quote || !quote.is_ascii() && is_quote(letter) => {
                return Some((quote.len_utf8()..at, at + letter.len_utf8()));
            }
            _ => {}
        }
    }
    None
}

/// The length of the opening that starts the text, else that of the word which does.
fn opening(text: &str) -> Result<usize, usize> {
    let name = text.strip_prefix("new ").unwrap_or(text);
    let mut rest = name;
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        rest = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.!<>:".contains(c));
        if rest.starts_with("[]") {
            rest = rest.trim_start_matches("[]").trim_start_matches(' ');
        }
    }
    let length = text.len() - rest.len();
    if rest.starts_with(['[', '{', '(']) { Ok(length + 1) } else { Err(length) }
}
