//! How other Sokoban programs read a file, by the rules of the SOK format.
//!
//! They give a `Title:` to the board above it, and see moves only on lines of their own. They take
//! the last line before a board for its title, if that is the only one or follows a blank line.

use super::note::Role;
use super::plain::line::field;
use super::plain::notes::notes;

/// Whether other programs would take a line of text for a row or for moves.
fn looks_like_play(line: &str) -> bool {
    let is_made_of = |letters: &str| {
        let is_sign = |c: char| c.is_ascii_digit() || " \t()".contains(c);
        line.chars().all(|c| is_sign(c) || letters.contains(c)) && !line.chars().all(is_sign)
    };
    is_made_of("#@+$*.pPbB-_|") || is_made_of("lurdLURDnsewNSEW*[]{}")
}

/// Writes a line of prose so that other programs take it for nothing else.
pub fn as_prose(line: &str) -> String {
    let is_title = field(line.trim()).is_some_and(|(key, _)| key.eq_ignore_ascii_case("title"));
    if is_title || looks_like_play(line) { format!("; {line}") } else { line.to_owned() }
}

/// The line to put above a board, so that no note is taken for its title.
pub fn title_line(title: Option<&str>, number: usize) -> String {
    let is_fit = |title: &&str| {
        let is_text = matches!(&notes(title, 0..title.len(), None)[..],
            [only] if only.role == Role::Label && only.value.len() == title.len());
        is_text && !looks_like_play(title)
    };
    title.filter(is_fit).map_or_else(|| number.to_string(), str::to_owned)
}

/// Whether the last line of a text would be the title of a board that came next. Some programs also
/// take the second of just two notes for one.
pub fn ends_in_lone_note(text: &str) -> bool {
    let notes: Vec<&str> =
        text.lines().rev().take_while(|line| !looks_like_play(line)).take(3).collect();
    matches!(notes[..], [_] | [_, _] | [_, "", _])
}
