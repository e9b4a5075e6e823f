//! A note, free of the container that it was in.

use crate::syntax::legend::Legend;
use crate::syntax::lines::line_spans;
use crate::syntax::literal::object::is_nothing;
use crate::syntax::literal::tokens::is_quote;
use crate::syntax::moves::in_lurd;
use crate::syntax::note::{Note, Role};
use crate::syntax::plain::line::Kind;
use crate::syntax::plain::{reader, uva};
use crate::syntax::section::NotePlace;

/// The members of a JSON object, and the attributes in SLC, that hold lines of text: the level's own, and the pack's.
pub const NOTES: &str = "notes";
pub const HEADER: &str = "header";

#[derive(Clone)]
pub struct Entry {
    pub role: Role,
    /// Empty for prose.
    pub key: String,
    /// Moves are in LURD, and keep their line breaks.
    pub value: String,
    /// What is said after moves.
    pub aside: String,
    /// Whether the value is JSON of its own, such as a number.
    pub is_raw: bool,
    /// Whether the value is on the line of its key.
    pub is_inline: bool,
}

impl Entry {
    pub fn prose(line: &str) -> Self {
        Self::field(Role::Prose, "", line.trim_end())
    }

    pub fn field(role: Role, key: &str, value: &str) -> Self {
        let (key, value) = (key.to_owned(), value.to_owned());
        Self { role, key, value, aside: String::new(), is_raw: false, is_inline: true }
    }

    /// What a note says. A title, which is not the level's own, takes the key `other_title`.
    pub fn all_of(note: &Note, text: &str, note_place: NotePlace, other_title: &str) -> Vec<Self> {
        let (key, value) = (
            note_place.escapes().undo(note.key(text)),
            note_place.escapes().undo(note.value(text)),
        );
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
                vec![Self { is_inline, ..Self::moves(note.role, &key, &value, aside) }]
            }
            (NotePlace::Lines, _) if key.is_empty() => {
                vec![Self::prose(&lines(&text[note.span.clone()]).collect::<Vec<_>>().join("\n"))]
            }
            _ if key.is_empty() => {
                lines(&value).map(|line| Self::prose(&format!("; {}", line.trim()))).collect()
            }
            _ if note_place != NotePlace::Lines && !is_raw && (is(NOTES) || is(HEADER)) => {
                lines(&value).map(Self::prose).collect()
            }
            _ if note_place != NotePlace::Lines && value.is_empty()
                || is_raw && is_nothing(&value) =>
            {
                Vec::new()
            }
            (_, Role::Title) => vec![Self::field(Role::Field, other_title, &value)],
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
            .map(in_lurd)
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n");
        Self { aside: remarks.collect::<String>() + aside, ..Self::field(role, heading, &value) }
    }

    /// The same note for a level that it is not about: a count or moves are commented out.
    pub fn unchecked(&self) -> Self {
        if self.is_record() { Self::prose(&format!("; {}", self.line())) } else { self.clone() }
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

fn lines(text: &str) -> impl Iterator<Item = &str> {
    line_spans(text, 0..text.len()).map(|line| &text[line])
}
