//! What the lines between boards say.

use super::line::{Kind, Line, Lines, comment, field, without_remark};
use crate::syntax::lines::{line_end, line_start, next_line_start, trim};
use crate::syntax::moves::{Alphabet, are_moves};
use crate::syntax::note::{Note, Role, mentions};
use crate::syntax::span::{Span, span_in};

/// Moves by themselves up to this long could be a title, such as `Dull` or `3D`.
const LONGEST_WORD_OF_MOVES: usize = 5;

/// The notes above and below a section's body.
pub fn round(text: &str, body: &Span) -> Vec<Note> {
    if body.len() == text.len() {
        return Vec::new();
    }
    let mut found = notes(text, 0..line_start(text, body.start));
    found.extend(notes(text, next_line_start(text, line_end(text, body.end))..text.len()));
    found
}

/// A note for each line of a span that is not blank. Moves make one note with their heading.
pub fn notes(text: &str, span: Span) -> Vec<Note> {
    let touches_board =
        |line: &Line| span.end < text.len() && next_line_start(text, line.end) == span.end;
    let (mut notes, mut is_set_off) = (Vec::<Note>::new(), true);
    for line in Lines::new(text, span.clone()) {
        let joined = notes.last().and_then(|above| match above.role {
            _ if !matches!(line.kind, Kind::Words | Kind::Scrawl) => None,
            // By itself on top of a board, `Dull` is a title, whatever is further up.
            _ if is_set_off && touches_board(&line) => None,
            Role::Solution | Role::SavedGame | Role::LooseMoves if is_set_off => None,
            Role::Solution | Role::SavedGame | Role::LooseMoves => {
                with_more_moves(text, above, &line)
            }
            _ => with_first_moves(text, above, &line, is_set_off),
        });
        if let Some(joined) = joined {
            notes.pop();
            notes.push(joined);
        } else if line.kind != Kind::Blank {
            notes.push(note(text, &line, is_set_off));
        }
        is_set_off = line.kind == Kind::Blank;
    }
    notes
}

/// A heading with the line as its moves, if it announces moves and the line has them.
fn with_first_moves(text: &str, heading: &Note, line: &Line, is_set_off: bool) -> Option<Note> {
    let (said, moves) = (&text[heading.span.clone()], moves_in(line.content));
    let is_prose =
        heading.role == Role::Title || comment(said).is_some() || said.contains(['\n', '\r']);
    // After `Solution: none yet` and a blank line, something else begins.
    let is_waiting = !is_set_off
        || heading.key.is_empty()
        || !text[heading.value.clone()].contains(char::is_alphabetic);
    (!is_prose && is_waiting && are_moves(moves)).then_some(Note {
        role: Role::of_moves_under(said, moves)?,
        span: heading.span.start..span_in(text, line.content).end,
        key: span_in(text, said.trim_end_matches([':', '：', ' '])),
        value: span_in(text, moves),
    })
}

fn with_more_moves(text: &str, above: &Note, line: &Line) -> Option<Note> {
    let (before, moves) = (&text[above.value.clone()], moves_in(line.content));
    // The alphabet shows in the first moves, and looking no further keeps this linear.
    let is_alike = Alphabet::of(&before[..before.floor_char_boundary(20)]) == Alphabet::of(moves);
    (above.value.end == above.span.end && is_alike && are_moves(moves)).then(|| Note {
        span: above.span.start..span_in(text, line.content).end,
        value: above.value.start..span_in(text, moves).end,
        ..above.clone()
    })
}

fn note(text: &str, line: &Line, is_set_off: bool) -> Note {
    let content = line.content;
    let (role, key, value) = match line.kind {
        Kind::Blank | Kind::CommentBlock => (Role::Prose, "", content),
        Kind::Comment if content.starts_with("::") => (Role::Prose, "", content),
        Kind::Comment => in_comment(comment(content).unwrap_or(content)),
        _ => keyed(line).unwrap_or_else(|| (of_bare_line(content, is_set_off), "", content)),
    };
    let span = span_in(text, trim(&text[line.start..line.end]));
    let note = Note::new(role, span, span_in(text, value));
    if key.is_empty() { note } else { Note { key: span_in(text, key), ..note } }
}

fn in_comment(said: &str) -> (Role, &str, &str) {
    // `; Act One: Dawn` and `; Level: 7` are titles.
    let is_key = |key: &str| !key.contains(' ') && !key.eq_ignore_ascii_case("level");
    match field(said).filter(|(key, _)| is_key(key)) {
        Some((key, value)) => match Role::of_field(key, value) {
            role @ (Role::Title | Role::Field) => (role, key, value),
            // A count or a solution is commented out so as not to be checked.
            _ => (Role::Prose, "", said),
        },
        None => (label_or_prose(said), "", said),
    }
}

/// `Key: value`, or a heading with its moves on the same line.
fn keyed<'a>(line: &Line<'a>) -> Option<(Role, &'a str, &'a str)> {
    let content = line.content;
    let at_colon = content.split_once([':', '：']).filter(|_| !content.starts_with('"'));
    let (key, value) = at_colon.or_else(|| before_last_word(content))?;
    let (key, value) = (trim(key), trim(value));
    match Role::of_field(key, moves_in(value)) {
        role @ (Role::Solution | Role::SavedGame) => Some((role, key, moves_in(value))),
        Role::Pushes => Some((Role::Pushes, key, without_remark(value))),
        role => (line.kind == Kind::Field).then_some((role, key, value)),
    }
}

/// Splits `Solution 5/3 duRRR`, but not `The solution is dull`.
fn before_last_word(line: &str) -> Option<(&str, &str)> {
    let (heading, moves) = line.rsplit_once(' ')?;
    let last_word = heading.trim_end_matches(|c: char| !c.is_alphabetic()).rsplit(' ').next()?;
    let are_moves = moves.len() > 1 && Alphabet::LURD.spells(moves, usize::MAX);
    (are_moves && mentions(last_word, "solution")).then_some((heading, moves))
}

fn of_bare_line(line: &str, is_set_off: bool) -> Role {
    let is_word =
        is_set_off && line.len() <= LONGEST_WORD_OF_MOVES || line.ends_with(char::is_numeric);
    match line {
        _ if !is_word && Alphabet::of(line) == Alphabet::LURD && are_moves(line) => {
            Role::LooseMoves
        }
        _ if is_code(line) => Role::Prose,
        _ => label_or_prose(line),
    }
}

/// A code fence, or a piece of the JSON or the program that holds a board.
pub fn is_code(line: &str) -> bool {
    line.starts_with("```")
        || line.ends_with(['{', '[', '(', ',', '=', ';', '`'])
        || line.ends_with("\"\"\"")
        || line.starts_with('"') && line.contains("\":")
}

fn label_or_prose(prose: &str) -> Role {
    if prose.contains(char::is_alphanumeric) { Role::Label } else { Role::Prose }
}

/// The text without what may follow moves: a remark, `(6/3)` or `# by me`.
fn moves_in(text: &str) -> &str {
    let text = without_remark(text);
    let is_aside = |&start: &usize| {
        let word = text[start + 1..].split(' ').next().unwrap_or_default();
        word.starts_with(['(', '[', '#']) && !Alphabet::LURD.spells(word, usize::MAX)
    };
    let start = text.match_indices(' ').map(|(start, _)| start).find(is_aside);
    start.map_or(text, |start| text[..start].trim_end())
}
