//! `/* … */` in a program, and Lua's `--[[ … ]]`. A list or a board in such a comment is no level.

use crate::syntax::dialect::FileKind;
use crate::syntax::lines::{line_end, trim};
use crate::syntax::section::Section;
use crate::syntax::span::Span;

pub fn drop_boards_in_them(text: &str, kind: FileKind, sections: &mut Vec<Section>) {
    let comments: Vec<Span> = match kind {
        FileKind::Program { has_block_comments: true, .. } if text.contains("/*") => {
            block_comments(text).collect()
        }
        FileKind::Program { has_block_comments: false, .. } => lua_comments(text).collect(),
        _ => return,
    };
    let mut comments = comments.into_iter().peekable();
    sections.retain(|section| {
        while comments.next_if(|comment| comment.end <= section.span.start).is_some() {}
        !comments.peek().is_some_and(|comment| comment.contains(&section.span.start))
    });
}

/// One that `---[[` opens is turned off.
fn lua_comments(text: &str) -> impl Iterator<Item = Span> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let mut starts = text[offset..].match_indices("--[[").map(|(at, _)| offset + at);
        let start = starts.find(|&start| !text[..start].ends_with('-'))?;
        offset = start + text[start..].find("]]")?;
        Some(start..offset)
    })
}

/// The block comments that are closed, and lie outside strings and other comments.
fn block_comments(text: &str) -> impl Iterator<Item = Span> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let start = offset + text[offset..].find(['/', '"', '\'', '`', '\\'])?;
            let rest = &text[start..];
            if let Some(comment) = rest.strip_prefix("/*") {
                offset = start + comment.find("*/")? + "/**/".len();
                return Some(start..offset);
            }
            offset = match rest.as_bytes() {
                [b'/', b'/', ..] => line_end(text, start),
                [b'/', ..] => start + 1,
                // Outside a string, an escape is part of a regular expression.
                [b'\\', ..] => text.ceil_char_boundary(start + 2),
                _ => start + length_of_string(rest).unwrap_or(1),
            };
        }
    })
}

/// The length of the string that starts the text, unless its quote is something else, such as an
/// apostrophe or a Rust lifetime. A string goes past its line only if it is in backticks, or its
/// quote ends that line as a board's does.
fn length_of_string(text: &str) -> Option<usize> {
    let (quote, content) = text.split_at(1);
    let mut letters = content.char_indices();
    let mut is_long = quote == "`";
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\n' | '\r' if !is_long => {
                is_long = matches!(trim(&content[..at]), "" | "(");
                if !is_long {
                    return None;
                }
            }
            '\\' => is_long |= letters.next().is_some_and(|(_, next)| matches!(next, '\n' | '\r')),
            _ if quote.starts_with(letter) => return Some(at + 2),
            _ => {}
        }
    }
    None
}
