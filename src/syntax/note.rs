//! What a level says besides its board: a line of text, a member of an object or an attribute.

use super::moves::{Alphabet, are_moves, is_no_word};
use super::span::Span;

/// The heading of the one solution that is soko's to replace.
pub(super) const OWN_SOLUTION: &str = "Solution by soko";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub role: Role,
    /// The whole note, with any remark after its value.
    pub span: Span,
    /// The name of a field, or the heading of moves. It is empty for prose.
    pub key: Span,
    pub value: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Title,
    /// A line or a key that serves as the title where there is no `Title:`.
    Label,
    Pushes,
    Solution,
    /// A `Solution:` that holds something other than moves.
    UnreadSolution,
    /// Moves under a heading such as `Snapshot`. They need not finish.
    SavedGame,
    /// Lines of l, u, r and d under no such heading: a saved game, or just a word such as `Dull`.
    LooseMoves,
    /// Two numbers above the board that are its size, as in `5 7`.
    Size,
    Field,
    Prose,
}

impl Role {
    /// The role of `key: value`.
    pub(super) fn of_field(key: &str, value: &str) -> Self {
        match Self::of_moves_under(key, value) {
            _ if key.eq_ignore_ascii_case("title") => Self::Title,
            _ if key.eq_ignore_ascii_case("pushes") => Self::Pushes,
            Some(role) if is_no_word(value) => role,
            // `Solution time: 2s` and `Saved by: Wes` only say something about moves.
            Some(_) if value.is_empty() || !names_moves(key) => Self::Field,
            Some(role) if are_moves(value) || Alphabet::LURD.spells(value, 2) => role,
            Some(Self::Solution) => Self::UnreadSolution,
            _ => Self::Field,
        }
    }

    /// The role of moves under a heading, if the heading announces moves.
    pub(super) fn of_moves_under(heading: &str, moves: &str) -> Option<Self> {
        // A game that starts with a jump is played backwards, from the solved position.
        if mentions(heading, "solution") && !moves.starts_with('[') {
            return Some(Self::Solution);
        }
        let games = ["solution", "save", "snapshot", "moves"];
        games.iter().any(|word| mentions(heading, word)).then_some(Self::SavedGame)
    }

    /// Whether the note is about one board and no other.
    pub(super) fn is_record(self) -> bool {
        !matches!(self, Self::Label | Self::Size | Self::Field | Self::Prose)
    }

    pub fn is_game(self) -> bool {
        matches!(self, Self::Solution | Self::SavedGame | Self::LooseMoves)
    }
}

impl Note {
    pub(super) fn new(role: Role, span: Span, value: Span) -> Self {
        Self { role, key: span.start..span.start, span, value }
    }

    pub fn key<'a>(&self, text: &'a str) -> &'a str {
        &text[self.key.clone()]
    }

    pub fn value<'a>(&self, text: &'a str) -> &'a str {
        &text[self.value.clone()]
    }

    pub(super) fn is_title(&self) -> bool {
        self.role == Role::Title && !self.value.is_empty()
    }

    /// Whether the field has this name, in any case.
    pub(super) fn is_named(&self, text: &str, name: &str) -> bool {
        self.key(text).eq_ignore_ascii_case(name)
    }
}

/// Whether a word of the text has this start, as `solution` is in `Best Solution`, `best_solution`
/// or `bestSolution`.
pub fn mentions(text: &str, start: &str) -> bool {
    let bytes = text.as_bytes();
    bytes.windows(start.len()).enumerate().any(|(at, letters)| {
        let starts_word =
            || at == 0 || !bytes[at - 1].is_ascii_alphabetic() || letters[0].is_ascii_uppercase();
        letters.eq_ignore_ascii_case(start.as_bytes()) && starts_word()
    })
}

/// Whether a key is [`OWN_SOLUTION`], as any container spells or numbers it.
pub(super) fn is_own_solution(key: &str) -> bool {
    let letters =
        |text| str::chars(text).filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase);
    letters(key).eq(letters(OWN_SOLUTION))
}

/// Whether a key ends with a word for moves. JSoko's `own solution: yes` does not count.
pub(super) fn names_moves(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    let key = key.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let words = ["solution", "solutions", "solution/moves", "solution/pushes", "game", "snapshot"];
    matches!(key, "moves" | "save")
        || is_own_solution(key)
        || key != "own solution" && words.iter().any(|word| key.ends_with(word))
}
