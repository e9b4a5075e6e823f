//! A level as one paragraph of text, or as the SOK format has it.
//!
//! Other programs give a `Title:` to the board above it, and see moves only on lines of their own,
//! under a heading that a blank line sets off.

use super::draft::{Draft, Hidden};
use super::entry::Entry;
use crate::syntax::moves::are_moves;
use crate::syntax::write::read_back::Meaning;

/// Hidden notes go into a comment block.
pub fn piece(draft: &Draft, level: &Meaning, is_sok: bool, hidden: Hidden) -> String {
    let mut lines = Vec::new();
    // A count or a solution in a header is no level's.
    if hidden.header
        || draft.header.iter().any(Entry::is_record)
        || is_sok && is_one_line(&draft.header)
    {
        lines.extend(comment_block(draft.header.iter()));
    } else {
        lines.extend(draft.header.iter().map(Entry::line));
    }
    lines.extend((!lines.is_empty()).then(String::new));
    let title = level.title.iter().map(|title| format!("Title: {title}"));
    let rows = level.rows.iter().map(String::from_iter);
    let mut entries: Vec<&Entry> = draft.above.iter().chain(&draft.below).collect();
    if hidden.level || is_sok && level.title.is_none() && is_one_line(entries.iter().copied()) {
        let notes = comment_block(entries.extract_if(.., |entry| !entry.is_record()));
        lines.extend(rows.chain(notes).chain(title));
    } else if is_sok {
        lines.extend(rows.chain(title));
    } else {
        let above = entries.drain(..draft.above.len()).flat_map(|entry| lines_of(entry, false));
        lines.extend(title.chain(above).chain(rows));
    }
    // In SOK, the notes after moves are about those moves. After a lone `Solution:` they are not.
    if is_sok && entries.iter().filter(|entry| entry.has_moves()).count() == 1 {
        entries.sort_by_key(|entry| entry.has_moves() && entry.is_inline);
    }
    lines.extend(entries.into_iter().flat_map(|entry| lines_of(entry, is_sok)));
    lines.join("\n") + "\n"
}

/// In SOK, the only line of text before a board is its title.
fn is_one_line<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> bool {
    let mut entries = entries.into_iter();
    matches!((entries.next(), entries.next()), (Some(only), None) if only.key.is_empty() && !only.value.contains('\n'))
}

fn lines_of(entry: &Entry, is_sok: bool) -> Vec<String> {
    // Moves with many slips are known for moves only after their key.
    if !entry.has_moves() || !is_sok && entry.is_inline || !entry.value.lines().all(are_moves) {
        return vec![entry.line()];
    }
    let blank = is_sok.then(String::new);
    blank.into_iter().chain([entry.heading() + &entry.aside, entry.value.clone()]).collect()
}

/// Nothing in a comment block is read as rows, moves or a title.
fn comment_block<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<String> {
    let hidden = |line: &str| {
        let opens_or_closes = line.trim_start().to_ascii_lowercase().starts_with("comment");
        if opens_or_closes { format!("; {line}") } else { line.to_owned() }
    };
    let mut lines: Vec<String> =
        entries.flat_map(|entry| entry.line().lines().map(hidden).collect::<Vec<_>>()).collect();
    if !lines.is_empty() {
        lines.insert(0, "Comment:".to_owned());
        lines.push("Comment-End:".to_owned());
    }
    lines
}
