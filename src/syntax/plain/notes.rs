//! What the lines between boards say.

use super::line::{Kind, Line, comment, field, without_remark};
use super::line_scanner::LineScanner;
use super::reader::Guessing;
use crate::board::Board;
use crate::syntax::legend::Legend;
use crate::syntax::lines::{next_line_start, trim};
use crate::syntax::marks::has_word;
use crate::syntax::moves::{Alphabet, are_moves, could_be_words, is_no_word};
use crate::syntax::note::{Note, Role, mentions, names_moves};
use crate::syntax::referee::Referee;
use crate::syntax::span::{Span, span_in};

/// A key with one of these words is a field's, and never the start of a title.
const FIELD_WORDS: [&str; 6] = ["title", "author", "date", "copyright", "mail", "collection"];

/// A note for each line of a span that is not blank. Moves make one note with their heading, and the
/// board, if there is one, shows where they end.
pub fn notes(text: &str, span: Span, board: Option<&Board>) -> Vec<Note> {
    let mut reader = NoteReader { text, board, referee: None, notes: Vec::new(), doubt: None };
    let mut is_set_off = true;
    for line in LineScanner::new(text, span.clone(), Guessing { usual_legend: Legend::SBT }) {
        let touches_board = span.end < text.len() && next_line_start(text, line.end) == span.end;
        reader.take(line, is_set_off, touches_board);
        is_set_off = line.kind == Kind::Blank;
    }
    reader.end_game();
    reader.notes
}

struct NoteReader<'a> {
    text: &'a str,
    board: Option<&'a Board>,
    /// The referee is made when it is first needed, which for most levels is never.
    referee: Option<Referee<'a>>,
    notes: Vec<Note>,
    /// The game that is being read without its last lines, and those lines, if they could be words.
    doubt: Option<(Note, Vec<Line<'a>>)>,
}

impl<'a> NoteReader<'a> {
    fn take(&mut self, line: Line<'a>, mut is_set_off: bool, touches_board: bool) {
        let may_be_moves = matches!(line.kind, Kind::Words | Kind::Scrawl);
        if may_be_moves && let Some(above) = self.notes.last().cloned() {
            // What follows a solution starts afresh, as it would after a blank line.
            is_set_off = is_set_off || above.role.is_game() && self.has_solved(&above);
            let joined = match (above.role.is_game(), is_set_off) {
                (true, true) => None,
                (true, false) => with_more_moves(self.text, &above, &line),
                // By itself on top of a board, `Dull` is a title, whatever is further up.
                (false, true) if touches_board => None,
                (false, _) => with_first_moves(self.text, &above, &line, is_set_off),
            };
            if let Some(joined) = joined {
                if above.role.is_game() && could_be_words(moves_in(line.content)) {
                    self.doubt.get_or_insert((above, Vec::new())).1.push(line);
                } else {
                    self.doubt = None;
                }
                self.notes.pop();
                return self.notes.push(joined);
            }
        }
        self.end_game();
        if line.kind != Kind::Blank {
            let above = if is_set_off { None } else { self.notes.last().map(|note| note.role) };
            self.notes.push(note(self.text, &line, above));
        }
    }

    /// Takes the words at the end of a game out of it again, unless the board shows that they are moves.
    fn end_game(&mut self) {
        let Some((shorter, words)) = self.doubt.take() else { return };
        let Some(game) = self.notes.pop() else { return };
        let text = self.text;
        if self.referee().is_some_and(|referee| referee.needs_last_words(&game, text)) {
            return self.notes.push(game);
        }
        self.notes.push(shorter);
        self.notes.extend(words.iter().map(|line| note(text, line, None)));
    }

    fn has_solved(&mut self, game: &Note) -> bool {
        let text = self.text;
        self.referee().is_some_and(|referee| referee.have_solved(text, game.value.clone()))
    }

    fn referee(&mut self) -> Option<&mut Referee<'a>> {
        let board = self.board?;
        Some(self.referee.get_or_insert_with(|| Referee::new(board)))
    }
}

/// Whether soko or the SOK format gives a key a meaning.
pub fn is_known_key(key: &str) -> bool {
    let other_words = ["comment", "solver", "solution", "moves", "pushes", "save", "snapshot"];
    FIELD_WORDS.iter().chain(&other_words).any(|word| mentions(key, word))
}

/// A heading with the line as its moves, if it announces moves and the line has them.
fn with_first_moves(text: &str, heading: &Note, line: &Line, is_set_off: bool) -> Option<Note> {
    let heading_text = &text[heading.span.clone()];
    let moves = moves_in(line.content);
    let is_prose = heading.role == Role::Title
        || comment(heading_text).is_some()
        || heading_text.contains(['\n', '\r']);
    // After `Moves: 3`, or `Solution: none yet` and a blank line, something else begins.
    let is_waiting = heading.key.is_empty()
        || heading.value.is_empty()
        || !is_set_off && mentions(heading.key(text), "solution");
    // `Solution by` announces no moves, if `Wes` follows.
    let is_name = could_be_words(moves)
        && moves.starts_with(char::is_uppercase)
        && !names_moves(heading_text);
    (!is_prose && !is_name && is_waiting && are_bare_moves(moves)).then_some(Note {
        role: Role::of_moves_under(heading_text, moves)?,
        span: heading.span.start..span_in(text, line.content).end,
        key: span_in(text, heading_text.trim_end_matches([':', '：', ' '])),
        value: span_in(text, moves),
    })
}

fn with_more_moves(text: &str, above: &Note, line: &Line) -> Option<Note> {
    let before = above.value(text);
    let moves = moves_in(line.content);
    // The alphabet shows in the first moves, and looking no further keeps this linear.
    let is_alike = Alphabet::of(&before[..before.floor_char_boundary(20)]) == Alphabet::of(moves);
    let has_ended = !without_remark(&text[above.value.end..above.span.end]).is_empty();
    (!has_ended && is_alike && are_bare_moves(moves)).then(|| Note {
        span: above.span.start..span_in(text, line.content).end,
        value: above.value.start..span_in(text, moves).end,
        ..above.clone()
    })
}

/// Among many moves, a heading such as `Solution 2:` could pass for a few slips.
fn are_bare_moves(line: &str) -> bool {
    let first_word = line.split_once(' ').map_or("", |(word, _)| word);
    are_moves(line)
        && !line.contains([':', '：'])
        && (!has_word(first_word) || are_moves(first_word))
}

/// `above` is the role of the line above, unless that is blank.
fn note(text: &str, line: &Line, above: Option<Role>) -> Note {
    let content = line.content;
    let (role, key, value) = match line.kind {
        Kind::Blank | Kind::CommentBlock => (Role::Prose, "", content),
        Kind::Comment if content.starts_with("::") => (Role::Prose, "", content),
        Kind::Comment => in_comment(comment(content).unwrap_or(content), above),
        _ => keyed(line).unwrap_or_else(|| (of_bare_line(content, above), "", content)),
    };
    let span = span_in(text, trim(&text[line.start..line.end]));
    let note = Note::new(role, span, span_in(text, value));
    if key.is_empty() { note } else { Note { key: span_in(text, key), ..note } }
}

fn in_comment(content: &str, above: Option<Role>) -> (Role, &str, &str) {
    let Some((key, value)) = field(content) else { return (label_or_prose(content), "", content) };
    // `; Act One: Dawn` and `; Microban: 2` are titles, if there is none above them.
    let is_field = FIELD_WORDS.iter().any(|word| mentions(key, word))
        || !key.contains(' ') && value.starts_with(char::is_alphabetic)
        || above == Some(Role::Label);
    match Role::of_field(key, value) {
        Role::Field if !is_field => (Role::Label, "", content),
        role @ (Role::Title | Role::Field) => (role, key, value),
        // A count or a solution is commented out so as not to be checked.
        _ => (Role::Prose, "", content),
    }
}

/// `Key: value`, or a heading with its moves on the same line, as in `Solution 5/3 duRRR`.
fn keyed<'a>(line: &Line<'a>) -> Option<(Role, &'a str, &'a str)> {
    let content = line.content;
    let (key, value) =
        content.split_once([':', '：']).map_or(("", ""), |(key, value)| (trim(key), trim(value)));
    let (heading, last_word) = content.rsplit_once(' ').unwrap_or_default();
    match Role::of_field(key, moves_in(value)) {
        _ if content.starts_with('"') => None,
        role @ (Role::Solution | Role::SavedGame)
            if !value.contains('/') || value != moves_in(value) =>
        {
            Some((role, key, moves_in(value)))
        }
        Role::Title => Some((Role::Title, key, value)),
        Role::Pushes => Some((Role::Pushes, key, without_remark(value))),
        _ if mentions(heading, "solution") && is_no_word(last_word) => {
            Some((Role::Solution, heading.trim_end_matches([':', ' ']), last_word))
        }
        _ if line.kind != Kind::Field => None,
        // This colon belongs to a web address or a smile.
        _ if value.starts_with("//") || value.starts_with([')', '-']) && value.len() < 3 => {
            Some((Role::Prose, "", content))
        }
        Role::UnreadSolution => Some((Role::UnreadSolution, key, value)),
        _ => Some((Role::Field, key, value)),
    }
}

fn of_bare_line(line: &str, above: Option<Role>) -> Role {
    // After a blank line, `DULL` and `3D` are titles.
    let could_be_title = above.is_none() && line.len() <= 4 || line.ends_with(char::is_numeric);
    let are_moves = is_no_word(line) || above.is_some() && Alphabet::LURD.spells(line, usize::MAX);
    match line {
        _ if are_moves && !could_be_title => Role::LooseMoves,
        _ if is_code(line) => Role::Prose,
        _ => label_or_prose(line),
    }
}

/// Whether the line is a code fence, or a piece of the JSON or the program that holds a board.
pub fn is_code(line: &str) -> bool {
    line.starts_with("```")
        || line.ends_with(['{', '[', '(', ',', '=', ';', '`']) && !line.starts_with(['=', '`'])
        || line.contains("\"\"\"")
        || line.contains("'''")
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
        (word.starts_with(['(', '[', '#', '-']) || word.contains('/'))
            && !Alphabet::LURD.spells(word, usize::MAX)
    };
    let start = text.match_indices(' ').map(|(start, _)| start).find(is_aside);
    start.map_or(text, |start| text[..start].trim_end())
}
