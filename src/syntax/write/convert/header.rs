//! What a pack says of itself.

use super::draft::is_code;
use super::entry::Entry;
use crate::syntax::lines::trim;
use crate::syntax::literal::object;
use crate::syntax::pack::Pack;
use crate::syntax::plain::notes;
use crate::syntax::section::NotePlace;
use crate::syntax::slc;

pub struct Header {
    /// Empty once it has been written.
    pub(super) unwritten: Vec<Entry>,
    pub(super) author: Option<String>,
    title: Option<String>,
}

impl Header {
    pub fn of(pack: &Pack) -> Self {
        let unwritten = entries(pack);
        let value = |key| Some(unwritten.iter().find(|entry| entry.is_named(key))?.value.clone());
        Self { author: value("author"), title: value("collection"), unwritten }
    }

    /// The pack's title and author, as far as it names them.
    pub fn credit(&self) -> Option<String> {
        match (&self.title, &self.author) {
            (Some(title), Some(author)) => Some(format!("{title}, by {author}")),
            (None, Some(author)) => Some(format!("By {author}")),
            (title, None) => title.clone(),
        }
    }
}

/// What a document says before its first level, or in the object round them all.
fn entries(pack: &Pack) -> Vec<Entry> {
    let (Some(first), Some(last)) = (pack.sections().first(), pack.sections().last()) else {
        return Vec::new();
    };
    let (text, start, note_place) = (pack.text(), first.span.start, first.plan.note_place);
    let mut notes = match note_place {
        NotePlace::Element => slc::notes(&text[..start]),
        NotePlace::Lines => notes::notes(text, 0..start),
        NotePlace::OwnObject | NotePlace::Code => object::notes(text, &(start..last.span.end)),
    };
    let is_in_code = matches!(note_place, NotePlace::OwnObject | NotePlace::Code);
    let is_object = trim(&text[..start]).starts_with('{');
    notes.retain(|note| {
        if note.key.is_empty() { note.span.start < start } else { !is_in_code || is_object }
    });
    notes.retain(|note| !is_code(pack, 0, note, text));
    notes.iter().flat_map(|note| Entry::all_of(note, text, note_place, "Collection")).collect()
}
