//! Where lines start and end. Only LF, CRLF and CR end a line.

use memchr::{memchr2, memrchr2};

use super::span::Span;

pub fn line_start(text: &str, offset: usize) -> usize {
    memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |end| end + 1)
}

pub fn line_end(text: &str, offset: usize) -> usize {
    memchr2(b'\n', b'\r', &text.as_bytes()[offset..]).map_or(text.len(), |length| offset + length)
}

/// Where the line after the one that ends at `end` starts.
pub fn next_line_start(text: &str, end: usize) -> usize {
    match text.as_bytes()[end..] {
        [] => end,
        [b'\r', b'\n', ..] => end + 2,
        _ => end + 1,
    }
}

/// The line before the one that starts at `start`, without its end.
pub fn line_before(text: &str, start: usize) -> Option<Span> {
    let end = start.checked_sub(if text[..start].ends_with("\r\n") { 2 } else { 1 })?;
    Some(line_start(text, end)..end)
}

/// The line after the one that ends at `end`, without its end.
pub fn line_after(text: &str, end: usize) -> Option<Span> {
    if end >= text.len() {
        return None;
    }
    let start = next_line_start(text, end);
    Some(start..line_end(text, start))
}

/// The lines of a span, without their ends.
pub fn line_spans(text: &str, span: Span) -> impl Iterator<Item = Span> + Clone {
    let text = &text[..span.end];
    let mut start = span.start;
    std::iter::from_fn(move || {
        if start >= text.len() {
            return None;
        }
        let line = start..line_end(text, start);
        start = next_line_start(text, line.end);
        Some(line)
    })
}

/// The line end that a text uses first.
pub fn line_ending(text: &str) -> &'static str {
    match text.as_bytes()[line_end(text, 0)..] {
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    }
}

/// Whitespace, and the invisible marks that joined files and old DOS editors leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}' | '\0')
}

#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(is_blank),
    }
}

/// Whether anything but blanks stands before this place on its line.
pub fn follows_text(text: &str, offset: usize) -> bool {
    !trim(&text[line_start(text, offset)..offset]).is_empty()
}

/// The blanks that a line starts with.
pub fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(is_blank).len()]
}

/// Whether a whole blank line lies within the span.
pub fn has_blank_line(text: &str, span: Span) -> bool {
    let end = span.end;
    line_spans(text, span).skip(1).any(|line| line.end < end && trim(&text[line]).is_empty())
}
