//! A level as one paragraph of text, or as the [SOK format](crate::syntax::sok) has it.
//!
//! Hidden notes go into a comment block.

use super::draft::{Draft, Hidden};
use super::entry::Entry;
use crate::syntax::moves::are_moves;
use crate::syntax::note::Role;
use crate::syntax::sok;
use crate::syntax::write::read_back::Meaning;

/// With `Title:` above the board, and after the document's header if it has that.
pub fn piece(draft: &Draft, level: &Meaning, hidden: Hidden) -> String {
    let rows = level.rows.iter().map(String::from_iter);
    let mut lines = Vec::new();
    if hidden.level {
        let (notes, shown): (Vec<_>, Vec<_>) =
            draft.entries().partition(|entry| may_be_hidden(entry));
        lines.extend(rows.chain(comment_block(notes)).chain(title_field(level)));
        lines.extend(shown.into_iter().map(lines_of));
    } else {
        lines.extend(title_field(level).into_iter().chain(draft.above.iter().map(lines_of)));
        lines.extend(rows.chain(draft.below.iter().map(lines_of)));
    }
    paragraphs([joined(header(draft, hidden, Entry::line)), joined(lines)])
}

pub fn sok_header(draft: &Draft, hidden: Hidden) -> String {
    joined(header(draft, hidden, sok_note))
}

/// With `Title:` below the board.
pub fn sok_level(draft: &Draft, level: &Meaning, hidden: Hidden) -> String {
    let mut lines: Vec<String> = level.rows.iter().map(String::from_iter).collect();
    let mut entries: Vec<&Entry> = draft.entries().collect();
    if hidden.level {
        let notes = entries.extract_if(.., |entry| may_be_hidden(entry));
        lines.extend(comment_block(notes).iter().map(|line| sok::as_prose(line)));
    }
    lines.extend(title_field(level));
    // The notes after moves are about those moves. After a lone `Solution:` they were not, and the
    // level's author never is.
    let has_one_game = entries.iter().filter(|entry| entry.has_moves()).count() == 1;
    let mut is_after_game = false;
    let (games, notes): (Vec<&Entry>, Vec<_>) = entries.into_iter().partition(|entry| {
        is_after_game |=
            entry.role.is_game() && !(has_one_game && entry.has_moves() && entry.is_inline);
        entry.role.is_game() || is_after_game && !entry.is_credit()
    });
    let entries = [notes, games].concat();
    for (index, entry) in entries.iter().enumerate() {
        // A game needs a blank line before it, or before the line that titles it.
        let is_loose =
            |index: usize| entries.get(index).is_some_and(|entry| entry.role == Role::LooseMoves);
        let is_title = |entry: &Entry| entry.role == Role::Prose;
        let starts_loose_game = if is_loose(index) {
            !entries[..index].last().is_some_and(|above| is_title(above))
        } else {
            is_title(entry) && is_loose(index + 1)
        };
        if starts_loose_game || has_lines_of_moves(entry) {
            lines.push(String::new());
        }
        lines.push(if has_lines_of_moves(entry) { under_heading(entry) } else { sok_note(entry) });
    }
    joined(lines)
}

/// Those that are not empty, with a blank line between each two.
pub fn paragraphs(paragraphs: impl IntoIterator<Item = String>) -> String {
    let paragraphs = paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty());
    let ended: Vec<String> =
        paragraphs.map(|text| if text.ends_with('\n') { text } else { text + "\n" }).collect();
    ended.join("\n")
}

fn joined(lines: Vec<String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

/// A count or a solution in a header is no level's, so it is hidden.
fn header(draft: &Draft, hidden: Hidden, line_of: fn(&Entry) -> String) -> Vec<String> {
    if hidden.header || draft.header.iter().any(Entry::is_record) {
        return comment_block(&draft.header)
            .iter()
            .map(|line| line_of(&Entry::prose(line)))
            .collect();
    }
    draft.header.iter().map(line_of).collect()
}

/// A level whose author were hidden would pass for the header's author's.
fn may_be_hidden(entry: &Entry) -> bool {
    !entry.is_record() && !entry.is_credit()
}

fn title_field(level: &Meaning) -> Option<String> {
    level.title.as_ref().map(|title| format!("Title: {title}"))
}

/// Moves with many slips are known for moves only after their key.
fn has_lines_of_moves(entry: &Entry) -> bool {
    entry.has_moves() && entry.value.lines().all(are_moves)
}

fn under_heading(game: &Entry) -> String {
    format!("{}{}\n{}", game.heading(), game.aside, game.value)
}

fn lines_of(entry: &Entry) -> String {
    if has_lines_of_moves(entry) && !entry.is_inline { under_heading(entry) } else { entry.line() }
}

fn sok_note(entry: &Entry) -> String {
    if entry.role != Role::Prose {
        return entry.line();
    }
    entry.line().lines().map(sok::as_prose).collect::<Vec<_>>().join("\n")
}

/// Nothing in a comment block is read as rows, moves or a title.
fn comment_block<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<String> {
    let hidden = |line: &str| {
        let opens_or_closes = line.trim_start().to_ascii_lowercase().starts_with("comment");
        if opens_or_closes { format!("; {line}") } else { line.to_owned() }
    };
    let entries = entries.into_iter();
    let mut lines: Vec<String> =
        entries.flat_map(|entry| entry.line().lines().map(hidden).collect::<Vec<_>>()).collect();
    if !lines.is_empty() {
        lines.insert(0, "Comment:".to_owned());
        lines.push("Comment-End:".to_owned());
    }
    lines
}
