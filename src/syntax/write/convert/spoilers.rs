//! Finds what gives a level's solution away: games, counts, and the notes about them.

use super::entry::Entry;
use crate::board::Board;
use crate::syntax::level::ParsedLevel;
use crate::syntax::moves::{Alphabet, is_no_word};
use crate::syntax::note::Role;
use crate::syntax::plain::line::{comment, field};
use crate::syntax::referee::Referee;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spoilers {
    Kept,
    LeftOut,
}

/// A field with one of these words in its key is about a game.
const GAME_WORDS: &[&str] = &[
    "solution",
    "solutions",
    "solver",
    "optimizer",
    "optimality",
    "snapshot",
    "save",
    "saved",
    "savegame",
    "lurd",
    "moves",
    "pushes",
];
/// A field with one of these words in its key is a count, if it holds a number.
const COUNT_WORDS: &[&str] =
    &["par", "best", "record", "optimal", "optimum", "fewest", "move", "push", "steps"];
const UNITS: &[&str] = &["push", "pushes", "move", "moves", "steps"];
/// So many of the letters l, u, r and d spell no word.
const LETTERS_OF_NO_WORD: usize = 6;
/// This stands for moves or a count in the middle of other text.
const GAP: &str = "…";

impl Spoilers {
    /// A level's title. A `Title:` stays as it is, but a comment that serves as one may give a count away.
    pub fn title_of(self, level: &ParsedLevel) -> Option<String> {
        let title = level.title.as_ref()?;
        if self == Self::Kept || level.notes(Role::Title).any(|note| note.value == title.span) {
            return Some(title.text.clone());
        }
        censored(&title.text, &mut level.board.as_ref().ok().map(Referee::new))
    }

    /// Takes them out of the notes of a level with this board, or else of a pack, if they are left out.
    pub(super) fn apply(self, entries: &mut Vec<Entry>, board: Option<&Board>) {
        if self == Self::Kept || entries.is_empty() {
            return;
        }
        let mut referee = board.map(Referee::new);
        entries.retain_mut(|entry| {
            if entry.is_credit() || entry.is_named("collection") {
                return true;
            }
            if is_about_play(entry) {
                return false;
            }
            let lines = entry.value.split('\n');
            let kept: Vec<_> = lines.filter_map(|line| censored(line, &mut referee)).collect();
            let value = kept.join("\n");
            // A piece of JSON cannot be cut.
            let stays = !kept.is_empty() && (!entry.is_raw || value == entry.value);
            entry.value = value;
            stays
        });
    }
}

fn is_about_play(entry: &Entry) -> bool {
    entry.is_about_game
        || entry.role.is_game()
        || matches!(entry.role, Role::Pushes | Role::UnreadSolution)
        || is_spoiling_field(&entry.key, &entry.value)
        || entry.is_raw
            && entry.value.contains(':')
            && is_spoiling_field(&entry.value, &entry.value)
}

fn is_spoiling_field(key: &str, value: &str) -> bool {
    let has_number = value.contains(|letter: char| letter.is_ascii_digit());
    let words = words_of(key);
    words.iter().any(|word| {
        GAME_WORDS.contains(&word.as_str()) || has_number && COUNT_WORDS.contains(&word.as_str())
    }) || words == ["box", "lines"]
        || words == ["box", "changes"]
}

/// A line of text without its moves and counts. `None` if it says nothing else.
fn censored(line: &str, referee: &mut Option<Referee>) -> Option<String> {
    let said = comment(line.trim()).unwrap_or(line.trim());
    if field(said).is_some_and(|(key, value)| is_spoiling_field(key, value)) {
        return None;
    }
    let mut kept = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (before, from_word) = rest.split_at(start);
        let length = from_word.find(|letter: char| !letter.is_alphanumeric());
        let (word, after) = from_word.split_at(length.unwrap_or(from_word.len()));
        let is_spoiler = is_count(word, after) || are_moves(word, said, referee);
        kept.extend([before, if is_spoiler { GAP } else { word }]);
        rest = after;
    }
    kept += rest;
    let is_of_play = |word: &String| [GAME_WORDS, COUNT_WORDS].concat().contains(&word.as_str());
    (kept == line || !words_of(&kept).iter().all(is_of_play)).then_some(kept)
}

/// Whether a word is the number in `97 pushes`, or one of those in `230/97 moves`.
fn is_count(word: &str, after: &str) -> bool {
    let is_number = |word: &str| word.chars().all(|letter| letter.is_ascii_digit());
    let mut next_words = after.split(|letter: char| !letter.is_alphanumeric()).take(4);
    let unit = next_words.find(|word| !is_number(word)).unwrap_or_default();
    is_number(word) && UNITS.iter().any(|known| unit.eq_ignore_ascii_case(known))
}

/// Whether a word is too long to be anything but moves, or solves the board. One that could be a
/// word, such as `Dull`, must also be all that its line says.
fn are_moves(word: &str, line: &str, referee: &mut Option<Referee>) -> bool {
    if !Alphabet::LURD.spells(word, usize::MAX) {
        return false;
    }
    let solves = |referee: &mut Referee| referee.score_of_solution(word).is_some();
    // In run-length code the counts make a word longer.
    word.len() >= LETTERS_OF_NO_WORD
        && 2 * word.matches(char::is_alphabetic).count() >= LETTERS_OF_NO_WORD
        || (is_no_word(word) || word == line) && referee.as_mut().is_some_and(solves)
}

/// The words in lower case, also of `minPushes` and `best_moves`.
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
