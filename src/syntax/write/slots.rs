//! The values of fields that soko may write: a count that is just a number, and a place left empty.

use super::site::Site;
use crate::syntax::lines::has_blank_line;
use crate::syntax::literal::members::is_null;
use crate::syntax::literal::tokens::is_quote;
use crate::syntax::note::{Note, Role};
use crate::syntax::plain::line::comment;
use crate::syntax::span::Span;

#[derive(Clone)]
pub struct Slot {
    span: Span,
    /// Whether it is `null` or its like, so that a string needs its quotes.
    pub is_null: bool,
    /// Whether it is empty, and right after its colon.
    pub lacks_space: bool,
}

impl Slot {
    /// The level's first `Pushes:`, if its whole value is a number or it has none.
    pub fn of_count(site: &Site) -> Option<Self> {
        let first = site.level.notes(Role::Pushes).next();
        let Some(note) = first.filter(|note| !note.value.is_empty()) else {
            return Self::left_empty(site, "pushes");
        };
        let is_number = note.value(site.text).bytes().all(|byte| byte.is_ascii_digit());
        (is_number && !has_remark(note, site.text)).then(|| Self::of_value(site, note))
    }

    /// A field of this name that has no value yet. One with text under it is the heading of that text.
    pub fn left_empty(site: &Site, name: &str) -> Option<Self> {
        let text = site.text;
        let notes = &site.level.notes;
        let index = notes.iter().position(|note| note.is_named(text, name))?;
        let note = &notes[index];
        let has_text_below = notes.get(index + 1).is_some_and(|next| {
            next.key.is_empty()
                && comment(&text[next.span.clone()]).is_none()
                && !has_blank_line(text, note.span.end..next.span.start)
        });
        let slot = Self::of_value(site, note);
        (slot.is_null || note.value.is_empty() && !has_text_below).then_some(slot)
    }

    fn of_value(site: &Site, note: &Note) -> Self {
        let before = &site.text[..note.value.start];
        let is_bare_member = site.plan.has_members() && !before.ends_with(is_quote);
        Self {
            span: site.locate(&note.value),
            is_null: is_bare_member && is_null(note.value(site.text)),
            lacks_space: note.value.is_empty() && before.ends_with([':', '：']),
        }
    }

    pub fn span(&self) -> Span {
        self.span.clone()
    }
}

/// Whether anything but a closing quote follows a note's value.
pub fn has_remark(note: &Note, text: &str) -> bool {
    !text[note.value.end..note.span.end]
        .chars()
        .all(|c| is_quote(c) || c == ']' || c.is_whitespace())
}
