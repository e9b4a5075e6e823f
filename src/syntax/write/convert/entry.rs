//! A note, free of the container that it was in.

use crate::syntax::legend::Legend;
use crate::syntax::lines::line_spans;
use crate::syntax::literal::members::is_nothing;
use crate::syntax::literal::tokens::is_quote;
use crate::syntax::moves::{could_be_words, in_lurd};
use crate::syntax::note::{Note, Role};
use crate::syntax::plain::line::{Kind, field};
use crate::syntax::plain::{reader, uva};
use crate::syntax::section::NotePlace;

/// The members of a JSON object, and the attributes in SLC, that hold lines of text: the level's own, and the pack's.
pub const NOTES: &str = "notes";
pub const HEADER: &str = "header";

/// SLC needs a title and a description, and some programs fail on an empty one. These stand in for them.
pub const NO_TITLE: &str = "Untitled pack";
pub const NO_DESCRIPTION: &str = "No description given";

/// The better one first.
const CREDIT_KEYS: [&str; 2] = ["author", "copyright"];

#[derive(Clone)]
pub struct Entry {
    pub role: Role,
    /// Empty for prose.
    pub key: String,
    /// Moves keep their line breaks.
    pub value: String,
    /// What is said after moves.
    pub aside: String,
    /// Whether the value is JSON of its own, such as a number.
    pub is_raw: bool,
    /// Whether the value is on the line of its key.
    pub is_inline: bool,
    /// Whether it is about the game above it, as SOK has it, and not about the level.
    pub is_about_game: bool,
}

impl Entry {
    pub fn prose(line: &str) -> Self {
        Self::field(Role::Prose, "", line.trim_end())
    }

    pub fn field(role: Role, key: &str, value: &str) -> Self {
        let key = key.to_owned();
        let value = value.to_owned();
        Self {
            role,
            key,
            value,
            aside: String::new(),
            is_raw: false,
            is_inline: true,
            is_about_game: false,
        }
    }

    pub fn comment(said: &str) -> Self {
        Self::prose(&format!("; {}", said.trim()))
    }

    /// A line of a header that was kept as text.
    pub fn of_header_line(line: &str) -> Self {
        match field(line).filter(|(key, value)| Role::of_field(key, value) == Role::Field) {
            Some((key, value)) if line == format!("{key}: {value}") => {
                Self::field(Role::Field, key, value)
            }
            _ => Self::prose(line),
        }
    }

    /// What a note says. A title, which is not the level's own, takes the key `other_title`.
    pub fn all_of(note: &Note, text: &str, note_place: NotePlace, other_title: &str) -> Vec<Self> {
        let key = note_place.escapes().undo(note.key(text));
        let value = note_place.escapes().undo(note.value(text));
        // The name of an attribute cannot have a space.
        let key = if note_place == NotePlace::Element { key.replace('_', " ").into() } else { key };
        let is = |name| note.is_named(text, name);
        let is_member = matches!(note_place, NotePlace::OwnObject | NotePlace::Code);
        let is_raw = is_member && !text[..note.value.start].ends_with(is_quote);
        let aside =
            if note_place == NotePlace::Lines { &text[note.value.end..note.span.end] } else { "" };
        match (note_place, note.role) {
            (_, Role::Solution | Role::SavedGame) => {
                let is_inline = note_place != NotePlace::Lines
                    || !text[note.span.start..note.value.start].contains(['\n', '\r']);
                // The pieces of a list are one game.
                let value = if value.contains(is_quote) && is_member {
                    in_lurd(&value)
                } else {
                    value.into()
                };
                vec![Self { is_inline, ..Self::moves(note.role, &key, &value, aside) }]
            }
            (NotePlace::Lines, _) if key.is_empty() => {
                let is_game = note.role == Role::LooseMoves && !could_be_words(&value);
                let role = if is_game { Role::LooseMoves } else { Role::Prose };
                let said: Vec<_> = lines(&text[note.span.clone()]).collect();
                vec![Self::field(role, "", &said.join("\n"))]
            }
            _ if key.is_empty() => lines(&value).map(Self::comment).collect(),
            _ if note_place != NotePlace::Lines && !is_raw && is(NOTES) => {
                lines(&value).map(Self::prose).collect()
            }
            _ if note_place != NotePlace::Lines && !is_raw && is(HEADER) => {
                lines(&value).map(Self::of_header_line).collect()
            }
            (_, Role::Field) if is_member && value.is_empty() => {
                vec![Self { is_raw: true, ..Self::field(Role::Field, &key, "\"\"") }]
            }
            _ if note_place != NotePlace::Lines && value.is_empty() => Vec::new(),
            _ if is_raw && is_nothing(&value) && is("title") => Vec::new(),
            (NotePlace::Element, _)
                if is("title") && value == NO_TITLE
                    || is("description") && value == NO_DESCRIPTION =>
            {
                Vec::new()
            }
            (_, Role::Title) => vec![Self::field(Role::Field, other_title, &value)],
            _ if is_member && is("title") => vec![Self::field(Role::Field, "Collection", &value)],
            // SLC states sizes because it must, and has its own word for the author.
            (NotePlace::Element, _)
                if ["width", "height", "maxwidth", "maxheight"].into_iter().any(is) =>
            {
                Vec::new()
            }
            (NotePlace::Element, role) if is("copyright") => {
                vec![Self::field(role, "Author", &value)]
            }
            (_, role) => {
                vec![Self { is_raw, ..Self::field(role, &key, &format!("{value}{aside}")) }]
            }
        }
    }

    /// Remarks between the lines of moves join the one after them.
    fn moves(role: Role, heading: &str, moves: &str, aside: &str) -> Self {
        let remarks =
            lines(moves).filter_map(|line| Some(format!(" {}", &line[line.find(';')?..])));
        let value = lines(moves)
            .map(|line| line.split(';').next().unwrap_or(line).trim())
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n");
        Self { aside: remarks.collect::<String>() + aside, ..Self::field(role, heading, &value) }
    }

    /// Writes moves in LURD, and without punctuation. They must be proved to be moves.
    pub fn respell_moves(&mut self) {
        self.value = lines(&self.value).map(in_lurd).collect::<Vec<_>>().join("\n");
    }

    /// A pack's note as it can stand among a level's, where it must not pass for the level's own.
    pub fn as_the_packs(&self) -> Self {
        match () {
            () if self.is_record() => Self::comment(&self.line()),
            () if self.is_credit() => {
                Self { key: format!("Collection {}", self.key.to_lowercase()), ..self.clone() }
            }
            () => self.clone(),
        }
    }

    /// Whether it is a member that says nothing, such as `null`. Only JSON has a way to keep that.
    pub fn is_placeholder(&self) -> bool {
        self.is_raw && (is_nothing(&self.value) || self.value == "\"\"")
    }

    /// Whether it says whose the level is.
    pub fn is_credit(&self) -> bool {
        CREDIT_KEYS.iter().any(|key| self.is_named(key))
            && !self.is_about_game
            && !self.value.is_empty()
            && !self.is_placeholder()
    }

    /// Whether it is a field with this key, in any case.
    pub fn is_named(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    pub fn has_moves(&self) -> bool {
        matches!(self.role, Role::Solution | Role::SavedGame)
    }

    /// Whether the level is checked against it.
    pub fn is_record(&self) -> bool {
        self.has_moves() || self.role == Role::Pushes
    }

    /// The key as plain text has it.
    pub fn heading(&self) -> String {
        let (first, rest) = self.key.split_at(self.key.ceil_char_boundary(1));
        first.to_uppercase() + rest
    }

    /// As plain text: one line, unless it is a comment block.
    pub fn line(&self) -> String {
        let value = &self.value;
        if !self.key.is_empty() {
            let parts: Vec<&str> =
                lines(value).map(str::trim).filter(|line| !line.is_empty()).collect();
            let value = parts.join(if self.has_moves() { "" } else { " " });
            return format!("{}: {value}{}", self.heading(), self.aside).trim_end().to_owned();
        }
        // Without its blank lines, this could become a row or the size line of a board.
        let is_drawn = matches!(
            reader::line(value, 0..value.len(), Legend::SBT).kind,
            Kind::Row | Kind::Floor
        );
        if is_drawn || uva::size(value).is_some() { format!("; {value}") } else { value.clone() }
    }
}

/// The place of the entry that names the author.
pub fn position_of_credit<'a>(entries: impl Iterator<Item = &'a Entry> + Clone) -> Option<usize> {
    let position = |key| entries.clone().position(|entry| entry.is_credit() && entry.is_named(key));
    CREDIT_KEYS.into_iter().find_map(position)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    line_spans(text, 0..text.len()).map(|line| &text[line])
}
