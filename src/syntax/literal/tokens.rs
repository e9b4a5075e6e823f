//! The tokens of lists and objects, as JSON, Python, Java, C++ and their kin write them.

use crate::syntax::lines::{is_blank, line_end};
use crate::syntax::marks::{has_word, is_tile};
use crate::syntax::span::{Span, shifted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A bracket, with what builds the list before it: `new char[]{`, `vec![`, `&[`, `List.of(`.
    Open,
    Close,
    Comma,
    String,
    /// A string or a word, with the colon after it.
    Key,
    Comment,
    /// Anything else: a character, a word, or a string that has lost a quote.
    Other,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    /// The span without the quotes and the colon, or without the signs of a comment.
    pub content: Span,
    pub starts_line: bool,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    /// The next token that is no comment.
    pub fn read(&mut self) -> Option<Token> {
        self.find(|token| token.kind != Kind::Comment)
    }

    /// Where the last token ended.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn resume_at(&mut self, offset: usize) {
        self.offset = offset;
    }

    /// The next token, after a comma if there is one.
    pub fn next_item(&mut self) -> Option<Token> {
        self.read()
            .and_then(|token| if token.kind == Kind::Comma { self.read() } else { Some(token) })
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = self.text[self.offset..].trim_start_matches(is_blank);
        let start = self.text.len() - rest.len();
        let starts_line = self.offset == 0 || self.text[self.offset..start].contains(['\n', '\r']);
        let (kind, content, length) = match rest.chars().next()? {
            ']' | '}' | ')' => (Kind::Close, 0..1, 1),
            ',' => (Kind::Comma, 0..1, 1),
            '/' if rest.starts_with("//") => {
                (Kind::Comment, 2..line_end(rest, 0), line_end(rest, 0))
            }
            '/' if let Some(end) = block_comment_end(rest) => (Kind::Comment, 2..end, end + 2),
            '#' if is_python_comment(rest, starts_line) => {
                (Kind::Comment, 1..line_end(rest, 0), line_end(rest, 0))
            }
            // This starts a comment in Lua, unless it is the end of `i--`.
            '-' if rest.starts_with("-- ")
                && !self.text[..start].ends_with(char::is_alphanumeric) =>
            {
                (Kind::Comment, 2..line_end(rest, 0), line_end(rest, 0))
            }
            // The margin of a documentation comment.
            '*' if starts_line && starts_with_lone('*', rest) => (Kind::Comment, 1..1, 1),
            // An escaped quote opens no string, which keeps a line of them linear.
            '\\' if rest[1..].starts_with(['"', '\'']) => (Kind::Other, 0..2, 2),
            _ if let Some(end) = long_string_end(rest) => (Kind::Other, 0..end, end),
            first => keyed(rest, string(rest).unwrap_or_else(|| opening_or_other(rest, first))),
        };
        self.offset = start + length;
        Some(Token {
            kind,
            span: start..self.offset,
            content: shifted(&content, start),
            starts_line,
        })
    }
}

/// A token's kind, its content and its length.
type Lexed = (Kind, Span, usize);

fn keyed(text: &str, (kind, content, length): Lexed) -> Lexed {
    let is_name =
        kind == Kind::String || kind == Kind::Other && text.starts_with(char::is_alphanumeric);
    match text[length..].trim_start_matches(' ').strip_prefix(':') {
        Some(rest) if is_name => (Kind::Key, content, text.len() - rest.len()),
        _ => (kind, content, length),
    }
}

/// Looking no further than the next `/*` keeps a text of unclosed comments linear.
fn block_comment_end(text: &str) -> Option<usize> {
    let content = text.strip_prefix("/*")?;
    let ends = |at: usize| content[at..].starts_with("*/");
    let mut stars = content.match_indices('*').map(|(at, _)| at);
    let star = stars.find(|&at| ends(at) || content[..at].ends_with('/'))?;
    ends(star).then_some(star + 2)
}

/// The quotes that close a string of several lines, which must not open one over the code after it.
fn long_string_end(text: &str) -> Option<usize> {
    let rest = ["\"\"\"", "'''", "`"].iter().find_map(|quotes| text.strip_prefix(quotes))?;
    let is_method = rest.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_lowercase));
    let is_code = is_method || rest.trim_start_matches(' ').starts_with([',', ')', ']', '}']);
    is_code.then_some(text.len() - rest.len())
}

/// `#` may also be the wall of a board under an unclosed list, or of a row without its first quote.
pub fn is_python_comment(text: &str, starts_line: bool) -> bool {
    let is_prose = |line: &str| {
        line.contains(|sign: char| is_quote(sign) || sign.is_ascii_digit() || sign == '[')
            || has_word(line)
    };
    let ends_as_row = || {
        let after_tiles =
            text.trim_start_matches(|c| is_tile(c) || "\\n".contains(c)).strip_prefix(is_quote);
        after_tiles.is_some_and(|rest| rest.starts_with([',', ']']))
    };
    (starts_with_lone('#', text) || text.starts_with("#["))
        && !ends_as_row()
        && (!starts_line || is_prose(&text[..line_end(text, 0)]))
}

/// The end of a line counts as a blank, so that trailing blanks decide nothing.
fn starts_with_lone(mark: char, text: &str) -> bool {
    text.strip_prefix(mark).is_some_and(|rest| rest.chars().next().is_none_or(is_blank))
}

pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// A string, perhaps within a call that splits it into tiles.
fn string(text: &str) -> Option<Lexed> {
    let (before, after) =
        if text.starts_with("list(") { ("list(", ")") } else { ("", ".toCharArray()") };
    let (content, length) = quoted(&text[before.len()..])?;
    let content = shifted(&content, before.len());
    let end = before.len() + length;
    if text[end..].starts_with(after) {
        return Some((Kind::String, content, end + after.len()));
    }
    // After a lost quote, strings would be read inside out. Such a one runs into a word or a row.
    let runs_on =
        text[end..].starts_with(|c: char| c.is_alphanumeric() || !" +".contains(c) && is_tile(c));
    (before.is_empty() && !runs_on).then_some((Kind::String, content, end))
}

/// The content and the length of the string that starts the text, if its line closes it.
fn quoted(text: &str) -> Option<(Span, usize)> {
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

fn opening_or_other(text: &str, first: char) -> Lexed {
    if is_quote(first) {
        let rest = &text[first.len_utf8()..];
        let length = first.len_utf8()
            + rest.find(|c| is_quote(c) || "\\[]{}\n\r".contains(c)).unwrap_or(rest.len());
        return (Kind::Other, 0..length, length);
    }
    let constructed = text.strip_prefix("new ").or(text.strip_prefix("new()"));
    let name = constructed
        .or(text.strip_prefix(['&', '.']).filter(|rest| rest.starts_with(['[', '{'])))
        .unwrap_or(text);
    let mut rest = name;
    if name.starts_with(char::is_alphanumeric) {
        while let Some(more) = (rest.strip_prefix("::"))
            .or_else(|| rest.strip_prefix(|c: char| c.is_alphanumeric() || "_.!<>".contains(c)))
        {
            rest = more;
        }
        if rest.starts_with("[]") {
            rest = rest.trim_start_matches("[]").trim_start_matches(' ');
        }
    }
    if constructed.is_some() && rest.starts_with(" {") {
        rest = &rest[1..];
    }
    let length = text.len() - rest.len();
    if rest.starts_with(['[', '{', '(']) {
        return (Kind::Open, length..length + 1, length + 1);
    }
    let length = length.max(first.len_utf8());
    (Kind::Other, 0..length, length)
}
